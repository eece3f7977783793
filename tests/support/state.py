import sqlite3
from contextlib import closing


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def files_holding(folder, *words):
    """The history of memory files is compressed, and is the one place that may keep anything."""
    wanted = [word.lower().encode() for word in words]
    files = (file for file in folder.rglob("*") if file.is_file())
    return sorted(file.name for file in files if any(word in file.read_bytes().lower() for word in wanted))


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()
