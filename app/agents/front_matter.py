"""Reads the YAML at the top of a Markdown file, which is often not quite YAML.

Each field is read by itself, so that one that is no YAML costs no other.
"""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from itertools import pairwise
from textwrap import dedent
from typing import Any

import yaml

from app.agents.reader import YEARS

# PyYAML takes seconds over a megabyte.
MAX_YAML_CHARACTERS = 20_000
MAX_DEPTH = 20
# These hold a person's words, in which a hash starts no comment and a bracket no list.
PROSE_FIELDS = ("name", "description")

_FRONT_MATTER = re.compile(r"\A\ufeff?\s*+---[ \t\r]*+\n(.*?)^---[ \t\r]*+(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_KEY = re.compile(r"""(["']?)(\w[\w.-]*+)\1[ \t]*+:(?!//)""")
_SENTENCE = re.compile(r"(?:[ \t]++\w++){3}")
_BLOCK_HEADER = re.compile(r"[|>][+\-\d]{0,2}")
# Only the escapes that a program would write. In "C:\new" a person meant the backslash.
_DOUBLE_QUOTED = re.compile(r'"(?:[^"\\]|\\["\\]|\\u[0-9a-fA-F]{4})*+"')
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+\\?"|'(?:[^']|'')*+'""")
_LIST_ITEM = re.compile(r"""(?:"[^"]*+"|'[^']*+'|\{[^{}]*+\}|[^,])++""")
_COMMENT = re.compile(r"(?:^|[ \t])#(?:[ \t].*)?$", re.MULTILINE)


class TextLoader(yaml.BaseLoader):
    """Loads strings, lists and mappings, and never more of them than the text spells out."""

    _depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self._depth += 1
        if self._depth > MAX_DEPTH or self.check_event(yaml.AliasEvent):
            raise yaml.YAMLError
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def construct_scalar(self, node: Any) -> str:
        return _storable(str(super().construct_scalar(node)))


def split_front_matter(source: str) -> tuple[dict[str, Any], str]:
    """Returns a file's front matter, and its body with blank lines in the front matter's place.

    Front matter that is never closed is none, and nor is prose between two rules.
    """
    match = _FRONT_MATTER.match(source)
    if not match or not _holds_fields(match[1]):
        return {}, source
    # Blank lines stand in for the front matter, so that line numbers stay true.
    return fields_of(match[1]), "\n" * match[0].count("\n") + source[match.end() :]


def modified_at(front: dict[str, Any]) -> datetime | None:
    """Returns when a note says that it was last changed, if it gives a time that can be so."""
    nested = front.get("metadata")
    stamp = (nested if isinstance(nested, dict) else {}).get("modified") or front.get("modified")
    try:
        at = datetime.fromisoformat(str(stamp)).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None
    return at if at.year in YEARS else None


def fields_of(text: str, depth: int = 0) -> dict[str, Any]:
    """Parses fields as text, lists and mappings. A name, a description or a sentence is text, as it is written."""
    fields: dict[str, Any] = {}
    prose: dict[str, list[str]] = {}
    for key, written in _entries(text):
        if key.lower() in PROSE_FIELDS:
            prose.setdefault(key.lower(), []).append(_prose(written))
        elif _SENTENCE.match(written):
            prose.setdefault(key, []).append(_prose(written))
        else:
            fields[key] = _value(written, depth) if len(text) <= MAX_YAML_CHARACTERS else _plain_value(written)
    return fields | {key: " ".join(dict.fromkeys(filter(None, said))) for key, said in prose.items()}


def _holds_fields(text: str) -> bool:
    """Says whether what stands between two rules is fields, and not the start of the document."""
    lines = [line.rstrip() for line in dedent(text).split("\n") if not line.startswith("#")]
    if not (first := next(filter(None, lines), "")):
        return not text.strip()
    keys = [key[2] for key in map(_KEY.match, lines) if key]
    after_a_gap = (line for above, line in pairwise(lines) if line[:1].strip() and not above)
    # "IMPORTANT: …" is a sentence.
    is_named = any(key[0].islower() or key.lower() in PROSE_FIELDS for key in keys)
    return is_named and all(map(_KEY.match, [first, *after_a_gap]))


def _entries(text: str) -> list[tuple[str, str]]:
    """Returns each key with all that is written from its colon to the next key."""
    found: list[tuple[str, list[str]]] = []
    for line in dedent(text.replace("\r\n", "\n")).split("\n"):
        if key := _KEY.match(line):
            found.append((key[2], [line[key.end() :]]))
        elif found and not _COMMENT.match(line):
            found[-1][1].append(line)
    return [(key, "\n".join(lines)) for key, lines in found]


def _prose(written: str) -> str:
    first, *rest = (line.strip() for line in written.split("\n"))
    if _BLOCK_HEADER.fullmatch(first):
        return ("\n" if first[0] == "|" else " ").join(filter(None, rest))
    return _unquoted(" ".join(filter(None, [first, *rest])))


def _unquoted(text: str) -> str:
    if _DOUBLE_QUOTED.fullmatch(text):
        return _storable(json.loads(text, strict=False))
    if _QUOTED.fullmatch(text):
        return text[1:-1].replace("''", "'") if text[0] == "'" else text[1:-1].replace('\\"', '"')
    return text


def _value(written: str, depth: int) -> object:
    first, _, below = written.partition("\n")
    if not _COMMENT.sub("", first).strip() and _KEY.match(below.lstrip()) and depth < MAX_DEPTH:
        return fields_of(below, depth + 1)
    # To YAML, a pattern such as !dist/** is a tag with no text.
    if not re.search(r"(?:^|[-,\[])[ \t]*+[!&]", written):
        with suppress(yaml.YAMLError, ValueError, OverflowError):
            return yaml.load(f"key: {written}", TextLoader)["key"]
    return _plain_value(written)


def _plain_value(written: str) -> str | list[str]:
    """Reads what YAML cannot, such as a pattern that starts with a star, alone or in a list."""
    lines = [line.strip() for line in _COMMENT.sub("", written).split("\n") if line.strip()]
    if lines and all(line.startswith(("- ", "-\t")) for line in lines):
        return [_unquoted(line[1:].strip()) for line in lines]
    text = " ".join(lines)
    if text.startswith("[") and text.endswith("]"):
        return [_unquoted(item.strip()) for item in _LIST_ITEM.findall(text[1:-1]) if item.strip()]
    return _unquoted(text)


def _storable(text: str) -> str:
    # JSON spells an emoji as two escapes, which YAML leaves as two halves that cannot be stored.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
