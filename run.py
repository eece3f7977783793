"""Runs Dormouse from a checkout, installing what it needs into .venv first.

python3 run.py [ARGUMENTS]        the `dormouse` command
python3 run.py test [ARGUMENTS]   the tests
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def can_build_gtk() -> bool:
    if sys.platform != "linux" or not (shutil.which("pkg-config") and shutil.which("cc")):
        return False
    return subprocess.call(["pkg-config", "--exists", "gobject-introspection-1.0", "cairo"]) == 0


def install(extra: str | None = None) -> int:
    """Does nothing if this part is installed and the requirements are unchanged."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = ENVIRONMENT / f"installed-{extra or 'app'}-{hashlib.sha256(requirements + bytes(ROOT)).hexdigest()[:12]}"
    if stamp.exists():
        return 0
    print(f"Installing {extra or 'Dormouse'} into {ENVIRONMENT}", file=sys.stderr)
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--no-compile", "-c", "constraints.txt"]
    status = subprocess.call([*pip, "-e", f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr)
    if status == 0:
        stamp.touch()
    return status


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python would be given
        sys.exit("Dormouse needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    if install("dev" if testing else None):
        sys.exit("The installation failed; see pip's message above.")
    if can_build_gtk() and install("gtk"):
        print("Going on without GTK: the dashboard will open in the browser.", file=sys.stderr)
    # The install compiles nothing ahead of time, so every start is slow unless Python keeps what it compiles.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if testing:
        os.chdir(ROOT)
    command = [str(PROGRAMS / "pytest"), *arguments[1:]] if testing else [str(PROGRAMS / "dormouse"), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
