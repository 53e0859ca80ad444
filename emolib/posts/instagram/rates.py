"""Instaloader's rate limits, which it would forget at each restart."""

import time
from datetime import datetime, timedelta
from pathlib import Path

from instaloader import InstaloaderContext, RateController

from emolib.base.errors import EmolibError
from emolib.base.files import write_text
from emolib.base.progress import say
from emolib.base.settings import Settings

WINDOW = 666
"""The seconds over which Instaloader counts requests."""


class _RateLog(Settings):
    """Times by the wall clock, since the monotonic one starts anew with the machine."""

    queries: dict[str, list[float]] = {}
    blocked_until: float = 0.0


class LastingRateController(RateController):
    def __init__(self, context: InstaloaderContext, file: Path) -> None:
        super().__init__(context)
        self.file = file
        self.last_type = "other"
        try:
            record = _RateLog.model_validate_json(file.read_bytes()) if file.exists() else _RateLog()
        except ValueError:
            raise EmolibError(
                f"{file}, the record of recent requests, is damaged. Wait an hour and delete it."
            ) from None
        shift = time.monotonic() - time.time()
        self._query_timestamps = {kind: [when + shift for when in times] for kind, times in record.queries.items()}
        self._earliest_next_request_time = record.blocked_until + shift

    def wait_before_query(self, query_type: str) -> None:
        super().wait_before_query(query_type)
        self.last_type = query_type
        self._save()

    def sleep(self, secs: float) -> None:
        say(f"Keeping to Instagram's rate limit: waiting until {datetime.now() + timedelta(seconds=secs):%H:%M:%S}.")
        super().sleep(secs)

    def block(self) -> datetime:
        """Note a refusal, and return when to try again: as Instaloader would, but no sooner than a whole window."""
        now = time.monotonic()
        self._query_timestamps.setdefault(self.last_type, []).append(now)
        wait = max(WINDOW, self.query_waittime(self.last_type, now, untracked_queries=True))
        self._earliest_next_request_time = now + wait
        self._save()
        return datetime.now() + timedelta(seconds=wait)

    def _save(self) -> None:
        shift = time.time() - time.monotonic()
        queries = {kind: [when + shift for when in times] for kind, times in self._query_timestamps.items()}
        record = _RateLog(queries=queries, blocked_until=self._earliest_next_request_time + shift)
        write_text(self.file, record.model_dump_json())
