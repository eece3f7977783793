"""Writes what the person decides into their instruction and settings files."""
