"""Gives facts and session summaries their entries in the full-text index."""

from contextlib import suppress

from app.engines.recall.keywords import keywords
from app.services.base.context import Context
from app.services.facts.ledger import search_entry
from app.store import facts, search
from app.store.database import FOR_EVER, Busy
from app.store.tables import EntryRow

FACTS_PER_STEP = 300
HOOK_PATIENCE_SECONDS = 0.2


class KeywordIndex:
    """Fills in the entries that the full-text index lacks."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._complete_at = -1

    def add_facts(self, *, all_of_them: bool = True) -> None:
        """Indexes the facts that have no entry, as after a rewording.

        A hook adds one step's worth, and only if no other writer is in the way.
        """
        with self._context.database.read() as db:
            version = facts.version(db)
            if version == self._complete_at or not search.unindexed_facts(db, 1):
                self._complete_at = version
                return
        with suppress(Busy):
            while self._add_step(FOR_EVER if all_of_them else HOOK_PATIENCE_SECONDS) and all_of_them:
                pass

    def _add_step(self, patience: float) -> bool:
        with self._context.database.write_cache(patience) as db:
            rows = search.unindexed_facts(db, FACTS_PER_STEP)
            db.add_all(map(search_entry, rows))
        return len(rows) == FACTS_PER_STEP

    def add_sessions(self) -> None:
        with self._context.database.write_cache() as db:
            rows = search.unindexed_sessions(db)
            db.add_all(
                EntryRow(
                    session_id=row.id, terms=" ".join(keywords(f"{row.summary} {row.distilled_summary} {row.branch}"))
                )
                for row in rows
            )
