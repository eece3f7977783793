"""Picks the lines of a week's record that say what was worked on, decided and fixed."""
