"""Finds the facts that bear on a text, by meaning and by keywords."""

import logging
import threading
from collections import defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures import wait as wait_for
from dataclasses import dataclass

from app.domain.errors import Unavailable
from app.domain.facts import Fact, Status
from app.domain.recall import Meaning
from app.engines.passages import passages
from app.engines.recall.keywords import is_mostly_latin
from app.engines.recall.ranking import Match, Matches, gist, query_terms
from app.engines.text import text_hash
from app.services.base.context import Context
from app.services.facts.ledger import as_fact
from app.services.inference.index import Index
from app.services.recall.keyword_index import KeywordIndex
from app.store import facts, search
from app.system.child import ChildDied

log = logging.getLogger(__name__)

NEAREST = 30
HOOK_PATIENCE_SECONDS = 0.4
FAULT = "recall"


@dataclass(frozen=True, slots=True)
class _Indexed:
    version: int
    # The fact ids of each passage.
    owners: dict[str, list[int]]


class Matching:
    def __init__(self, context: Context, index: Index, keyword_index: KeywordIndex) -> None:
        self._context = context
        self._index = index
        self._keyword_index = keyword_index
        self._indexed: dict[int, _Indexed] = {}
        self._updates: dict[int, Future[None]] = {}
        self._updating = threading.Lock()
        self._updater = ThreadPoolExecutor(1, "recall-update")
        self._asker = ThreadPoolExecutor(1, "recall-query")

    def facts(
        self,
        project_id: int,
        text: str,
        *,
        wait: bool,
        statuses: Sequence[Status] = (Status.ACTIVE,),
        breadth: int = NEAREST,
    ) -> Matches:
        """Without `wait` it makes do with what is ready, which at worst is the keywords."""
        wanted = query_terms(text)
        readable = bool(wanted) and is_mostly_latin(text)
        # The model works while SQLite does.
        asking = self._ask_if_ready(project_id, text) if readable and not wait else None
        self._keyword_index.add_facts(all_of_them=wait)
        with self._context.database.read() as db:
            terms = search.rarity(db, wanted)
            shared = dict(search.matching(db, "fact_id", project_id, terms, breadth // 2, statuses))
        worded = self._facts(shared.keys(), statuses)
        meaning = self._meaning_at_any_cost(project_id, text, breadth) if readable and wait else _if_in_time(asking)
        cosines = meaning.cosines if meaning else {}
        near = self._facts(cosines.keys() - shared.keys(), statuses)
        found = [Match(fact, cosines.get(fact.id), shared.get(fact.id, set())) for fact in worded + near]
        searched = len(self._indexed[project_id].owners) if meaning else 0
        return Matches(found, terms, meaning.need if meaning else None, searched)

    def get_ready(self, project_id: int) -> None:
        """Starts the index process and brings it up to date, in the background."""
        if project_id not in self._updates or self._updates[project_id].done():
            self._updates[project_id] = self._updater.submit(self._update_quietly, project_id)

    def close(self) -> None:
        self._updater.shutdown(cancel_futures=True)
        self._asker.shutdown(cancel_futures=True)

    def _facts(self, fact_ids: Collection[int], statuses: Sequence[Status]) -> list[Fact]:
        now = self._context.now()
        with self._context.database.read() as db:
            return [as_fact(row, now) for row in facts.for_reading(db, fact_ids) if row.status in statuses]

    def _meaning_at_any_cost(self, project_id: int, text: str, count: int) -> Meaning | None:
        try:
            self._update(project_id)
            try:
                return self._meaning(project_id, text, count)
            except ChildDied:
                # The index broke under the query, and the next update rebuilds it.
                self._update(project_id)
                return self._meaning(project_id, text, count)
        except Unavailable as error:
            self._context.activity.set_fault(FAULT, f"Recall is going by keywords alone. {error}")
            return None

    def _ask_if_ready(self, project_id: int, text: str) -> Future[Meaning | None] | None:
        indexed = self._indexed.get(project_id) if self._index.is_in_step(_collection(project_id)) else None
        asking = self._asker.submit(self._meaning, project_id, text) if indexed else None
        with self._context.database.read() as db:
            is_behind = indexed is None or indexed.version != facts.version(db)
        if is_behind and asking:
            # Afterwards, or the prompt would wait behind the update.
            asking.add_done_callback(lambda _: self.get_ready(project_id))
        elif is_behind:
            self.get_ready(project_id)
        return asking

    def _meaning(self, project_id: int, text: str, count: int = NEAREST) -> Meaning | None:
        if not (owners := self._indexed[project_id].owners):
            return None
        need, nearest = self._index.relevant(_collection(project_id), gist(text), count)
        by_cosine = sorted(nearest.items(), key=lambda item: item[1])
        return Meaning(need, {fact_id: cosine for key, cosine in by_cosine for fact_id in owners.get(key, ())})

    def _update_quietly(self, project_id: int) -> None:
        try:
            self._update(project_id)
        except Unavailable as error:
            self._context.activity.set_fault(FAULT, f"Recall is going by keywords alone. {error}")
        except Exception:
            log.exception("The recall index could not be updated")

    def _update(self, project_id: int) -> None:
        with self._updating:
            self._keyword_index.add_facts()
            with self._context.database.read() as db:
                version, indexed = facts.version(db), self._indexed.get(project_id)
                if indexed and indexed.version == version and self._index.is_in_step(_collection(project_id)):
                    return
                wordings = facts.active_wordings(db, project_id)
            pool, owners = {}, defaultdict(list)
            for fact_id, heading, text in wordings:
                for passage in filter(is_mostly_latin, passages(text, heading)):
                    pool[text_hash(passage)] = passage
                    owners[text_hash(passage)].append(fact_id)
            if pool:
                self._index.hold_for_recall(_collection(project_id), pool)
            self._indexed[project_id] = _Indexed(version, dict(owners))
            self._context.activity.set_fault(FAULT, "")


def _if_in_time(asking: Future[Meaning | None] | None) -> Meaning | None:
    if asking:
        wait_for([asking], HOOK_PATIENCE_SECONDS)
    return asking.result() if asking and not asking.cancel() and asking.done() and not asking.exception() else None


def _collection(project_id: int) -> str:
    return f"recall-{project_id}"
