"""Says where Dormouse's files and the agents' folders are, and keeps our files private."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs

DEMO_PREFIX = "dormouse-demo-"


@dataclass(frozen=True)
class Paths:
    """The state folder (`home`) with each file in it, and Claude Code's folder."""

    home: Path
    claude: Path
    # The demo's stand-in for the home folder, so that it finds none of the person's agents.
    sandbox: Path | None = None

    @classmethod
    def from_environment(cls) -> "Paths":
        home = os.environ.get("DORMOUSE_HOME") or platformdirs.user_data_dir("dormouse", appauthor=False)
        claude = os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude"
        paths = cls(Path(home).expanduser().absolute(), Path(claude).expanduser().absolute())
        # A command that is pointed at the demo must not set up, or read, the person's own agents.
        is_demo = paths.home.parent.name.startswith(DEMO_PREFIX) and paths.home.name == "state"
        return cls.of_demo(paths.home.parent) if is_demo else paths

    @classmethod
    def of_demo(cls, root: Path) -> "Paths":
        return cls(root / "state", root / ".claude", sandbox=root)

    def create_home(self) -> None:
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder made beforehand is closed to others too, unless it holds things that may not be ours.
        if self.home.stat().st_mode & 0o077 and not any(self.home.iterdir()):
            with suppress(PermissionError):
                self.home.chmod(0o700)

    def agent_folder(self, variable: str, default: str) -> Path:
        """Returns another agent's folder: `default` in the home folder, unless the variable moves it."""
        if self.sandbox:
            return self.sandbox / default
        return Path(os.environ.get(variable) or Path.home() / default).expanduser().absolute()

    @property
    def state_files(self) -> list[Path]:
        """Returns every file and folder that the properties below name."""
        names = (name for name, member in vars(Paths).items() if isinstance(member, property) and name != "state_files")
        return [getattr(self, name) for name in names]

    @property
    def database(self) -> Path:
        return self.home / "dormouse.db"

    @property
    def restoring(self) -> Path:
        """Returns where a backup is kept on its way to becoming the store."""
        return self.home / "restoring.db"

    @property
    def marks(self) -> Path:
        """Returns the file that keeps what is off the record apart from the database."""
        return self.home / "off-the-record.json"

    @property
    def index(self) -> Path:
        return self.home / "index"

    @property
    def record_index(self) -> Path:
        return self.home / "record-index"

    @property
    def history(self) -> Path:
        return self.home / "history"

    @property
    def backups(self) -> Path:
        return self.home / "backups"

    @property
    def settings(self) -> Path:
        return self.home / "config.toml"

    @property
    def excluded(self) -> Path:
        """Returns the folder where the hook leaves an empty file for each session run with DORMOUSE_DISABLE=1."""
        return self.home / "excluded"

    @property
    def login_variables(self) -> Path:
        return self.home / "login.json"

    @property
    def web_view(self) -> Path:
        """Returns the folder for the window's profile on Windows, whose web view has to keep one on disk."""
        return self.home / "web-view"

    @property
    def log(self) -> Path:
        return self.home / "dormouse.log"

    @property
    def lock(self) -> Path:
        return self.home / "owner.lock"

    @property
    def port(self) -> Path:
        return self.home / "server.port"

    @property
    def token(self) -> Path:
        return self.home / "server.token"

    @property
    def process_id(self) -> Path:
        return self.home / "server.pid"


def bundled(name: str) -> Path:
    """Returns a folder that ships with the app: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / name if (package / name).is_dir() else package.parent / name


@contextmanager
def private_files() -> Iterator[None]:
    """Makes the files that are created meanwhile private to their owner.

    That holds for the whole process, so only a child with one task may use it.
    """
    usual = os.umask(0o077)
    try:
        yield
    finally:
        os.umask(usual)


def keep_private(folder: Path) -> None:
    """Closes a folder and all in it to other users. Call it after a library that takes no mode has written there."""
    for path in (folder, *folder.rglob("*")):
        if (mode := path.lstat().st_mode) & 0o077 and not path.is_symlink():
            path.chmod(mode & 0o700)


def write_private(path: Path, text: str) -> None:
    """Writes a file that only its owner can read. Readers see the old content or the new, never a part."""
    # The settings may be a link into a repository of dotfiles.
    path = path.resolve()
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def enter_for_ascii(folder: Path) -> Path:
    """Returns a path to a folder that Chroma can write to. It may change the working folder, so it is for a child.

    On Windows, Chroma's graph library silently fails to open a path with an accent in it, as a user's name may have.
    """
    if sys.platform != "win32" or str(folder).isascii():
        return folder
    os.chdir(folder.parent)
    return Path(folder.name)
