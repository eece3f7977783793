"""Recognises an error that has come back, and finds what cured it."""
