"""Talks to the language model that the person chose, within its caps, and queues the work that waits for it."""
