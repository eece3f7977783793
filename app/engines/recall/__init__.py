"""Ranks facts for a prompt, and packs them into a budget."""
