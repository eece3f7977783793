"""Keeps the record of conversations searchable, and searches it."""
