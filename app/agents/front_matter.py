"""Reads the YAML at the top of a Markdown file, which is often not quite YAML."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import yaml

from app.agents.reader import YEARS

# PyYAML takes seconds over a megabyte.
MAX_YAML_CHARACTERS = 20_000
MAX_DEPTH = 20

_FRONT_MATTER = re.compile(r"\A\s*+---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_FIELD = re.compile(r"^(\w+):[ \t]*(.+)$", re.MULTILINE)


class _TextLoader(yaml.BaseLoader):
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
        # JSON spells an emoji as two escapes, which YAML leaves as two halves that cannot be stored.
        return str(super().construct_scalar(node)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def split_front_matter(source: str) -> tuple[dict[str, Any], str]:
    """Returns a file's front matter, and its body with blank lines in the front matter's place."""
    match = _FRONT_MATTER.match(source)
    if not match or not isinstance(front := fields_of(match[1]), dict):
        return {}, source
    # Blank lines stand in for the front matter, so that line numbers stay true.
    return front, "\n" * match[0].count("\n") + source[match.end() :]


def modified_at(front: dict[str, Any]) -> datetime | None:
    """Returns when a note says that it was last changed, if it gives a time that can be so."""
    nested = front.get("metadata")
    stamp = (nested if isinstance(nested, dict) else {}).get("modified") or front.get("modified")
    try:
        at = datetime.fromisoformat(str(stamp)).astimezone(UTC)
    except (ValueError, OverflowError, OSError):
        return None
    return at if at.year in YEARS else None


def fields_of(text: str) -> object:
    """Parses YAML as text, lists and mappings. What is not YAML is taken line by line."""
    if len(text) <= MAX_YAML_CHARACTERS:
        with suppress(yaml.YAMLError, ValueError, OverflowError):
            return yaml.load(text, _TextLoader)
    # Claude often writes a description with an unquoted colon, which is not YAML.
    return dict(_FIELD.findall(text))
