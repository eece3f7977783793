"""Gathers what the dashboard's screens show."""
