"""Social media posts: reading saved ones, and labelling them by their hashtags."""

from emolib.posts.saved import copy_posts, read_posts

__all__ = ["copy_posts", "read_posts"]
