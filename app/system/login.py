"""Starts the app at login: by an autostart entry on Linux, a launch agent on macOS, a Run value on Windows."""

import json
import os
import plistlib
import re
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from app.system.paths import Paths, bundled, write_private
from app.system.program import running_module

# What a shell's profile may have moved. A login reads no profile, so the values are kept in the state folder.
SAVED_VARIABLES = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "HF_HOME", "HF_HUB_CACHE")
LABEL = "app.dormouse"


class LoginEntry(Protocol):
    """The system's record of a command to run at login."""

    @property
    def place(self) -> Path | str: ...
    def exists(self) -> bool: ...
    def starts(self, command: list[str]) -> bool: ...
    def write(self, command: list[str]) -> None: ...
    def remove(self) -> None: ...


def starts_at_login(paths: Paths) -> bool:
    """Says whether a login starts this installation, on this state folder."""
    return login_entry(paths).starts(_command(paths))


def set_start_at_login(paths: Paths, *, on: bool) -> None:
    if on:
        paths.create_home()
        moved = {
            name: str(Path(os.environ[name]).expanduser().absolute())
            for name in SAVED_VARIABLES
            if os.environ.get(name)
        }
        write_private(paths.login_variables, json.dumps(moved))
        login_entry(paths).write(_command(paths))
    else:
        login_entry(paths).remove()
        paths.login_variables.unlink(missing_ok=True)


def restore_variables(home: str) -> None:
    """Sets DORMOUSE_HOME, and the environment variables that were saved when start at login was switched on."""
    os.environ["DORMOUSE_HOME"] = home
    with suppress(FileNotFoundError):
        os.environ.update(json.loads(Paths.from_environment().login_variables.read_bytes()))


def _command(paths: Paths) -> list[str]:
    return [*running_module("app.cli.at_login", console=False), str(paths.home)]


@dataclass(frozen=True)
class _EntryFile:
    place: Path

    def exists(self) -> bool:
        return self.place.exists()

    def remove(self) -> None:
        self.place.unlink(missing_ok=True)

    def _save(self, content: bytes) -> None:
        self.place.parent.mkdir(parents=True, exist_ok=True)
        self.place.write_bytes(content)


class Autostart(_EntryFile):
    """The login entry on Linux: a .desktop file in the autostart folder."""

    def starts(self, command: list[str]) -> bool:
        lines = set(os.fsdecode(self.place.read_bytes()).splitlines()) if self.exists() else set()
        # A desktop's own settings switch an entry off with one of these.
        return self._exec(command) in lines and not lines & {"Hidden=true", "X-GNOME-Autostart-enabled=false"}

    def write(self, command: list[str]) -> None:
        icon = bundled("resources") / "icons" / "watching.png"
        lines = ["[Desktop Entry]", "Type=Application", "Name=Dormouse", self._exec(command), f"Icon={icon}"]
        self._save(os.fsencode("\n".join([*lines, "Terminal=false", ""])))

    @staticmethod
    def _exec(command: list[str]) -> str:
        """Returns the Exec line. The format escapes twice: inside each quoted argument, then the line as a whole."""
        quoted = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", argument) + '"' for argument in command)
        return "Exec=" + quoted.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")


class LaunchAgent(_EntryFile):
    """The login entry on macOS: a property list for launchd."""

    def starts(self, command: list[str]) -> bool:
        return self.exists() and self.place.read_bytes() == self._plist(command)

    def write(self, command: list[str]) -> None:
        self._save(self._plist(command))

    @staticmethod
    def _plist(command: list[str]) -> bytes:
        # Without "Interactive", launchd throttles the app, and with it the answer to each prompt's hook.
        return plistlib.dumps(
            {"Label": LABEL, "ProgramArguments": command, "RunAtLoad": True, "ProcessType": "Interactive"}
        )


def login_entry(paths: Paths) -> LoginEntry:
    if sys.platform == "win32" and not paths.sandbox:
        from app.system.login_windows import RunValue

        return RunValue()
    if sys.platform == "darwin":
        return LaunchAgent((paths.sandbox or Path.home()) / "Library" / "LaunchAgents" / f"{LABEL}.plist")
    return Autostart(paths.agent_folder("XDG_CONFIG_HOME", ".config") / "autostart" / "dormouse.desktop")
