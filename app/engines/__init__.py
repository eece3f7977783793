"""The logic, as pure functions: time, vectors and scores come in as arguments."""
