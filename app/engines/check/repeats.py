"""Finds the lines that an agent is given twice, word for word."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from app.domain.instructions import Fault, FaultKind
from app.engines.check.statements import Statement, statements
from app.engines.redaction import redact
from app.engines.text import shorten

QUOTED_CHARACTERS = 100
MIN_WORDS = 3
MIN_CHARACTERS = 15
# A shorter step, sub-bullet or table row is often repeated on purpose.
SELF_CONTAINED_WORDS = 10
# With more stretches than this in common, one file is largely a copy of the other.
MAX_STRETCHES = 3

_LINK = re.compile(r"!?\[[^\[\]]{0,300}+\]\([^()]{0,500}+\)|https?://\S++|(?<!\S)@\S++|</?\w[^<>]{0,300}+>")
_CODE = re.compile(r"`[^`]*+`")
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]{1,2}+|[^\W\d_][\w'’./-]*+")
_BOILERPLATE = re.compile(
    r"\W{0,10}+(?:this (?:file|document|guide|directory|folder|section)\b|(?:last )?updated\b|see\b|refer to\b"
    r"|for (?:more|details)\b|(?:auto-?)?generated\b|do not edit this\b|copyright\b|spdx-|no recent activity)",
    re.IGNORECASE,
)
# Such as "Language: TypeScript", which each package's file says of its own package.
_LABEL = re.compile(r"[^:]{1,30}+:\s")
_COMMAND = re.compile(r"\b(?:always|never|must|do not|don['’]t|use|prefer|avoid)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Repeat:
    # Its place among the statements of its file that count.
    place: int
    statement: Statement
    original: Statement


def repeats(bodies: Mapping[str, str], earlier: Mapping[str, Collection[str]]) -> list[Fault]:
    """Returns a fault for each stretch of a file that repeats itself or a file that is loaded ahead of it.

    `earlier` gives those files for each, the one to point at first.
    """
    said = {
        path: [(wording(one.text), one) for one in statements(body) if _counts(one)] for path, body in bodies.items()
    }
    first = {path: dict(reversed(found)) for path, found in said.items()}
    faults: list[Fault] = []
    for path, found in said.items():
        others = [other for other in earlier.get(path, ()) if not first[other].keys().isdisjoint(first[path])]
        by_source, in_section = defaultdict(list), dict[tuple[int, str], Statement]()
        for place, (key, one) in enumerate(found):
            source = next((other for other in others if key in first[other]), path)
            original = first[source][key]
            if source == path:
                original = in_section.setdefault((one.parent, key), one)
            if original is not one:
                by_source[source].append(_Repeat(place, one, original))
        faults += [fault for source, same in by_source.items() for fault in _faults(path, source, same)]
    return faults


def quoted(text: str) -> str:
    """Returns the start of a line for a message, without any key in it, since a CI log may be public."""
    return f"“{shorten(redact(text), QUOTED_CHARACTERS)}”"


def wording(text: str) -> str:
    """Returns what is equal for two texts that differ only in emphasis, letter case, spacing or a closing stop."""
    return " ".join(text.replace("**", "").replace("`", "").casefold().split()).rstrip(".!;")


def _counts(statement: Statement) -> bool:
    text = statement.text.replace("**", "").strip()
    if len(text) < MIN_CHARACTERS or text.endswith((":", "：")) or _BOILERPLATE.match(text):
        return False
    return _words(text) >= MIN_WORDS


def _words(text: str) -> int:
    return len(_WORD.findall(_CODE.sub(" code ", _LINK.sub(" ", text))))


def _stands_alone(repeat: _Repeat) -> bool:
    one = repeat.statement
    text = one.text.replace("**", "")
    needs_context = one.is_dependent or repeat.original.is_dependent or text.startswith("|")
    is_label = _LABEL.match(text) and not _COMMAND.search(text)
    return not (needs_context or is_label) or _words(text) >= SELF_CONTAINED_WORDS


def _faults(path: str, source: str, same: list[_Repeat]) -> Iterator[Fault]:
    stretches = [[same[0]]]
    for before, repeat in pairwise(same):
        if repeat.place == before.place + 1:
            stretches[-1].append(repeat)
        else:
            stretches.append([repeat])
    stretches = [one for one in stretches if len(one) >= 3 or any(map(_stands_alone, one))]
    if len(stretches) > MAX_STRETCHES:
        stretches = [[repeat for stretch in stretches for repeat in stretch]]
    for head, *rest in stretches:
        there = f"line {head.original.line}" if source == path else f"{source}:{head.original.line}"
        detail = f"{quoted(head.statement.text)} repeats {there}."
        if rest:
            detail += f" From here to line {rest[-1].statement.last_line}, {len(rest) + 1:,} lines are repeats."
        yield Fault(FaultKind.DUPLICATE, path, head.statement.line, detail, other=(source, head.original.line))
