"""Loads the embedders and the judge, and reaches language models: the only outbound network."""

import os

# Both libraries report usage unless told otherwise before they are imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
