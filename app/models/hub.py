"""The published models that we build on, and their download, which is repeated only if a file is damaged."""

import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from tqdm import tqdm

from app.domain.errors import Unavailable
from app.models.integrity import Content, is_intact
from app.system.child import OnProgress
from app.system.threads import finishes, in_background

# The hub's client counts in steps of 10 MB, which take this long on the slowest of connections.
QUIET_SECONDS = 600
TRIES_AGAIN = "Capture goes on. Check the connection and free disk space; Dormouse tries again by itself."


@dataclass(frozen=True)
class Published:
    """A model on Hugging Face at a pinned revision, with the files of it that we use."""

    purpose: str
    repository: str
    revision: str
    files: Mapping[str, Content]


EMBEDDER = Published(
    "embedding model",
    "Xenova/all-MiniLM-L6-v2",
    "751bff37182d3f1213fa05d7196b954e230abad9",
    {
        "tokenizer.json": Content(711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
        "onnx/model_quantized.onnx": Content(
            22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
        ),
    },
)
NLI = Published(
    "judging model",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    {
        "tokenizer.json": Content(8_656_646, "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202"),
        "model.safetensors": Content(368_877_646, "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"),
    },
)
RETRIEVER = Published(
    "recall model",
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    {
        "tokenizer.json": Content(466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"),
        "model.safetensors": Content(90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
    },
)
ALL = (EMBEDDER, NLI, RETRIEVER)


def missing_models(among: Iterable[Published] = ALL) -> list[str]:
    """Returns the purpose of each model that has to be downloaded, for the first time or again."""
    return [model.purpose for model in among if not all(_is_good(model, file) for file in model.files)]


def model_faults() -> list[str]:
    """Reads every file through, and says which are damaged and which models are not downloaded."""
    faults = [
        f"The {model.purpose} is damaged: {path} is not the published file."
        for model in ALL
        for file, content in model.files.items()
        if (path := _cached(model, file)) and not is_intact(path, content, afresh=True)
    ]
    if absent := [model.purpose for model in ALL if not all(_cached(model, file) for file in model.files)]:
        faults.append(f"Not downloaded yet: the {', the '.join(absent)}.")
    return faults


def fetch_all(on_progress: OnProgress) -> None:
    """Reads every file through, and downloads those that are missing or damaged."""
    for model in ALL:
        for file in model.files:
            if not _is_good(model, file, afresh=True):
                fetch(model, file, on_progress)


def fetch(model: Published, file: str, on_progress: OnProgress | None = None) -> Path:
    """Returns the path of a model's file in the Hugging Face cache, and downloads it unless it is there intact."""
    content, cached = model.files[file], _cached(model, file)
    if cached and is_intact(cached, content):
        return cached
    try:
        path = _download(model, file, on_progress, force=bool(cached))
        if not is_intact(path, content):
            # The cache holds a link and its target, and either can be wrong. Forcing replaces only the target.
            path.unlink()
            path = _download(model, file, on_progress, force=not cached)
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the system's.
        fault = f"is damaged ({cached}) and could not be downloaded again" if cached else "could not be downloaded"
        # A forced download wraps whatever stopped it in a ValueError.
        cause = type(error.__cause__ if type(error) is ValueError and error.__cause__ else error).__name__
        raise Unavailable(
            f"Waiting for the {model.purpose}, which {fault} from huggingface.co ({cause}).", TRIES_AGAIN
        ) from error
    if not is_intact(path, content):
        raise Unavailable(f"Waiting for the {model.purpose}, which arrived damaged from huggingface.co.", TRIES_AGAIN)
    return path


def _cached(model: Published, file: str) -> Path | None:
    cached = try_to_load_from_cache(model.repository, file, revision=model.revision)
    return Path(cached) if isinstance(cached, str) else None


def _is_good(model: Published, file: str, *, afresh: bool = False) -> bool:
    cached = _cached(model, file)
    return cached is not None and is_intact(cached, model.files[file], afresh=afresh)


def _download(model: Published, file: str, on_progress: OnProgress | None, *, force: bool) -> Path:
    """Downloads a file, and keeps reporting while it waits for the network, so that it is not taken to be stuck."""
    received = 0

    class Counter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(total=total, initial=initial, file=io.StringIO())

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            nonlocal received
            received = max(received, int(self.n))

    def report() -> int:
        if on_progress:
            on_progress(f"Downloading the {model.purpose} (MB)", received >> 20, model.files[file].size >> 20 or 1)
        return received

    download = in_background(
        lambda: hf_hub_download(
            model.repository, file, revision=model.revision, force_download=force, tqdm_class=Counter
        )
    )
    # Only the end of its process stops a download that hangs, and falling silent brings that about.
    finishes(download, QUIET_SECONDS, report)
    return Path(download.result())
