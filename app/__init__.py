"""Dormouse: a tray app that keeps a coding agent's memory honest."""
