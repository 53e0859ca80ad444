"""The Prefect flows: what chains what. Of emolib they import only `orchestration.steps`, whose names are stable."""

import emolib.orchestration  # noqa: F401 (it turns Prefect's telemetry off, before Prefect is imported)
