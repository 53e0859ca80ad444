"""Making a workspace, and bringing it up to date after an upgrade."""
