"""Knows Claude Code's folder, transcript rows, hooks and skills."""
