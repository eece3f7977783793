"""Looks among facts for contradictions, duplicates, breaches and stale ones, and takes the person's decisions."""
