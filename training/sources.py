"""Says where the real data is, and checks it against the manifest: python -m training.sources."""

import hashlib
import os
import sys
import tomllib
from pathlib import Path

SHARED = Path(os.environ.get("DORMOUSE_SHARED", Path(__file__).parents[2] / "shared"))
MANIFEST = Path(__file__).with_name("sources.toml")


def digest(path: Path) -> str:
    """Returns a hash of a file, or of the names and contents of all the files in a folder."""
    files = {file.relative_to(path).as_posix(): file for file in (path, *path.rglob("*")) if file.is_file()}
    lines = (f"{hashlib.sha256(files[name].read_bytes()).hexdigest()} {name}\n" for name in sorted(files))
    return hashlib.sha256("".join(lines).encode()).hexdigest()[:32]


def differences(root: Path = SHARED) -> list[str]:
    """Names each part of the real data that is missing, or is not what the manifest pins."""
    pinned = {part["path"]: part["digest"] for part in tomllib.loads(MANIFEST.read_text(encoding="utf-8"))["part"]}
    return [
        f"{root / path} {'differs from the manifest' if (root / path).exists() else 'is missing'}."
        for path, expected in pinned.items()
        if digest(root / path) != expected
    ]


if __name__ == "__main__":
    if found := differences():
        sys.exit("\n".join(found))
    print(f"The real data in {SHARED} is as the manifest pins it.")
