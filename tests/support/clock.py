from datetime import UTC, datetime, timedelta


class MovableClock:
    """The real time, plus however far a test has moved it on."""

    def __init__(self):
        self._ahead = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self._ahead

    def advance(self, **duration):
        self._ahead += timedelta(**duration)
