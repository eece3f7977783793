"""The wheel, installed away from the checkout."""

import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.command import Command

ROOT = Path(__file__).parents[1]


def find_uv():
    return shutil.which("uv", path=sysconfig.get_path("scripts")) or pytest.skip("needs uv, which the dev extra has")


def test_the_wheel_holds_all_that_the_app_needs(home, repo, models):
    uv, environment = find_uv(), home / "environment"
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home], cwd=ROOT, check=True)
    subprocess.run([uv, "venv", "-q", "--python", sys.executable, environment], check=True)
    subprocess.run([uv, "pip", "install", "-q", "--no-deps", "-p", environment, *home.glob("*.whl")], check=True)
    # The dependencies are borrowed. A path named in a .pth file does not bring the checkout's own .pth file along.
    packages = next(environment.glob("**/site-packages"))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    installed = Command(repo, environment / ("Scripts" if os.name == "nt" else "bin") / "dormouse")

    with installed.resident("serve") as app:
        for text in ("The database is PostgreSQL.", "The database is MySQL."):
            installed.json("facts", "add", text)
        assert installed.json("dream", "run", "micro")["contradiction_count"] == 1
        with urlopen(app.sign_in) as page:
            assert b"main.js" in page.read()
    for folder in ("ui", "resources/icons"):
        shipped = {path.name for path in (packages / "app" / folder).rglob("*.*")}
        assert shipped == {path.name for path in (ROOT / folder).rglob("*.*")}


@pytest.mark.parametrize(
    ("variables", "gtk", "installed"),
    [
        ({"DISPLAY": ":1"}, "works", ["gtk"]),
        ({"DISPLAY": ":1"}, "has no web view", ["gtk", "qt"]),
        ({"WAYLAND_DISPLAY": "wayland-1"}, None, ["qt"]),
        ({"DISPLAY": ":1", "CI": "true"}, None, []),
        ({}, "works", []),
    ],
)
def test_run_py_gives_a_display_gtk_or_else_qt(home, monkeypatch, variables, gtk, installed):
    run, asked = runpy.run_path(ROOT / "run.py")["install_window"], []
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setattr(sys, "platform", "linux")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    run.__globals__.update(
        ENVIRONMENT=home,
        can_build_gtk=lambda: gtk,
        has_webkit=lambda: gtk == "works",
        install=lambda extra: asked.append(extra) or 0,
    )
    run()
    assert asked == installed


@pytest.mark.parametrize(
    ("uv", "failing", "tried", "status"),
    [("uv", [], ["uv"], 0), ("uv", ["uv"], ["uv", "pip"], 0), (None, [], ["pip"], 0), (None, ["pip"], ["pip"], 1)],
)
def test_run_py_installs_with_uv_or_else_pip_and_only_once(home, monkeypatch, uv, failing, tried, status):
    install, ran = runpy.run_path(ROOT / "run.py")["install"], []
    monkeypatch.setenv("UV_SYSTEM_CERTS", "1")
    monkeypatch.setattr(subprocess, "call", lambda command, **_: ran.append(command[0]) or int(command[0] in failing))
    install.__globals__.update(ENVIRONMENT=home, PROGRAMS=home / "bin", find_uv=lambda: uv, pip=lambda *_: ["pip"])
    assert (install(), ran) == (status, tried)
    assert (install(), len(ran) > len(tried)) == (status, bool(status))


PYTHONS = ("3.11", "3.12", "3.13", "3.14")
# As the README names them: uv's platform, the oldest macOS, and the versions of Python.
SUPPORTED = [
    ("x86_64-manylinux_2_28", "", PYTHONS),
    ("aarch64-manylinux_2_28", "", PYTHONS),
    ("x86_64-pc-windows-msvc", "", PYTHONS),
    ("aarch64-apple-darwin", "14.0", PYTHONS),
    ("aarch64-apple-darwin", "13.0", PYTHONS[:-1]),
    ("x86_64-apple-darwin", "13.0", PYTHONS[:-1]),
]


@pytest.mark.parametrize(("platform", "macos", "pythons"), SUPPORTED)
def test_every_supported_system_has_wheels(pytestconfig, monkeypatch, platform, macos, pythons):
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", macos or "14.0")
    monkeypatch.setenv("UV_SYSTEM_CERTS", "1")
    command = [find_uv(), "pip", "compile", "--quiet", "pyproject.toml"]
    command += ["--cache-dir", pytestconfig.cache.mkdir("uv"), "--python", sys.executable, "-c", "constraints.txt"]
    # One small package is published only as Python source.
    command += ["--python-platform", platform, "--only-binary", ":all:", "--no-binary", "proxy-tools"]
    for python in pythons:
        done = subprocess.run([*command, "--python-version", python], cwd=ROOT, capture_output=True, text=True)
        if "Failed to fetch" in done.stderr:
            pytest.skip("needs the package index")
        assert (done.returncode, "onnxruntime==" in done.stdout) == (0, True), f"{python}: {done.stderr}"


@pytest.mark.parametrize(
    ("python", "build", "macos", "cause"),
    [
        ((3, 10), "linux-x86_64", 0, "3.11 to 3.14"),
        ((3, 15), "linux-x86_64", 0, "3.11 to 3.14"),
        ((3, 13), "win-arm64", 0, "x64 build"),
        ((3, 14), "x86_64", 15, "3.11 to 3.13"),
        ((3, 14), "arm64", 13, "3.11 to 3.13"),
        ((3, 12), "arm64", 12, "macOS 13"),
        ((3, 13), "x86_64", 13, None),
        ((3, 14), "arm64", 26, None),
        ((3, 14), "win-amd64", 0, None),
    ],
)
def test_run_py_says_at_once_what_is_not_supported(python, build, macos, cause):
    said = runpy.run_path(ROOT / "run.py")["unsupported"](python, build, macos)
    assert cause in said if cause else said == ""
