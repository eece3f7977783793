"""Says which project a folder belongs to, and keeps each project's switches and sessions."""
