import json
import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

from PIL import ImageGrab

from tests.support.command import eventually

DESKTOP_PROGRAMS = ("Xvfb", "dbus-daemon", "openbox", "trayer", "xdotool", "dunst", "dunstctl", "xfce4-panel")
PANEL = """<channel name="xfce4-panel" version="1.0"><property name="configver" type="int" value="2"/>
<property name="panels" type="array"><value type="int" value="1"/><property name="panel-1" type="empty">
<property name="position" type="string" value="p=6;x=0;y=0"/><property name="position-locked" type="bool" value="true"/>
<property name="size" type="uint" value="28"/>
<property name="plugin-ids" type="array"><value type="int" value="1"/></property></property></property>
<property name="plugins" type="empty"><property name="plugin-1" type="string" value="systray"/></property></channel>"""


class VirtualDesktop(ExitStack):
    """A screen and a session bus of the test's own, with a window manager."""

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
        # A window that appears while the window manager starts may never be shown.
        self._start("openbox", "--startup", "echo ready").stdout.readline()
        return self

    def start_older_tray(self):
        """It embeds X11 windows, and knows nothing of the bus."""
        self._start("trayer", "--edge", "top", "--align", "left", "--widthtype", "request", "--height", "28")
        eventually(lambda: self.windows("--class", "trayer"))

    def start_panel(self):
        config = self._home / ".config/xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml"
        config.parent.mkdir(parents=True)
        config.write_text(PANEL)
        self._start(next(Path("/usr/lib").glob("*/xfce4/xfconf/xfconfd")))
        self.run("gdbus", "wait", "--session", "org.xfce.Xfconf")
        self._start("xfce4-panel", "--sm-client-disable")
        self.run("gdbus", "wait", "--session", "org.kde.StatusNotifierWatcher")

    def shows(self, colour, box=(0, 0, 32, 32)):
        """By default, in the tray."""
        seen = ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"])
        return colour in {found for _, found in seen.getcolors(1 << 24)}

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
                self.run("xdotool", "mousemove", "14", "14", "click", "3", "sleep", "1")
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
