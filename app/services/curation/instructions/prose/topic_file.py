"""Rewords the two places outside its body that sum up a memory folder's topic file."""

import json
import re

from app.agents.front_matter import split_front_matter
from app.services.curation.instructions.prose.wording import inert, one_line

_DESCRIPTION = re.compile(r"^description:.*+(?:\n[ \t].*+)*+", re.MULTILINE)
_PLAIN_SCALAR = re.compile(r"[A-Za-z][^:#]*+")


def description_of(text: str) -> str:
    return str(split_front_matter(text)[0].get("description") or "").strip()


def with_description(text: str, words: str) -> str:
    line = words and one_line(words)
    value = line if _PLAIN_SCALAR.fullmatch(line) else json.dumps(line, ensure_ascii=False)
    return _DESCRIPTION.sub(lambda _: f"description: {value}", text, count=1)


def with_hook(index: str, name: str, words: str) -> str:
    """Returns the index with these words after the link to a file, which is all of it that a session starts with."""
    hook = re.compile(rf"(\]\((?:\./)?{re.escape(name)}\) ?[-–—:] ).++")
    return hook.sub(lambda found: found[1] + inert(words), index, count=1)
