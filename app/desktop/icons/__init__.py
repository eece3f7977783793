"""Puts an icon in each kind of tray."""
