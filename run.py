"""Runs Dormouse from a checkout, installing what it needs into .venv first.

python3 run.py [ARGUMENTS]        the `dormouse` command
python3 run.py test [ARGUMENTS]   the tests; with --quick, those that need no model, browser or desktop
"""

# So that an older Python gets as far as being told that it is too old.
from __future__ import annotations

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def can_build_gtk() -> bool:
    if sys.platform != "linux" or not (shutil.which("pkg-config") and shutil.which("cc")):
        return False
    return subprocess.call(["pkg-config", "--exists", "gobject-introspection-1.0", "cairo"]) == 0


def install_window() -> None:
    """macOS and Windows have a web view of their own. Linux gets GTK's if it can, else Qt's."""
    if sys.platform != "linux" or not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return
    if can_build_gtk() and install("gtk") == 0 and has_webkit():
        return
    if not (stamp_of("qt").exists() or os.environ.get("DORMOUSE_NO_QT") or os.environ.get("CI")):
        print("No GTK web view here, so the window gets Qt's (700 MB; DORMOUSE_NO_QT=1 skips it).", file=sys.stderr)
        install("qt")
    if not stamp_of("qt").exists():
        print("Going on without a window: the dashboard opens in the browser.", file=sys.stderr)
    elif missing := ", ".join(libraries_that_qt_lacks()):
        print(f"The window needs {missing}. Until then the dashboard opens in the browser.", file=sys.stderr)


def libraries_that_qt_lacks() -> list[str]:
    plugins = [] if os.environ.get("WAYLAND_DISPLAY") else ["plugins/platforms/libqxcb.so"]
    parts = [
        qt / part
        for qt in ENVIRONMENT.glob("lib/*/*/PySide6/Qt")
        for part in (*plugins, "lib/libQt6WebEngineCore.so.6")
    ]
    linked = subprocess.run(["ldd", *parts], capture_output=True, text=True, check=False).stdout
    return sorted({line.split()[0] for line in linked.splitlines() if line.endswith("not found")})


def has_webkit() -> bool:
    probe = "import gi; assert gi.Repository.get_default().enumerate_versions('WebKit2')"
    return subprocess.call([PROGRAMS / "python", "-I", "-c", probe], stderr=subprocess.DEVNULL) == 0


def stamp_of(extra: str | None) -> Path:
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    return ENVIRONMENT / f"installed-{extra or 'app'}-{hashlib.sha256(requirements + bytes(ROOT)).hexdigest()[:12]}"


def pip(*arguments: str) -> list[str]:
    """Returns a command of the environment's pip, which it first puts there."""
    if not shutil.which("pip", path=PROGRAMS):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    return [str(PROGRAMS / "python"), "-m", "pip", *arguments]


def find_uv() -> str | None:
    """Returns the person's uv, or else one from pip. It installs several times as fast as pip does."""
    if found := shutil.which("uv") or shutil.which("uv", path=PROGRAMS):
        return found
    # A uv that we fetched would know nothing of the index that pip is told to use.
    if ".index-url=" not in subprocess.run(pip("config", "list"), capture_output=True, text=True, check=False).stdout:
        print("Fetching uv, a faster installer", file=sys.stderr)
        subprocess.call(
            pip("install", "--quiet", "--only-binary=uv", "-c", "constraints.txt", "uv"), cwd=ROOT, stdout=sys.stderr
        )
    return shutil.which("uv", path=PROGRAMS)


def installers() -> Iterator[list[str]]:
    """Yields the commands that can install into the environment, in the order to try them."""
    if uv := find_uv():
        # As pip does, so that it works behind a company's proxy.
        os.environ.setdefault("UV_SYSTEM_CERTS", "1")
        if not shutil.which("python", path=PROGRAMS):
            venv.create(ENVIRONMENT, symlinks=os.name != "nt")
        yield [uv, "pip", "install", "--python", str(ENVIRONMENT)]
    print("Going on with pip, which takes a few minutes", file=sys.stderr)
    yield pip("install", "--no-compile")


def install(extra: str | None = None) -> int:
    """Does nothing if this part is installed and the requirements are unchanged."""
    stamp = stamp_of(extra)
    if stamp.exists():
        return 0
    print(f"Installing {extra or 'Dormouse'} into {ENVIRONMENT}", file=sys.stderr)
    wanted = ["-c", "constraints.txt", "-e", f".[{extra}]" if extra else "."]
    for installer in installers():
        if subprocess.call([*installer, *wanted], cwd=ROOT, stdout=sys.stderr) == 0:
            stamp.touch()
            return 0
    return 1


def unsupported(python: tuple[int, int], build: str, macos: int = 0) -> str:
    """Says why Dormouse cannot be installed, or nothing. `build` is Python's name for its platform."""
    if not (3, 11) <= python <= (3, 14):
        return "Dormouse needs Python 3.11 to 3.14."
    if build in ("win-arm64", "win32"):
        return "On Windows, Dormouse needs the x64 build of Python, which ARM machines run too: Chroma has no other."
    if 0 < macos < 13:
        return "Dormouse needs macOS 13 or later."
    if macos and python > (3, 13) and (macos < 14 or build.endswith("x86_64")):
        return "On an Intel Mac or macOS 13, Dormouse needs Python 3.11 to 3.13: ONNX Runtime has no later build."
    return ""


def main(arguments: list[str]) -> None:
    # A universal build of Python does not name the processor that it runs on.
    build = platform.machine() if sys.platform == "darwin" else sysconfig.get_platform()
    if reason := unsupported(sys.version_info[:2], build, int(platform.mac_ver()[0].split(".")[0] or 0)):
        sys.exit(reason)
    testing = arguments[:1] == ["test"]
    if install("dev" if testing else None):
        sys.exit("The installation failed; the installer's message is above.")
    if testing and can_build_gtk():
        install("gtk")
    elif arguments in ([], ["demo"]):
        install_window()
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
