"""What each download is, and fetching it."""
