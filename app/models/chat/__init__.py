"""Sends one question to a language model's provider."""
