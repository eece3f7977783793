"""Finds a memory folder's faults, and plans what to do about them."""
