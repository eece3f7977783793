"""Finds the lines of instruction files that are repeated, or that an agent never loads."""
