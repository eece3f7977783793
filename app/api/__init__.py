"""Serves the services over HTTP on loopback."""
