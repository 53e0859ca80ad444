"""Collecting public posts by hashtag, through Instaloader and the user's own saved login."""
