"""Which entries of a memory folder are at odds, or say the same.

Under two different headings the judge takes almost any two statements for separate cases. So it reads them bare first,
and what it finds there counts if it still holds with the headings, or if it is plain enough without them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from app.domain.facts import Fact
from app.domain.findings import Finding, FindingKind
from app.domain.memory import Memory
from app.domain.verdicts import Verdict
from app.engines.conflicts import Side, find_conflicts, rank, sides_by_hash
from app.engines.curation.scopes import defined, differ_in_scope
from app.engines.differences import swapped_place
from app.engines.text import content_words, text_hash, words

MIN_COSINE = 0.3
WHOLE_FILE_BONUS = 0.3
WORTH_A_SECOND_LOOK = 0.3
# Reference notes on one subject often read as half at odds, so a conflict between entries needs this much.
SURE = 0.9
PLAIN_IN_ONE_SECTION = 0.97
SHARED_WORDS = 2

Verdicts = Mapping[tuple[str, str], Verdict]


class Rivals:
    """Picks the pairs of entries to judge, and turns the verdicts into findings.

    A fact's id is the place of its entry in `memories`.
    """

    def __init__(self, memories: Sequence[Memory], facts: Sequence[Fact]) -> None:
        self._memories = memories
        bare = sides_by_hash([replace(fact, heading="") for fact in facts])
        self.sides = {key: list(map(self._marked_if_summary, group)) for key, group in bare.items()}

    def is_worth_judging(self, first: list[Side], second: list[Side], cosine: float) -> bool:
        return cosine >= MIN_COSINE and not all(self._are_apart(*pair) for pair in product(first, second))

    def prioritised(self, near: Mapping[tuple[str, str], float]) -> dict[tuple[str, str], float]:
        """Returns each pair's closeness, raised if one of the two is a whole file.

        Long reference lists are full of close pairs, which would leave no time for the notes that hold rules.
        """
        notes = {key for key, group in self.sides.items() if self._memories[group[0].fact.id].note.is_whole_file}
        return {pair: closeness + WHOLE_FILE_BONUS * (not notes.isdisjoint(pair)) for pair, closeness in near.items()}

    def with_headings(self, bare: Verdicts) -> list[tuple[str, str]]:
        """Returns the pairs to judge once more, each passage now behind its heading."""
        return [
            (self._headed(one).passage, self._headed(other).passage)
            for (first, second), verdict in bare.items()
            if max(verdict.conflict, verdict.duplicate) >= WORTH_A_SECOND_LOOK
            for one, other in product(self.sides[first][:2], self.sides[second][:2])
        ]

    def findings(self, bare: Verdicts, headed: Verdicts) -> list[Finding]:
        """Returns the best finding for each two entries, from both rounds of verdicts.

        `bare` goes by hashes, and `headed` by the texts that `with_headings` gave.
        """
        headed = {(text_hash(first), text_hash(second)): verdict for (first, second), verdict in headed.items()}
        headed_sides = defaultdict(list)
        for side in (self._headed(side) for group in self.sides.values() for side in group):
            headed_sides[text_hash(side.passage)].append(side)
        plain = filter(self._stands_without_headings, self._found(self.sides, bare))
        best: dict[frozenset[int], Finding] = {}
        for finding in sorted([*self._found(headed_sides, headed), *plain], key=rank, reverse=True):
            best.setdefault(frozenset(finding.fact_ids), finding)
        return list(best.values())

    def _found(self, sides: Mapping[str, list[Side]], verdicts: Verdicts) -> Iterator[Finding]:
        """Yields the findings in one round of verdicts, but for those between entries about different things.

        A file's time says little about one line in it, so the entry that announces a change is the newer.
        """
        for found in find_conflicts(sides, verdicts):
            notes = [self._memories[place].note for place in found.fact_ids]
            said = [passage.removeprefix(f"{n.heading}: ") for n, passage in zip(notes, found.passages, strict=True)]
            is_faint = found.kind is not FindingKind.DUPLICATE and found.score < SURE
            if is_faint or differ_in_scope((notes[0].heading, said[0]), (notes[1].heading, said[1])):
                continue
            older, newer = map(text_hash, found.passages)
            is_dated = all(note.written_at for note in notes)
            if found.kind is FindingKind.CONTRADICTION and not is_dated and _announces(older, newer, verdicts):
                yield Finding(FindingKind.SUPERSEDED, found.fact_ids[::-1], found.score, (said[1], said[0]))
            else:
                yield replace(found, passages=tuple(said))

    def _stands_without_headings(self, found: Finding) -> bool:
        """Says whether a finding that was made without the headings is clear enough to stand by itself."""
        first, second = (self._memories[place] for place in found.fact_ids)
        shared = len(set(content_words(found.passages[0])) & set(content_words(found.passages[1])))
        whole_files = first.note.is_whole_file and second.note.is_whole_file
        one_file = first.entry.file == second.entry.file
        if found.kind is FindingKind.DUPLICATE:
            # A short line, such as "Status: done", takes its meaning from its heading.
            return whole_files or (2 * found.score >= SURE and shared > SHARED_WORDS * (1 + one_file))
        # In one file the writer had both in view, and two sections are meant to differ.
        is_sure = not one_file or (first.note.heading == second.note.heading and found.score >= PLAIN_IN_ONE_SECTION)
        return is_sure and shared >= SHARED_WORDS and (whole_files or not _share_a_template(*found.passages))

    def _marked_if_summary(self, side: Side) -> Side:
        """Marks a passage as standing for its whole file if it is the description or the opening of the body."""
        opens = any(line.startswith(side.passage) for line in side.fact.text.split("\n")[:2])
        return (
            replace(side, stands_for_fact=True) if opens and self._memories[side.fact.id].note.is_whole_file else side
        )

    def _headed(self, side: Side) -> Side:
        heading = self._memories[side.fact.id].note.heading
        passage = f"{heading}: {side.passage}" if heading else side.passage
        return Side(replace(side.fact, heading=heading), passage, side.stands_for_fact)

    def _are_apart(self, *sides: Side) -> bool:
        return differ_in_scope(*((self._memories[side.fact.id].note.heading, side.passage) for side in sides))


def _share_a_template(first: str, second: str) -> bool:
    """Says whether two passages are one template, filled in anew under each heading.

    That is a label, a setting, or a sentence with one word swapped.
    """
    label, colon, _ = first.partition(": ")
    one_label = bool(colon) and second.startswith(label + colon)
    one_sentence = swapped_place(words(first), words(second)) is not None
    return one_label or one_sentence or bool(defined(first) or defined(second))


def _announces(key: str, other: str, verdicts: Verdicts) -> bool:
    verdict = verdicts.get((key, other)) or verdicts[other, key].swapped()
    return verdict.first_announces_change >= 0.5
