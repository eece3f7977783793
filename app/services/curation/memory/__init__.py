"""Checks Claude Code's memory folders, and plans their tidying."""
