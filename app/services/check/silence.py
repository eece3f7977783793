"""Leaves out the faults that a comment or the configuration silences."""

from collections import defaultdict
from collections.abc import Iterable

from app.domain.instructions import Fault
from app.domain.silencing import Extent, Silencer, silencers
from app.engines.check.statements import fences
from app.services.check.configuration import KINDS, suggestion
from app.services.check.reading import Reading

_WHOLE_FILE = 0


class Silence:
    """What is silenced in a checkout."""

    def __init__(self, reading: Reading) -> None:
        self._ignored_kinds = reading.configuration.ignore_kinds
        self._kinds: dict[tuple[str, int], set[str]] = defaultdict(set)
        # For the comments that name no real kind, by file.
        self.warnings: dict[str, str] = {}
        for path, document in reading.documents.items():
            if comments := silencers(document.text):
                self._add(path, document.text, comments)

    def covers(self, kind: str, file: str, line: int) -> bool:
        places = ((file, line), (file, _WHOLE_FILE))
        return kind in self._ignored_kinds or any(kind in self._kinds.get(place, ()) for place in places)

    def left_of(self, faults: Iterable[Fault]) -> list[Fault]:
        """Returns the faults that are not silenced. One with two sides is silenced by either."""
        return [
            one
            for one in faults
            if not (self.covers(one.kind, one.file, one.line) or (one.other and self.covers(one.kind, *one.other)))
        ]

    def _add(self, path: str, text: str, comments: list[Silencer]) -> None:
        lines, ends = text.split("\n"), fences(text)
        for comment in comments:
            if unknown := sorted(comment.kinds.difference(KINDS)):
                advice = suggestion(unknown[0], KINDS)
                self.warnings.setdefault(
                    path, f"Line {comment.line} silences “{unknown[0]}”, which is no kind. {advice}"
                )
            first = last = _WHOLE_FILE if comment.extent is Extent.FILE else comment.line
            if comment.extent is Extent.NEXT_LINE:
                first = next((at + 1 for at in range(comment.line, len(lines)) if lines[at].strip()), first)
                last = ends.get(first, first)
            for line in range(first, last + 1):
                self._kinds[path, line].update(comment.kinds or KINDS)
