"""Trains the adapters and writes the graphs that ship in resources/models."""
