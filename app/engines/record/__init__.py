"""Cuts conversations into passages, and finds those that answer a question."""
