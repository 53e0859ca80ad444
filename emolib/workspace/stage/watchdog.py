"""Tying a stage's process to whatever started it."""

import os
import signal

import psutil

from emolib.base.parallel import exit_with

FAILURE_NOTE = "EMOLIB_FAILURE_NOTE"
"""Set by a flow: a file for the message of an expected failure, so that it can be told from the rest of the output."""


def follow_dvc() -> None:
    """End with DVC, or any shell between it and us: a stage that outlived it would write over the next run's output.

    Call this before any slow import, since an orphan can no longer tell who its parents were.
    """
    if "DVC_STAGE" not in os.environ:
        return
    if FAILURE_NOTE in os.environ:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the flow kills us, which prints no traceback
    found = []
    for parent in psutil.Process().parents():
        found.append(parent)
        try:
            if "DVC_STAGE" not in parent.environ():
                break
        except psutil.Error:
            break
    exit_with(found)
