import json
import os
import re
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import mode

import psutil
from PIL import ImageGrab

from tests.support.command import eventually

RETRY_SECONDS = 30
DESKTOP_PROGRAMS = ("Xvfb", "dbus-daemon", "openbox", "trayer", "xdotool", "dunst", "dunstctl", "xfce4-panel")
PANEL = """<channel name="xfce4-panel" version="1.0"><property name="configver" type="int" value="2"/>
<property name="panels" type="array"><value type="int" value="1"/><property name="panel-1" type="empty">
<property name="position" type="string" value="p=6;x=0;y=0"/><property name="position-locked" type="bool" value="true"/>
<property name="size" type="uint" value="28"/>
<property name="plugin-ids" type="array"><value type="int" value="1"/></property></property></property>
<property name="plugins" type="empty"><property name="plugin-1" type="string" value="systray"/></property></channel>"""


def within(seconds, probe):
    with suppress(AssertionError):
        return eventually(probe, seconds)
    return False


def have_ended(processes):
    def runs(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    return not any(map(runs, processes))


class VirtualDesktop(ExitStack):
    """A screen and a session bus of the test's own, with a window manager."""

    def __init__(self, home, monkeypatch):
        super().__init__()
        self._home = home
        self._monkeypatch = monkeypatch
        self.programs = {}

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

    def has_bus_icon(self):
        watcher = "org.kde.StatusNotifierWatcher"
        call = ("gdbus", "call", "--session", "--dest", watcher, "--object-path", "/StatusNotifierWatcher", "--method")
        return "/StatusNotifierItem" in self.run(*call, "org.freedesktop.DBus.Properties.GetAll", watcher)

    def stop(self, program):
        self.programs[program].terminate()
        self.programs[program].wait()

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

    def choose_from_tray(self, *keys, until):
        """The keys start from Quit. It tries again, as a person would, if the menu closes because it is redrawn."""

        def attempt():
            before = set(self.windows("--name", ""))
            self.run("xdotool", "mousemove", "14", "14", "click", "3")
            if not within(
                RETRY_SECONDS, lambda: any(map(self._points_at_quit, set(self.windows("--name", "")) - before))
            ):
                return False
            self.run("xdotool", "key", "--delay", "50", *keys, "Return")
            return within(RETRY_SECONDS, until)

        eventually(lambda: until() or attempt(), 4 * RETRY_SECONDS)

    def _points_at_quit(self, menu):
        """A menu that lights up the row under the pointer is ready for keys."""
        found = re.findall(r"\d+", self.run("xdotool", "getwindowgeometry", "--shell", menu))
        _, left, top, width, height, _ = map(int, found or [0] * 6)
        if height < 200:
            return False
        x, y = left + width - 20, top + height - 13
        self.run("xdotool", "mousemove", str(x), str(y - 1), "mousemove", str(x), str(y))
        screen = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
        return screen.getpixel((x, y)) != mode(screen.getpixel((x, above)) for above in range(top, y))

    def run(self, *command):
        return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.strip()

    def _start(self, *command):
        process = self.enter_context(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        self.callback(process.terminate)
        self.programs[command[0]] = process
        return process
