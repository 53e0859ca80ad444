import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emolib.base.errors import EmolibError, TransientError, describe
from emolib.base.privacy import Redactor, redact, redacting


@given(st.text(), st.text("'\" \\a\n"))
def test_nothing_of_a_quoted_cell_is_left(text, marks):
    cell = f"{marks}{text} canary {marks}"
    assert redact(f"a.csv, line 7: {cell!r} isn't a number.") == "a.csv, line 7: [hidden] isn't a number."


@pytest.mark.parametrize(
    "message",
    [
        'a.csv: no column is named "text". The columns are canary, joy. Try --text canary.',
        "inputs/a/the canary.JPG: Permission denied.",
        "lib.py:3: UserWarning: dropped canary",
        "the line b'canary",
    ],
)
def test_what_is_not_quoted_whole_is_hidden_too(message):
    assert "canary" not in redact(message)


def test_a_message_that_quotes_nothing_stays():
    message = "a.csv, line 3: Name the file's encoding, or the users' files, with `emolib add`."
    assert redact(message) == message


def test_a_traceback_keeps_its_frames_and_type():
    code = "try: {}['canary']\nexcept KeyError: raise ValueError('canary\\n  a canary\\ncanary')"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    shared = "\n".join(filter(None, map(Redactor(), printed.splitlines())))
    assert "canary" not in shared and "line 2" in shared and shared.endswith("ValueError: [hidden]")


@pytest.mark.parametrize(
    "error",
    [EmolibError("line 2: 'canary'"), TransientError("'canary'"), ValueError("canary"), OSError(2, "Gone", "canary")],
)
def test_a_redacted_error_is_whole_at_the_terminal_even_from_another_process(error):
    def fail():
        raise error

    with pytest.raises(EmolibError) as raised:
        redacting(redacting(fail))()
    sent = pickle.loads(pickle.dumps(raised.value))
    assert "canary" not in f"{sent} {sent!r}" and "canary" in describe(sent)
    assert isinstance(sent, TransientError) == isinstance(error, TransientError)
