"""Keeps the data: SQLite, the Chroma index and the history of memory files."""
