"""Erases a fact, a session or a project from the store and its backups."""
