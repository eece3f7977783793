"""What is off the record: pauses, excluded projects, and the notes that were written meanwhile."""
