"""Gives facts and session summaries their entries in the full-text index."""

from app.engines.recall.keywords import keywords
from app.services.base.context import Context
from app.store import facts, search
from app.store.tables import EntryRow

FACTS_PER_STEP = 300


class KeywordIndex:
    """Fills in the entries that the full-text index lacks."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._complete_at = -1

    def add_facts(self, *, all_of_them: bool = True) -> None:
        """Indexes the facts that have no entry.

        A hook adds one step's worth, the newest, since it cannot wait for a large import.
        """
        with self._context.database.read() as db:
            version = facts.version(db)
        while version != self._complete_at:
            with self._context.database.write_cache() as db:
                rows = search.unindexed_facts(db, FACTS_PER_STEP)
                db.add_all(
                    EntryRow(fact_id=row.id, terms=" ".join(keywords(f"{row.heading} {row.text}"))) for row in rows
                )
            if len(rows) < FACTS_PER_STEP:
                self._complete_at = version
            elif not all_of_them:
                return

    def add_sessions(self) -> None:
        with self._context.database.write_cache() as db:
            rows = search.unindexed_sessions(db)
            db.add_all(
                EntryRow(
                    session_id=row.id, terms=" ".join(keywords(f"{row.summary} {row.distilled_summary} {row.branch}"))
                )
                for row in rows
            )
