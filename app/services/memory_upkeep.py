class MemoryUpkeep:
    def catch_up(self) -> None:
        """Takes snapshots, and runs the nightly dreams that are due."""
