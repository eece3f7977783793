"""Runs the local models in child processes: the vector index, the judge, and the comparing of texts with both."""
