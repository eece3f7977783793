"""Maps each HTTP route to a service."""
