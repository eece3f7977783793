"""Decides whether two texts show the same error.

Numbers, hashes and folders may differ. What the message names may not: "No module named 'a'" is not "No module named
'b'".
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice, pairwise

from app.domain.error_lines import (
    is_error,
    is_marked_error,
    lines_of,
    may_hold_error,
    pasted_error,
    pasted_output,
    without_commands,
)
from app.domain.turns import PERSON_KINDS, Turn, TurnKind
from app.engines.text import STOP_WORDS

MAX_CHARACTERS = 30_000
MAX_ERROR_LINES = 24
MAX_LINES_TRIED = 50
MAX_TOKENS = 60
MAX_SEARCH_WORDS = 24
# With no line that reads as an error, a program's last words have to stand for it.
LAST_LINES = 2
# It takes this many words of its own for a message to be the same error in another file.
TELLING_WORDS = 3
# One ordinary word in this many may differ.
WORDS_TO_A_SLIP = 12
NUMBER, HASH = "#", "#hash"

# Words that errors of every kind are made of.
_COMMON = STOP_WORDS | frozenset(
    """# e err error errors fatal panic warn warning exception fail failed failure unable found find file files
    directory command code exit status line invalid unknown unexpected expected missing permission denied operation
    timed timeout connection refused true false none null nil undefined string number int object value type got want
    assert assertionerror typeerror valueerror runtimeerror runtime test tests npm git open read run equal exist exists
    received actual conflict content merge segmentation fault core dumped""".split()  # noqa: SIM905
)
# These follow an error of any cause.
_SUMMARY = re.compile(
    r"\bexit(?:ed)?(?: with)?(?: exit| non-zero)?(?: code| status)?:? \d|\btask failed|\bELIFECYCLE|\bcommand failed"
    r"|^make(?:\[\d\])?: \*\*\* \[|failed to push some refs|automatic merge failed|^traceback |complete log of this run"
    r"|\b\d{1,6} (?:failed|errors?|warnings?|problems?)\b|^\W{0,80}(?:fail|failed|failures|errors?)\W{0,80}$"
    r"|^fail\s++\S++\s++(?:[\d.]{1,12}s|\[\w{1,9} failed\])$|\b(?:build|compilation) failed\W{0,3}$|failed to compile"
    r"|could not compile|^npm (?:error|err!) (?:code|errno|path|syscall|command|location|workspace)\b|^(?:hint|usage):"
    r"|^at \S|^file \"|^\d{1,6} {1,4}[|│]|^(?:raise|throw|return|if|except|catch|assert) |\d passed\b|(?-i:PASSED)"
    r"|^\S{1,200}:\d{1,6}: in \S|\.go:1: : # |^event: error|could not read from remote repository",
    re.IGNORECASE,
)
# A test fails for one reason today and another tomorrow, so its name counts only where there is no message.
_VERDICT = re.compile(r"--- FAIL:|FAIL(?:ED)?\s|[✗✘✖×] |\S{1,300} FAILED\b")
_PREFIX = re.compile(r"^(?:(?:/\w{1,9}){0,3}/?(?:ba|z|da)?sh|\(eval\)): ?(?:line )?(?:\d{1,5}: )?")
_TOKEN = re.compile(r"(?<![\w-])--?[A-Za-z][\w-]*+|(?:\*\.)?[\w@~][\w@~./\\+-]*+(?:(?<=[A-Za-z])'[a-z]{1,2}\b)?")
_QUOTED = re.compile(r"(?<!\w)['\"`“‘]([^\s'\"`”’]{1,200})['\"`”’]")
_HASH = re.compile(r"(?=[a-f-]*+\d)(?=[\d-]*+[a-f])[\da-f-]{7,}|0x[\da-f]++")
_DIGITS = re.compile(r"(?<![a-z\d])(?:v?\d++(?:[.hm]\d++)*+[a-z]{0,2}(?![a-z])|(?=[a-f]{0,39}\d)[\da-f]{7,40}\b)")
_CODE = re.compile(r"[a-z]{1,4}\d{3,5}")
_STATUS = re.compile(r"\b(?:http|status|code|error|api)\W{1,3}([45]\d\d)\b", re.IGNORECASE)
_FILE = re.compile(
    r"\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|c|h|cc|cpp|cs|php|sh|md|txt|jsonl?|ya?ml|toml|lock|css|html|sql|log)$"
)
_MISSING_PROGRAM = re.compile(r"\b\w{1,30}(?=: (?:command )?not found)|(?<=command not found: )\w{1,30}")
_PIECE = re.compile(r"[^\W_]{2,}")
_IDENTIFIER = re.compile(r"[a-z][A-Z]|\w[_.]\w|^-")
_MODULE = re.compile(r"\b(?:module|package|import|resolve)\b(?![.-]\w)", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """One line of output, as the tokens that would be the same another day."""

    text: str
    tokens: tuple[str, ...]
    # Identifiers, flags and whatever is quoted.
    names: frozenset[str]
    # Where it happened: the last part of each path, and the function after "in".
    places: frozenset[str]
    # Such as TS2339, or an HTTP status.
    codes: frozenset[str]

    @cached_property
    def is_marked(self) -> bool:
        return is_marked_error(self.text)

    @cached_property
    def own_words(self) -> frozenset[str]:
        # A program may be called "go" or "make".
        return frozenset(self.tokens) - (_COMMON - set(_MISSING_PROGRAM.findall(self.text)))

    @cached_property
    def wording(self) -> tuple[str, ...]:
        """Returns what it says, wherever it happened."""
        return tuple(token for token in self.tokens if token not in self.places)


@dataclass(frozen=True, slots=True)
class Error:
    """The lines that say what went wrong, and the names of any tests that failed."""

    messages: tuple[Line, ...] = ()
    verdicts: tuple[Line, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.messages or self.verdicts)

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.messages + self.verdicts

    @property
    def words(self) -> frozenset[str]:
        return frozenset(word for line in self.lines for word in line.own_words)

    @property
    def headline(self) -> str:
        """Returns the line that says the most."""
        return max(self.messages or self.verdicts, key=lambda line: (line.is_marked, min(len(line.own_words), 4))).text

    @property
    def search_words(self) -> list[str]:
        """Returns words of which any other sighting of the error holds some."""
        tokens = (token for line in self.lines for token in line.tokens if token != HASH and token not in STOP_WORDS)
        pieces = (piece for token in tokens for piece in _PIECE.findall(token))
        return sorted(dict.fromkeys(pieces), key=_COMMON.__contains__)[:MAX_SEARCH_WORDS]


def in_output(output: str) -> Error:
    """Returns the error in a text that is known to be one, such as a failed command's output."""
    text = _ends(output)
    if found := _error(line for line in lines_of(text) if may_hold_error(line) and is_error(line)):
        return found
    last = (line for line in reversed(lines_of(without_commands(text))) if not _SUMMARY.search(line))
    return _error(reversed([*islice(last, LAST_LINES)]))


def in_prompt(prompt: str) -> Error:
    """Returns the error that was pasted into a prompt. For most prompts it is empty."""
    text = _ends(prompt)
    if not may_hold_error(text):
        return Error()
    return _error(map(pasted_error, filter(may_hold_error, lines_of(text)))) or in_output(pasted_output(text))


def in_turn(turn: Turn) -> Error:
    if turn.kind in PERSON_KINDS:
        return in_prompt(turn.text)
    if turn.kind not in (TurnKind.COMMAND, TurnKind.FAILED_COMMAND):
        return Error()
    # Older clients give the reason for a refusal as a failure, with no exit code.
    did_run = turn.context.startswith("Exit code") or any(map(is_error, lines_of(turn.context)))
    return in_output(turn.context) if did_run else Error()


def shown_by(turn: Turn, error: Error) -> Error:
    """Returns what a turn shows of an error. It is empty unless that is the same error.

    What a person pasted need not read as an error: it is enough that it has all of the known one, word for word.
    """
    if (same := in_common(error, in_turn(turn))) or turn.kind not in PERSON_KINDS:
        return same
    pieces, wordings = set(error.search_words), {line.wording for line in error.lines}
    likely = (line for line in lines_of(_ends(turn.text)) if not pieces.isdisjoint(_PIECE.findall(line.lower())))
    repeated = _error(line for line in islice(likely, MAX_LINES_TRIED) if _line(line).wording in wordings)
    return in_common(error, repeated) if wordings == {line.wording for line in repeated.lines} else Error()


def in_common(new: Error, old: Error) -> Error:
    """Returns the part of the old error that the new one repeats. It is empty unless that makes them the same error."""
    by_message = bool(new.messages and old.messages)
    now, then = (new.messages, old.messages) if by_message else (new.verdicts, old.verdicts)
    pairs = [(one, other) for one in now for other in then if _same_line(one, other)]
    again, before = (list(dict.fromkeys(pair[side] for pair in pairs)) for side in (0, 1))
    same_test = any(one.tokens == other.tokens for one in new.verdicts for other in old.verdicts)
    if not (any(_is_particular(*pair) for pair in pairs) or (pairs and same_test)):
        return Error()
    # A tool may print the same warning with every failure, beside errors that differ.
    if all(any(line.is_marked for line in lines) for lines in (now, then)) and not any(one.is_marked for one in before):
        return Error()
    of_new, of_old = _size(again) / _size(now), _size(before) / _size(then)
    if of_new < 1 / 2 and (of_old < 2 / 3 or of_new < 1 / 5):
        return Error()
    return Error(tuple(before), old.verdicts) if by_message else Error((), tuple(before))


def _ends(text: str) -> str:
    half = MAX_CHARACTERS // 2
    return text if len(text) <= MAX_CHARACTERS else f"{text[:half]}\n{text[-half:]}"


def _error(texts: Iterable[str]) -> Error:
    lines: dict[tuple[str, ...], Line] = {}
    for text in dict.fromkeys(texts):
        if not _SUMMARY.search(text) and (line := _line(text)).tokens:
            lines.setdefault(line.tokens, line)
        if len(lines) == MAX_ERROR_LINES:
            break
    verdicts = tuple(line for line in lines.values() if _VERDICT.match(line.text))
    return Error(tuple(line for line in lines.values() if line not in verdicts), verdicts)


def _line(text: str) -> Line:
    quoted, statuses = set(_QUOTED.findall(text)), set(_STATUS.findall(text))
    # There a path is the subject of the error, and not where it happened.
    names_module = _MODULE.search(text)
    tokens: list[str] = []
    names, places = set(), set()
    for before, found in pairwise(["", *_TOKEN.findall(_PREFIX.sub("", text))[:MAX_TOKENS]]):
        word = found.rstrip("./\\-")
        is_path = any(sign in found for sign in "/\\*") or before in ("http", "https") or bool(_FILE.search(word))
        token = word if word in statuses else _steady(re.split(r"[/\\]", word)[-1].lower())
        is_function = before == "in" and word not in quoted and _IDENTIFIER.search(word)
        if is_function or (is_path and not (names_module and word in quoted)):
            places.add(token)
        elif is_path or word in quoted or _IDENTIFIER.search(word):
            names.add(token)
        if token != NUMBER:
            tokens.append(token)
    codes = frozenset(statuses | set(filter(_CODE.fullmatch, tokens)))
    return Line(text, tuple(tokens), frozenset(names - {NUMBER, HASH}), frozenset(places - {NUMBER}), codes)


def _steady(word: str) -> str:
    """Returns a word without what changes from one run to the next."""
    if _HASH.fullmatch(word):
        return HASH
    plain = _DIGITS.sub(NUMBER, word)
    return plain if any(map(str.isalpha, plain)) and not re.match(r"#-#-\d\dt", plain) else NUMBER


def _same_line(one: Line, other: Line) -> bool:
    """Says whether two lines differ only in a lead-in, a tail that one of them lacks, or where it happened."""
    shared = set(one.tokens) & set(other.tokens)
    shorter = min(len(set(one.tokens)), len(set(other.tokens)))
    if 2 * len(shared) <= shorter:
        return False
    places, fixed = one.places | other.places, one.names | other.names | one.codes | other.codes
    steps = SequenceMatcher(None, one.tokens, other.tokens, autojunk=False).get_opcodes()
    slips = 0
    for place, (step, start, end, other_start, other_end) in enumerate(steps):
        left, right = one.tokens[start:end], other.tokens[other_start:other_end]
        at_an_end = place in (0, len(steps) - 1)
        if step == "equal" or (at_an_end and step != "replace"):
            continue
        moved = not places.isdisjoint(left) and not places.isdisjoint(right)
        left, right = (tuple(token for token in side if token not in places) for side in (left, right))
        if at_an_end and moved and not (left and right):
            continue
        if not fixed.isdisjoint((*left, *right)):
            return False
        slips += max(len(left), len(right))
    return slips * WORDS_TO_A_SLIP <= len(shared)


def _is_particular(one: Line, other: Line) -> bool:
    """Says whether what two lines share could not belong to just any error."""
    shared, own = set(one.tokens) & set(other.tokens), one.own_words & other.own_words
    telling = own - one.places - one.codes
    if len(telling) >= TELLING_WORDS or (not telling.isdisjoint(one.names) and len(shared) >= 2):
        return True
    # A message of few words has to be about the same file, and must not be just the opening of the other.
    if (one.places - shared and other.places - shared) or 2 * len(own) < max(len(one.own_words), len(other.own_words)):
        return False
    return bool(own) and len(shared) >= (2 if own & one.places else 3)


def _size(lines: Sequence[Line]) -> int:
    return sum(1 + min(len(line.own_words), 6) for line in lines)
