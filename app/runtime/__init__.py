"""Runs the resident app's threads, file watcher and scheduled jobs."""
