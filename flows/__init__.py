"""The Prefect flows: what chains what. The parts are in emolib.orchestration."""

import emolib.orchestration  # noqa: F401 (it turns Prefect's telemetry off, before Prefect is imported)
