"""Parses and rewrites the Markdown of a memory folder."""
