"""Wraps the operating system: paths, settings, the lock, logs and child processes."""
