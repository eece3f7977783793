"""Knows which files of instructions each agent loads, and where each applies."""
