"""The DVC stages. Each reads params and files, calls emolib, and writes files."""

from emolib.workspace.following import follow_dvc

follow_dvc()  # before the slow imports
