"""Finds what cured an error before. Cures are worked out from the turns each time, and never stored."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sqlmodel import Session

from app.domain.recall import Fix, Injection
from app.domain.turns import PERSON_KINDS, TurnKind
from app.engines.fixes import cures, likeness
from app.engines.fixes.cures import Cure
from app.engines.fixes.likeness import Error
from app.engines.fixes.quoting import MAX_QUOTE, quote
from app.engines.recall import packing
from app.engines.recall.keywords import keywords
from app.engines.text import text_hash
from app.services.base.context import Context
from app.store import record, turns
from app.store.injections import Given
from app.store.tables import TurnRow

MAX_FIXES = 2
# These bound the work of a hook: the turns compared with the error, and those followed to see what came of it.
COMPARED = 60
SESSIONS_FOLLOWED = 6
FOLLOWED_IN_SESSION = 4
# Quotes are made shorter by this much at a time, until they fit the budget.
SHORTER_BY = 100
SHORTEST_QUOTE = 300

_SHOWING = (*PERSON_KINDS, TurnKind.FAILED_COMMAND, TurnKind.COMMAND)


class _Sighting(NamedTuple):
    row: TurnRow
    # What it shows of the error in question.
    error: Error


class Fixes:
    """Quotes the cures of an error that a project has met before."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def for_output(self, project_id: int, output: str, given: Given) -> Injection:
        """Returns what a session is told when a command fails with this output."""
        return self._for_error(project_id, likeness.in_output(output), given)

    def for_prompt(self, project_id: int, prompt: str, given: Given) -> Injection:
        """Returns what a session is told of an error pasted into a prompt. With none, the store is not read."""
        return self._for_error(project_id, likeness.in_prompt(prompt), given)

    def _for_error(self, project_id: int, error: Error, given: Given) -> Injection:
        if not error.search_words:
            return Injection()
        with self._context.database.read() as db:
            found = {_key(cure): cure for cure in self._cured(db, project_id, error, given)}
        cured = [cure for cure in found.values() if not cure.is_only_explained] or [*found.values()]
        cured.sort(key=lambda cure: (cure.proof is not None, cure.seen.at), reverse=True)
        # What the session has is left out only now, or each failure would bring the next two.
        lacking = [cure for cure in cured[:MAX_FIXES] if _key(cure) not in given.fixes]
        budget = self._context.settings.current().inject.max_tokens
        for count in range(len(lacking), 0, -1):
            for limit in range(MAX_QUOTE, SHORTEST_QUOTE * count - 1, -SHORTER_BY):
                fixes = [_fix(cure, limit) for cure in lacking[:count]]
                if all(fix.text for fix in fixes) and (injection := packing.of_fixes(fixes, budget)).text:
                    return injection
        return Injection()

    def _cured(self, db: Session, project_id: int, error: Error, given: Given) -> Iterator[Cure]:
        """Yields the cures of the latest sessions that met the error."""
        sessions: dict[str, list[_Sighting]] = {}
        terms = [term for word in error.search_words for term in keywords(word)]
        found = record.turns_with_terms(db, project_id, terms, _SHOWING, COMPARED)
        for row in sorted(found, key=lambda row: (row.at, row.id), reverse=True):
            if same := likeness.shown_by(turns.as_turn(row), error):
                sessions.setdefault(row.session_id, []).insert(0, _Sighting(row, same))
        readable = (seen for session_id, seen in sessions.items() if not self._context.is_excluded(session_id))
        for sightings in islice(readable, SESSIONS_FOLLOWED):
            yield from (cure for cure in _cures(db, sightings) if not _is_in_context(cure, given))


def _cures(db: Session, sightings: list[_Sighting]) -> Iterator[Cure]:
    """Yields a session's cures of an error, latest first. An unproven one counts only if it never showed again."""
    for row, error in reversed([*sightings[:-FOLLOWED_IN_SESSION][:1], *sightings[-FOLLOWED_IN_SESSION:]]):
        after = turns.following(db, row, cures.MAX_TURNS)
        cure = cures.cure_of(turns.as_turn(row), error, [turns.as_turn(one) for one in after])
        if cure and (cure.proof or row is sightings[-1].row):
            yield cure


def _is_in_context(cure: Cure, given: Given) -> bool:
    return cure.seen.session_id == given.session_id and (given.since is None or cure.work[-1].at >= given.since)


def _key(cure: Cure) -> str:
    return text_hash((cure.proof or cure.seen).message_id)


def _fix(cure: Cure, limit: int) -> Fix:
    return Fix(cure.seen.session_id, cure.seen.message_id, cure.seen.at, quote(cure, limit), _key(cure))
