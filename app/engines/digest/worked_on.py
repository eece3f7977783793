"""Finds the words that say what a session was about."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from app.domain.digest import DigestLine, LineSource
from app.domain.turns import Turn, TurnKind
from app.engines.clauses import statements, without_opener
from app.engines.digest.rounds import Round, edits_the_project, rounds
from app.engines.digest.wording import MAX_LINE, line, plain, prose_lines, stands_alone
from app.engines.monologue.prompts import has_subject, states_goal
from app.engines.monologue.topics import file_name, terms
from app.engines.text import sentences

FILES_NAMED = 3
ROUNDS_TRIED = 4
READ_CHARACTERS = 1000
# A request begins within this many characters, or it follows something pasted.
FIRST_WORDS = 60
# An opening with fewer terms gets its next sentence too.
TELLING = 5

_TYPED = (TurnKind.PROMPT, TurnKind.ARGUMENTS)
_GREETING = re.compile(r"(?:hi|hello|hey|test|ping|good \w{1,9})\W{0,3}$", re.IGNORECASE)
_IMAGE = re.compile(r"\[Image #\d{1,4}\]")
_REPORTS = re.compile(
    r"(?:I(?:['’]ve| have)? )?(?:successfully |now )?(?:added|built|converted|created|implemented|migrated"
    r"|modified|moved"
    r"|refactored|removed|renamed|replaced|rewritten|rewrote|updated) ",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Sitting:
    """The part of a session that fell in one week and one project."""

    turns: Sequence[Turn]
    title: str
    branch: str
    # The session began with these turns, so its title and its first request are about them.
    is_opening: bool

    @cached_property
    def rounds(self) -> list[Round]:
        return rounds(self.turns)


def subject(sitting: Sitting, commits: Sequence[Turn]) -> DigestLine | None:
    """Returns the best words for what was worked on, or None if nothing says."""
    return next(_subjects(sitting, commits), None)


def _subjects(sitting: Sitting, commits: Sequence[Turn]) -> Iterator[DigestLine]:
    """Yields what could stand for a sitting, the most telling first."""
    first = sitting.turns[0]
    typed = [turn for turn in sitting.turns if turn.kind in _TYPED and not _GREETING.match(turn.text)]
    # A fork is given the start of its first prompt for a title.
    titled = stands_alone(sitting.title) and not sitting.title.endswith(("(Fork)", "(Branch)"))
    if titled and sitting.is_opening:
        yield line(LineSource.TITLE, sitting.title, first)
    fruitful = list(islice((one for one in sitting.rounds if one.changed_something), ROUNDS_TRIED))
    opening = _opening(typed[0].text) if typed and sitting.is_opening and first.kind in _TYPED else ""
    if opening and (fruitful or len(terms(opening)) >= 3):
        yield line(LineSource.REQUEST, opening, typed[0])
    if recap := next((turn for turn in sitting.turns if turn.kind is TurnKind.RECAP), None):
        yield from (line(LineSource.RECAP, goal, recap) for goal in sentences(recap.text)[:1] if stands_alone(goal, 3))
    if commits:
        yield line(LineSource.COMMIT, commits[0].text, commits[0])
    for one in fruitful:
        if one.said and states_goal(request := _opening(one.said.text)) and stands_alone(request, 3):
            yield line(LineSource.REQUEST, request, one.said)
        if one.closing and (report := _report(one.closing.text)):
            yield line(LineSource.REPLY, report, one.closing)
    if titled:
        yield line(LineSource.TITLE, sitting.title, first)
    if (fruitful or len(typed) > 1) and len(terms(file_name(sitting.branch))) >= 2:
        yield line(LineSource.BRANCH, sitting.branch, first)
    if edits := [turn for turn in sitting.turns if edits_the_project(turn)]:
        most_edited = Counter(file_name(turn.text) for turn in edits).most_common(FILES_NAMED)
        yield line(LineSource.FILES, ", ".join(name for name, _ in most_edited), edits[0])


def _opening(prompt: str) -> str:
    """Returns the first sentences of a request, if they say what it is about."""
    prompt = _IMAGE.sub("", prompt[:READ_CHARACTERS]).strip()
    typed_lines = list(islice(statements(prompt), 2))
    # A heading such as "brainstorm:" leaves an empty line. Any later line may be pasted.
    said = [plain(sentence) for sentence in next(filter(None, typed_lines), [])]
    text = without_opener(said[0]) if said else ""
    for sentence in said[1:3]:
        if (len(terms(text)) >= TELLING and states_goal(text)) or len(text) + len(sentence) >= MAX_LINE:
            break
        text += f" {sentence}" if text.endswith((".", "?", "!")) else f" … {sentence}"
    is_first = said and said[0][:12] in plain(prompt[:FIRST_WORDS])
    return text if is_first and stands_alone(text) and has_subject(text) else ""


def _report(reply: str) -> str:
    """Returns the sentence in which a reply opens by saying what was made or changed."""
    opening = sentences(plain(next(iter(prose_lines(reply)), "")))[:2]
    return next((one for one in opening if _REPORTS.match(one) and one[-1] != ":" and stands_alone(one, 4)), "")
