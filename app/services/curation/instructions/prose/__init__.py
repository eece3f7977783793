"""Edits the Markdown of an instruction file in the style that the file has. It reads and writes nothing."""
