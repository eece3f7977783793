"""Groups what is known on a topic, and proposes what could be done about it."""

from collections.abc import Iterable, Iterator, Sequence

from app.domain.actions import Action, ActionKind
from app.domain.facts import LIKELY, Category, Fact, Status
from app.domain.findings import CONFLICTS, Finding, FindingKind
from app.domain.record import Quote
from app.domain.topics import Claim, Section
from app.engines.extraction import may_activate
from app.engines.text import identity, shorten

QUOTED_CHARACTERS = 400


def focused(
    facts: Sequence[Fact], on_topic: set[int], findings: Sequence[Finding], rivals: Iterable[tuple[int, int]] = ()
) -> tuple[list[Fact], list[Finding]]:
    """Keeps the facts on the topic with their findings, and any near one that repeats or may dispute one of them."""
    bearing = [found for found in findings if not on_topic.isdisjoint(found.fact_ids)]
    pairs = [*(found.fact_ids for found in bearing), *(pair for pair in rivals if not on_topic.isdisjoint(pair))]
    kept = on_topic.union(*pairs)
    return [fact for fact in facts if fact.id in kept], bearing


def grouped(facts: Sequence[Fact], findings: Sequence[Finding]) -> list[Section]:
    """Returns the facts in sections, by category. Facts that say the same make one statement, which cites them all."""
    claims = {fact.id: Claim(f"“{_worded(fact)}”", [fact.id]) for fact in facts}
    for older, newer in (found.fact_ids for found in findings if found.kind is FindingKind.DUPLICATE):
        if older in claims and newer in claims:
            claims[newer].fact_ids.extend(claims.pop(older).fact_ids)
    shown = [fact for fact in facts if fact.id in claims]
    sections = [
        Section(
            f"{category.capitalize()}s",
            [claims[f.id] for f in shown if f.category is category and f.status is Status.ACTIVE and f.confirmed],
        )
        for category in Category
    ]
    guesses = [fact for fact in shown if fact.status in (Status.ACTIVE, Status.CANDIDATE) and not fact.confirmed]
    sections.append(Section("Not confirmed", [claims[fact.id] for fact in guesses]))
    return [section for section in sections if section.statements]


def disagreements(findings: Sequence[Finding]) -> list[Section]:
    """Returns a section that lists the conflicts, if there are any."""
    claims = [
        Claim(f"“{found.passages[0]}” was said first, and “{found.passages[1]}” later.", list(found.fact_ids))
        for found in findings
        if found.kind in CONFLICTS
    ]
    return [Section("In conflict", claims)] if claims else []


def proposals(facts: Sequence[Fact], findings: Sequence[Finding]) -> Iterator[Action]:
    """Yields actions that merge duplicates, retire superseded facts and promote likely candidates.

    No fact is merged away or retired twice. One that is pinned, or kept in a file where the agent reads it anyway,
    never is.
    """
    by_id, removed = {fact.id: fact for fact in facts}, set[int]()
    for found in (found for found in findings if len(found.fact_ids) == 2):
        loser, winner = (by_id[fact_id] for fact_id in found.fact_ids)
        if found.kind is FindingKind.DUPLICATE and (loser.in_file or loser.pinned or loser.project_id is None):
            loser, winner = winner, loser
        # A fact for every project is not given up for one project's sake.
        if (
            loser.in_file
            or loser.pinned
            or (loser.project_id is None and winner.project_id)
            or removed & {loser.id, winner.id}
        ):
            continue
        if found.kind is FindingKind.DUPLICATE:
            reason = f"Fact {loser.id} says the same as fact {winner.id}, which stays."
            reworded = identity(loser.text) != identity(winner.text)
            yield Action(ActionKind.MERGE_DUPLICATES, reason, (winner.id, loser.id), needs_review=reworded)
            removed.add(loser.id)
        elif found.kind is FindingKind.SUPERSEDED and winner.status is Status.ACTIVE:
            reason = f"Fact {winner.id} announces a change from fact {loser.id}, which would be retired."
            yield Action(ActionKind.PROPOSE_FORGET, reason, (loser.id, winner.id), needs_review=True)
            removed.add(loser.id)
    disputed = {fact_id for found in findings for fact_id in found.fact_ids}
    for fact in facts:
        if (
            fact.status is Status.CANDIDATE
            and fact.confidence >= LIKELY
            and may_activate(fact.text)
            and fact.id not in disputed
        ):
            yield Action(
                ActionKind.PROMOTE,
                f"Fact {fact.id} is likely to last, and nothing here disputes it.",
                (fact.id,),
                needs_review=True,
            )


def with_question(quote: Quote) -> str:
    """Returns a passage on one line, after any question that it answers."""
    return " ".join((f"(Asked: {quote.asked}) {quote.text}" if quote.asked else quote.text).split())


def _worded(fact: Fact) -> str:
    return shorten(f"{fact.heading}: {fact.text}" if fact.heading else fact.text, QUOTED_CHARACTERS)
