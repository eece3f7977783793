import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from app.domain.errors import BadInput, Unavailable
from app.store.database import Database
from app.system.settings import SettingsFile


def is_ordinary(name, kind, _):
    """SQLModel cannot describe the full-text index."""
    return kind != "table" or not name.startswith(("entry_", "turn_passage_"))


def test_the_migrations_build_the_tables_that_the_code_describes(services):
    with services.context.database.engine.connect() as connection:
        assert (
            compare_metadata(
                MigrationContext.configure(connection, opts={"include_name": is_ordinary}), SQLModel.metadata
            )
            == []
        )
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_a_store_from_a_newer_version_is_refused(home):
    Database(home / "store.db").close()
    with closing(sqlite3.connect(home / "store.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unavailable, match="newer Dormouse"):
        Database(home / "store.db")


def test_a_damaged_store_is_named_and_left_alone(home):
    (home / "store.db").write_bytes(b"not a database" * 100)
    with pytest.raises(Unavailable, match=r"store\.db cannot be used"):
        Database(home / "store.db")
    assert (home / "store.db").read_bytes() == b"not a database" * 100


def test_a_setting_changes_without_losing_comments(home):
    (home / "config.toml").write_bytes(b"\xef\xbb\xbf# mine\r\n[session]\r\nidle_seconds = 60\r\n")
    settings = SettingsFile(home / "config.toml")
    settings.set("capture.rescan_seconds", "5")
    assert (settings.current().session.idle_seconds, settings.current().capture.rescan_seconds) == (60, 5)
    assert (home / "config.toml").read_text().startswith("# mine\n")


def test_a_running_app_keeps_its_last_good_settings(home):
    settings = SettingsFile(home / "config.toml")
    settings.set("session.idle_seconds", "60")
    settings.current()
    (home / "config.toml").write_text("[session]\nidle_secs = 5\n")
    assert settings.current().session.idle_seconds == 60
    assert "session.idle_secs" in settings.fault
    with pytest.raises(BadInput):
        settings.load()
