"""Three dependencies report usage unless told not to."""

import os
import subprocess
import sys

import pytest

from app.store.index import ChromaIndex

# Fails the import of onnxruntime, which reads its switch once, if that is not yet set.
WATCH = """
import os, sys
class Watch:
    def find_spec(self, name, *_):
        assert name != "onnxruntime" or os.environ.get("ORT_DISABLE_TELEMETRY") == "1"
sys.meta_path.insert(0, Watch())
import {module}
from huggingface_hub import constants
assert constants.HF_HUB_DISABLE_TELEMETRY
"""


@pytest.mark.parametrize("module", ["app.models.judge", "app.store.index, app.models.embedder"])
def test_the_model_libraries_are_switched_off_before_they_load(module):
    environment = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.run([sys.executable, "-c", WATCH.format(module=module)], env=environment).returncode == 0


def test_chroma_is_switched_off(home):
    assert ChromaIndex(home / "index")._client.get_settings().anonymized_telemetry is False
