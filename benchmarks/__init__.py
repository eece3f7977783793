"""Measures Dormouse's accuracy, speed and memory use."""
