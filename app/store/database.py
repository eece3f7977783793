import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, event
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, create_engine

from app.domain.errors import Unavailable

MIGRATIONS = Path(__file__).with_name("migrations")
MAX_PARAMETERS = 5000

Item = TypeVar("Item")


class Database:
    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)
        self._path = path
        # Parameters are people's words, and error messages end up in the log.
        self.engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True, max_overflow=-1)
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        self._writing = threading.Lock()
        try:
            self._migrate()
        except (DatabaseError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "orig", error)
            raise Unavailable(f"{path} cannot be opened: {cause}.", "Nothing in it was changed.") from error

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """One transaction. Writers take turns here, so SQLite never has to refuse one."""
        with self._writing, Session(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        # Revisions are numbered in their file names, which spares most starts the import of Alembic.
        known = sorted(file.name[:4] for file in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        with self.engine.begin() as connection:
            versioned = connection.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").first()
            current = versioned and connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            if current == known[-1]:
                return
            if current and current not in known:
                raise Unavailable(f"{self._path} was written by a newer Dormouse.", "Upgrade Dormouse to open it.")
            from alembic import command
            from alembic.config import Config

            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def in_batches(items: Iterable[Item], size: int = MAX_PARAMETERS) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # The driver's own transaction handling leaves schema changes outside the transaction.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
