import time

from emolib.base import progress


def test_a_log_hears_of_long_work_and_not_of_short_work(monkeypatch, capsys):
    assert list(progress.track(range(3), "Encoding")) == [0, 1, 2] and not capsys.readouterr().err
    monkeypatch.setattr(progress, "SILENCE", 0.01)
    for _ in progress.track(range(2), "Encoding"):
        time.sleep(0.02)
    assert "Encoding: 2 of 2 done" in capsys.readouterr().err
    with progress.heartbeat("train e"):
        heard = any(time.sleep(0.02) or "train e: still working" in capsys.readouterr().err for _ in range(500))
    assert heard
