"""Turns a rule that names a command or a path into Claude Code permission rules, and matches those."""
