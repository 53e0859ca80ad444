"""Adding studies, files and crawls to a workspace, and removing them."""
