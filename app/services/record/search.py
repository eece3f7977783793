"""Finds the passages of the record that answer a question, by keywords and by meaning."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from sqlmodel import Session

from app.domain.errors import BadInput, Unavailable
from app.domain.record import Narrowing, Passage, Quote
from app.engines.recall.keywords import is_mostly_latin
from app.engines.recall.ranking import query_terms, without_middle
from app.engines.record import knowing, ranking
from app.engines.record.ranking import Hit, Question
from app.services.base.context import Context
from app.services.record import cutting
from app.services.record.index import INDEXING, RecordIndex
from app.services.record.quotes import quotes_of
from app.store import projects, record, turns
from app.store.record import Place

# The best by keywords, and as many by meaning, are read with the passages round them.
ANCHORS = 12
BEFORE, AFTER = 6, 8
# The nearest of the whole record often hold enough of a part of it, and listing a large part takes longer.
WIDER = 4
LARGE_PART = 5000


@dataclass(frozen=True, slots=True)
class Answers:
    """The passages that bear on a question, best first."""

    hits: list[Hit]
    # Empty, unless they were found by keywords alone. Then it says so, and why.
    warning: str
    # How many passages could be found by keywords only.
    unindexed: int


class RecordSearch:
    """Searches the conversations on record."""

    def __init__(self, context: Context, index: RecordIndex) -> None:
        self._context = context
        self._index = index

    def awaits_model(self) -> bool:
        return self._index.awaits_model()

    def is_taking_in_history(self) -> bool:
        """Says whether a history is being read for the first time, or a long stretch of it indexed."""
        with self._context.database.read() as db:
            is_half_read = not projects.is_history_read(db) and turns.count_prompts(db) > 0
        return is_half_read or any(one.task in (cutting.TASK, INDEXING) for one in self._context.activity.progress())

    def find(self, text: str, narrowing: Narrowing, limit: int, *, by_meaning: bool = True) -> Answers:
        answers = self._all(text, narrowing, max(ANCHORS, limit), by_meaning=by_meaning)
        return replace(answers, hits=list(islice(ranking.without_repeats(answers.hits), limit)))

    def on_topic(self, topic: str, narrowing: Narrowing, limit: int) -> Answers:
        """Finds the same, or nothing if the record seems never to have touched on the topic."""
        answers, terms = self._all(topic, narrowing, ANCHORS), knowing.subject_terms(topic)
        settled = (hit for hit in answers.hits if not hit.is_pending)
        best, pending = islice(ranking.without_repeats(settled), limit), (hit for hit in answers.hits if hit.is_pending)
        with self._context.database.read() as db:
            shares = _shares(dict.fromkeys(terms, 1) | record.spread(db, terms), record.count(db))
            said = record.terms_said(db, terms, narrowing, outside=[hit.passage.id for hit in pending])
        return replace(answers, hits=knowing.passages_on_topic(topic, list(best), shares, said))

    def quotes(self, passages: Iterable[Passage]) -> list[Quote]:
        with self._context.database.read() as db:
            return quotes_of(db, list(passages))

    def _all(self, text: str, narrowing: Narrowing, anchors: int, *, by_meaning: bool = True) -> Answers:
        self._check(narrowing)
        cutting.cut_new_turns(self._context)
        with self._context.database.read() as db:
            spread = record.spread(db, query_terms(text))
            shares = _shares(spread, record.count(db))
            worded = record.with_terms(db, spread, narrowing, anchors)
            has_any = worded or record.hashes_within(db, narrowing, 1)
        near, cosines, warning = list[Place](), dict[str, float](), ""
        if by_meaning and has_any and text.strip() and is_mostly_latin(text):
            try:
                near, cosines = self._nearest(without_middle(text), narrowing)
            except Unavailable as error:
                warning = f"Conversations were searched by keywords alone. {error}"
        with self._context.database.read() as db:
            places = [one for one in (*worded, *near[:anchors]) if not self._context.is_excluded(one.session_id)]
            stretches = _stretches(db, places)
            wanted = record.turns_within(db, {one.turn_id for stretch in stretches for one in stretch}, narrowing)
        hits = ranking.ranked(Question(text, shares, cosines), stretches)
        return Answers([hit for hit in hits if hit.passage.turn_id in wanted], warning, self._index.unsearchable())

    def _check(self, narrowing: Narrowing) -> None:
        agents = [agent.reader.name for agent in self._context.agents]
        if narrowing.agent not in (None, *agents):
            raise BadInput(f"There is no agent “{narrowing.agent}”.", f"The agents are {', '.join(agents)}.")
        if narrowing.since and narrowing.until and narrowing.since > narrowing.until:
            raise BadInput(f"{narrowing.since} is after {narrowing.until}, so no day is left to search.")

    def _nearest(self, text: str, narrowing: Narrowing) -> tuple[list[Place], dict[str, float]]:
        """Returns the nearest passages in the part that is searched, and their cosines."""
        cosines = self._index.nearest(text, WIDER * ranking.NEAREST)
        with self._context.database.read() as db:
            near = record.with_hashes(db, list(cosines), narrowing)
            enough = len(near) >= ranking.NEAREST or len(cosines) < WIDER * ranking.NEAREST
            among = [] if enough else record.hashes_within(db, narrowing, LARGE_PART if len(near) >= ANCHORS else -1)
        if among and len(among) != LARGE_PART:
            cosines = self._index.nearest(text, ranking.NEAREST, among)
            with self._context.database.read() as db:
                near = record.with_hashes(db, list(cosines), narrowing)
        return near, {place.text_hash: cosines[place.text_hash] for place in near[: ranking.NEAREST]}


def _shares(spread: Mapping[str, int], passages: int) -> dict[str, float]:
    """Shares out 1 among the terms, by their rarity."""
    rarity = {term: math.log(1 + (passages - count + 0.5) / (count + 0.5)) for term, count in spread.items()}
    return {term: one / sum(rarity.values()) for term, one in rarity.items()}


def _stretches(db: Session, anchors: Sequence[Place]) -> list[list[Passage]]:
    """Reads the passages round each anchor, and joins the stretches that overlap."""
    joined: list[list[Passage]] = []
    for place in sorted(set(anchors)):
        if not (stretch := record.around(db, place, BEFORE, AFTER)):
            continue
        known = {one.id for one in joined[-1]} if joined else set()
        if stretch[0].id in known:
            joined[-1] += [one for one in stretch if one.id not in known]
        else:
            joined.append(stretch)
    return joined
