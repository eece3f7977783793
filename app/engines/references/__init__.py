"""Finds the paths, scripts and tools that a text names and a repository lacks."""
