"""Reads and writes other tools' files: transcripts, memory folders, settings and git repositories."""
