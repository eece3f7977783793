"""The wheel, installed away from the checkout."""

import os
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.support.command import Command

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_all_that_the_app_needs(home, repo, models):
    uv, environment = Path(sysconfig.get_path("scripts"), "uv"), home / "environment"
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
