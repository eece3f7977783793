"""The published models that we build on, and their one-time download."""

import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tqdm import tqdm

from app.domain.errors import Unavailable
from app.system.child import OnProgress


@dataclass(frozen=True)
class Published:
    """A model on Hugging Face at a pinned revision, with the files of it that we use."""

    purpose: str
    repository: str
    revision: str
    files: tuple[str, ...]


EMBEDDER = Published(
    "embedding model",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    ("tokenizer.json", "onnx/model_quantized.onnx"),
)
NLI = Published(
    "judging model",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    ("tokenizer.json", "model.safetensors"),
)
RETRIEVER = Published(
    "recall model",
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    ("tokenizer.json", "model.safetensors"),
)
ALL = (EMBEDDER, NLI, RETRIEVER)


def missing_models() -> list[str]:
    """Returns the purpose of each model that is not fully downloaded."""
    return [model.purpose for model in ALL if not all(_cached(model, file) for file in model.files)]


def _cached(model: Published, file: str) -> Path | None:
    cached = try_to_load_from_cache(model.repository, file, revision=model.revision)
    return Path(cached) if isinstance(cached, str) else None


def fetch(model: Published, file: str, on_progress: OnProgress | None = None) -> Path:
    """Returns the path of a model's file in the Hugging Face cache, and downloads it only if it is not there yet."""
    if cached := _cached(model, file):
        return cached

    class Relay(tqdm):  # type: ignore[type-arg]
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO(), mininterval=0.3)

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if on_progress and (megabytes := int(self.total or 0) >> 20):
                on_progress(f"Downloading the {model.purpose} (MB)", int(self.n) >> 20, megabytes)

    try:
        return Path(hf_hub_download(model.repository, file, revision=model.revision, tqdm_class=Relay))
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the system's.
        raise Unavailable(
            f"Waiting for the {model.purpose}, which could not be downloaded from huggingface.co"
            f" ({type(error).__name__}).",
            "Capture goes on. Check the connection and free disk space; Dormouse tries again by itself.",
        ) from error
