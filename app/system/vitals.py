"""Tells a process that is slow from one that is stuck."""

from contextlib import suppress

import psutil

# Less processor time than this is what idle threads use, and no work.
STEP_SECONDS = 0.05
# No call needs this much processor time, so a process that uses more without a word is going round in circles.
MOST_SECONDS = 300


class Vitals:
    """The signs that a process is getting on with a call: its reports, and the processor time that it uses."""

    def __init__(self, process_id: int) -> None:
        self._process_id = process_id
        self._reports = 0
        self._used_at_report: float | None = None

    def note_report(self) -> None:
        self._reports += 1
        self._used_at_report = None

    def read(self) -> tuple[int, float]:
        """Returns a value that changes for as long as the process works."""
        used, start = self._processor_seconds(), self._used_at_report
        if start is None:
            start = self._used_at_report = used
        return self._reports, min(used - start, MOST_SECONDS) // STEP_SECONDS

    def _processor_seconds(self) -> float:
        with suppress(psutil.Error):
            process = psutil.Process(self._process_id)
            # On Windows a virtual environment's Python only starts the real one.
            return sum(sum(one.cpu_times()[:2]) for one in (process, *process.children()))
        return 0
