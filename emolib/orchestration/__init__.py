"""What the flows rest on: Prefect's server, logs, artifacts and pools."""

import os

# Before Prefect reads its settings, and for every process that we start.
os.environ.setdefault("DO_NOT_TRACK", "1")
os.environ.setdefault("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
os.environ.setdefault("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")
