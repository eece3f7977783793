"""Enforces a fact as Claude Code permission rules, on the person's word."""
