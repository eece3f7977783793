"""Gives memory back: to the hooks, and to a search."""
