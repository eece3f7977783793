"""Writes the licence notices of all that went into a build. build.spec calls this."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|thirdpartynotices)(?!.*\.pyc?$)", re.IGNORECASE)


def notices(sources: Iterable[str]) -> str:
    parts = [(ROOT / "packaging" / "NOTICES.txt").read_text("utf-8")]
    for title, text in _sections({Path(source) for source in sources if source}):
        parts.append(f"{'=' * 80}\n{title}\n{'=' * 80}\n\n{text.strip()}\n")
    return "\n".join(parts)


def _sections(sources: set[Path]) -> Iterator[tuple[str, str]]:
    python = [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")]
    yield f"Python {sys.version.split()[0]}", _joined(file for file in python if file.exists())
    for file in sorted((ROOT / "ui" / "vendor").rglob("LICENSE.*")):
        yield file.suffix[1:], _joined([file])
    for package in sorted(distributions(), key=lambda one: one.name.lower()):
        files = [Path(str(file.locate())) for file in package.files or []]
        if package.name != "dormouse" and not sources.isdisjoint(files):
            texts = _joined(file for file in files if LICENCE_FILE.match(file.name) and file.is_file())
            yield f"{package.name} {package.version}", texts or _declared(package)


def _declared(package: Distribution) -> str:
    """Returns the licence that a package's metadata names, for one that ships no licence file."""
    fields = package.metadata
    named = [line.rpartition(":: ")[2] for line in fields.get_all("Classifier", []) if line.startswith("License")]
    return f"Licence: {fields.get('License-Expression') or fields.get('License') or ', '.join(named) or 'not stated'}"


def _joined(files: Iterable[Path]) -> str:
    return "\n\n".join(dict.fromkeys(file.read_text("utf-8", errors="replace") for file in files))
