"""Checks the instruction files of a checkout. Nothing here needs the app, its store or its state folder."""
