"""Looks after the installation: setup, uninstalling, backups, health and status."""
