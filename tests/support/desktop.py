import json
import subprocess
from contextlib import ExitStack

from tests.support.command import eventually

DESKTOP_PROGRAMS = ("Xvfb", "dbus-daemon", "openbox", "trayer", "xdotool", "dunst", "dunstctl")


class VirtualDesktop(ExitStack):
    """A screen and a session bus of the test's own, with a window manager and a tray."""

    def __init__(self, home, monkeypatch):
        super().__init__()
        self._home = home
        self._monkeypatch = monkeypatch

    def __enter__(self):
        screen = self._start("Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp")
        self._monkeypatch.setenv("DISPLAY", f":{screen.stdout.readline().strip()}")
        # No service is started on demand, so a notification daemon runs only if a test starts one.
        config = self._home / "bus.conf"
        config.write_text(
            "<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context='default'>"
            "<allow send_destination='*'/><allow receive_sender='*'/><allow own='*'/></policy></busconfig>"
        )
        bus = self._start("dbus-daemon", f"--config-file={config}", "--print-address", "--nofork")
        self._monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().strip())
        self._start("openbox")
        self._start("trayer", "--edge", "top", "--align", "left", "--widthtype", "request", "--height", "28")
        eventually(lambda: self.windows("--class", "trayer"))
        return self

    def start_notification_daemon(self):
        """Its menu of actions always picks the one that mutes."""
        config = self._home / "dunstrc"
        config.write_text("[global]\nmarkup = full\ndmenu = grep Mute\n[urgency_normal]\ntimeout = 0\n")
        self._start("dunst", "-config", config)
        eventually(lambda: self.run("dunstctl", "count", "displayed") == "0")

    def notifications(self):
        """Takes them off the screen."""
        self.run("dunstctl", "close-all")
        return [
            (one["summary"]["data"], one["body"]["data"])
            for one in json.loads(self.run("dunstctl", "history"))["data"][0]
        ]

    def windows(self, *criteria):
        return self.run("xdotool", "search", "--onlyvisible", *criteria).split()

    def choose_from_tray(self, *keys):
        def menu():
            shown = set(self.windows("--name", "")) - before
            if not shown:
                self.run("xdotool", "mousemove", "14", "14", "click", "1", "sleep", "1")
            return shown

        before = set(self.windows("--name", ""))
        eventually(menu)
        self.run("xdotool", "key", "--delay", "100", *keys, "Return")

    def run(self, *command):
        return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.strip()

    def _start(self, *command):
        process = self.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        self.callback(process.terminate)
        return process
