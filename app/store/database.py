"""Opens and migrates the SQLite database, and gives out its transactions."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, QueuePool, event
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, create_engine

from app.domain.errors import BadInput, Unavailable
from app.store import backups, sql
from app.store.marks import MarksFile

MIGRATIONS = Path(__file__).with_name("migrations")
READERS_SECONDS = 30
FOR_EVER = -1


_REMEDIES = {
    "SQLITE_FULL": "Free some disk space. Nothing was lost.",
    "SQLITE_IOERR": "The disk may be full or failing. Nothing was lost.",
    "SQLITE_READONLY": "Make it and its folder writable. Nothing was changed.",
    "SQLITE_CANTOPEN": "Make it and its folder writable. Nothing was changed.",
    "SQLITE_BUSY": "Close the other program that has it open.",
    "SQLITE_CORRUPT": "It is left as it is. `dormouse restore` brings back a backup.",
    "SQLITE_NOTADB": "It is left as it is. `dormouse restore` brings back a backup.",
}


class Busy(Unavailable):
    """Another writer took longer than the caller would wait."""


def explained(error: Exception, path: Path) -> Unavailable | None:
    """Turns a database error that the person can put right into one with a remedy, or returns None."""
    cause = getattr(error, "orig", error)
    remedy = _REMEDIES.get("_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2]))
    return Unavailable(f"{path} cannot be used: {cause}.", remedy) if remedy else None


class Database:
    """One SQLite file, created or brought up to date when it is opened.

    `named` is the path that errors show, and `marks_in` the file that keeps a copy of what is off the record.
    """

    def __init__(
        self,
        path: Path,
        *,
        backups_in: Path | None = None,
        marks_in: Path | None = None,
        named: Path | None = None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_change = on_change
        self._marks = marks_in and MarksFile(marks_in)
        self._path, self._name = path, named or path
        if not path.exists():
            self._create()
        elif path.stat().st_size == 0:
            raise Unavailable(
                f"{self._name} is empty, so it has been cut short.",
                "`dormouse restore` brings back a backup. To start afresh, delete it.",
            )
        # Parameters are people's words, and error messages end up in the log.
        self.engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True, max_overflow=-1)
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        self._writing = threading.Lock()
        try:
            with self._explaining():
                self._migrate(backups_in)
            if self._marks:
                with self.write() as db:
                    self._marks.bring_in(db)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Session]:
        with self._explaining(), Session(self.engine, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def write(self, patience: float = FOR_EVER) -> Iterator[Session]:
        """Runs one transaction and, once it has committed, calls `on_change` if it changed any row."""
        with self.write_cache(patience) as session:
            before = sql.rows_changed(session)
            yield session
            session.flush()
            has_changed = sql.rows_changed(session) != before
            if self._marks:
                self._marks.follow(session)
        if has_changed:
            self._on_change()

    @contextmanager
    def write_cache(self, patience: float = FOR_EVER) -> Iterator[Session]:
        """Runs one transaction and tells nobody. It is for rows that no screen shows, such as vectors and verdicts.

        It raises Busy after waiting `patience` seconds for other writers.
        """
        # Writers take turns here, so SQLite never has to refuse one.
        if not self._writing.acquire(timeout=patience):
            raise Busy("The store is being written to.", "Try again.")
        try:
            with self.read() as session, session.begin():
                yield session
        finally:
            self._writing.release()

    def erase_deleted_text(self) -> None:
        """Rewrites the file and empties its log, where old pages would otherwise linger."""
        with self._writing, self._explaining(), closing(sqlite3.connect(self._path, READERS_SECONDS)) as connection:
            connection.execute("VACUUM")
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise Unavailable(f"It is erased, but not yet from the log of {self._name}.", "Restart Dormouse.")

    def drop_caches(self) -> None:
        """Frees the megabytes of pages that each idle connection holds. Those in use are left alone."""
        pool = self.engine.pool
        assert isinstance(pool, QueuePool)
        with ExitStack() as idle:
            for _ in range(pool.checkedin()):
                idle.enter_context(self.engine.connect()).exec_driver_sql("PRAGMA shrink_memory")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (DatabaseError, sqlite3.DatabaseError) as error:
            if known := explained(error, self._name):
                raise known from error
            raise
        except OverflowError as error:
            raise BadInput("A number is larger than any that is stored.") from error

    def _create(self) -> None:
        """Creates the file with its first page or not at all, so that an empty file is always damage."""
        with self._explaining():
            backups.copy(Path(":memory:"), self._path)

    def _migrate(self, backups_in: Path | None) -> None:
        # Revisions are numbered in their file names, which spares most starts the import of Alembic.
        known = sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self.engine.begin() as connection:
            versioned = connection.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").first()
            current = versioned and connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            if current == known[-1]:
                return
            if current and current not in known:
                raise Unavailable(f"{self._name} was written by a newer Dormouse.", "Upgrade Dormouse to open it.")
            if current and backups_in:
                backups.copy(self._path, backups.new_path(backups_in, "before-upgrade"))
            from alembic import command
            from alembic.config import Config

            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transaction handling leaves schema changes outside the transaction.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
