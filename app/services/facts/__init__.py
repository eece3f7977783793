"""Learns, stores, lists and changes facts."""
