"""Puts one project's week together: nothing twice, and no list too long."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from app.domain.digest import DigestLine, DigestLines, LineSource, ProjectWeek, Work
from app.domain.turns import TurnKind
from app.engines.digest.commits import is_fix, worth_telling
from app.engines.digest.decided import decisions
from app.engines.digest.fixed import reported_fixes
from app.engines.digest.rounds import edits_the_project
from app.engines.digest.wording import line
from app.engines.digest.worked_on import Sitting, subject
from app.engines.monologue.topics import overlap, terms
from app.engines.text import content_words, words

COMMITS_SHOWN = 3
# Within one session, lines that share this much of their terms tell the same thing.
SAME_THING = 0.5
# A line is compared with this many before it, which keeps a very long session linear.
LINES_COMPARED = 40

_OF_FIXES = (LineSource.COMMIT, LineSource.REPLY)


def project_week(
    root: str, sittings: Sequence[Sitting], facts: Mapping[str, list[DigestLine]], shown: int
) -> ProjectWeek:
    """Returns a project's week from its sittings, oldest first, and the facts that each message stated."""
    commits = worth_telling(turn for sitting in sittings for turn in sitting.turns)
    fixes = [line(LineSource.COMMIT, commit.text, commit) for commit in commits if is_fix(commit.text)]
    other_commits = {commit for commit in commits if not is_fix(commit.text)}
    told = _Told()
    decided: list[DigestLine] = []
    work: dict[frozenset[str], _Piece] = {}
    fixed = told.only_new(fixes, _retells)
    for sitting in sittings:
        # The later word stands: a second answer to a question, or the final account of a fix.
        stated = [fact for turn in sitting.turns for fact in facts.get(turn.message_id, ())]
        decided += told.only_new(_latest_first([*stated, *decisions(sitting.rounds)]), _retells)
        fixed += told.only_new(_latest_first(reported_fixes(sitting.rounds)), _retells)
        own = [turn for turn in sitting.turns if turn.kind is TurnKind.COMMIT and turn in other_commits]
        if about := subject(sitting, own):
            rest = [line(LineSource.COMMIT, turn.text, turn) for turn in own if turn.text != about.text]
            # Sessions with one subject are one piece of work.
            key = frozenset(content_words(about.text))
            if key in work or told.only_new([about], _rewords) or rest:
                piece = work.setdefault(key, _Piece(about, set(), []))
                piece.files.update(turn.text for turn in sitting.turns if edits_the_project(turn))
                piece.commits.extend(rest)
    biggest = sorted(work.values(), key=lambda one: (len(one.commits) + len(one.files), one.subject.at), reverse=True)
    worked_on = [
        Work(one.subject, len(one.files), _capped(one.commits, COMMITS_SHOWN))
        for one in sorted(biggest[:shown], key=lambda one: one.subject.at)
    ]
    return ProjectWeek(root, len(sittings), worked_on, len(work), _capped(decided, shown), _capped(fixed, shown))


def _latest_first(lines: Iterable[DigestLine]) -> list[DigestLine]:
    return sorted(lines, key=lambda one: one.at, reverse=True)


class _Piece(NamedTuple):
    subject: DigestLine
    files: set[str]
    commits: list[DigestLine]


class _Said(NamedTuple):
    line: DigestLine
    terms: frozenset[str]


class _Told:
    """What the digest has said so far about a project."""

    def __init__(self) -> None:
        self._all: set[frozenset[str]] = set()
        self._by_session: dict[str, list[_Said]] = {}

    def only_new(self, lines: Iterable[DigestLine], same: Callable[[_Said, _Said], bool]) -> list[DigestLine]:
        """Returns the lines that have not been said, and notes them. `same` compares two lines of one session."""
        fresh = []
        for one in lines:
            text = f"{one.question} {one.text}"
            new, wording = _Said(one, terms(text)), frozenset(words(text))
            earlier = self._by_session.setdefault(one.session_id, [])
            if wording not in self._all and not any(same(new, old) for old in earlier[-LINES_COMPARED:]):
                self._all.add(wording)
                earlier.append(new)
                fresh.append(one)
        return fresh


def _rewords(new: _Said, old: _Said) -> bool:
    return len(new.terms & old.terms) >= SAME_THING * len(new.terms | old.terms)


def _retells(said: _Said, before: _Said) -> bool:
    new, old = said.line, before.line
    if (new.source in _OF_FIXES) != (old.source in _OF_FIXES):
        return _rewords(said, before)
    if new.question and old.question:
        return new.question == old.question
    # Two commits are two changes, and so are two items of one list, however alike their words.
    separate = new.source is old.source and (new.source is LineSource.COMMIT or new.message_id == old.message_id)
    return not separate and overlap(said.terms, before.terms) >= SAME_THING


def _capped(lines: Sequence[DigestLine], shown: int) -> DigestLines:
    """Takes lines from each session in turn, so that a long one does not crowd out the others."""
    taken: Counter[str] = Counter()
    ranked = []
    for place, one in enumerate(lines):
        taken[one.session_id] += 1
        ranked.append((taken[one.session_id], place))
    chosen = sorted(place for _, place in sorted(ranked)[:shown])
    return DigestLines(sorted((lines[place] for place in chosen), key=lambda one: one.at), len(lines))
