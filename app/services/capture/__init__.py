"""Reads the agents' transcripts and notes into the store, except what is off the record."""
