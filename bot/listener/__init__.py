"""The listener: a small sentence-embedding model that runs on this machine."""

import os

# Each library reads its switch as it is imported, and only this package imports them.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
