"""Rewords the places outside its body that sum up a memory folder's topic file, and finds the reasons in it."""

import json
import re
from collections.abc import Collection

from app.agents.front_matter import split_front_matter
from app.services.curation.instructions.prose.pieces import Piece
from app.services.curation.instructions.prose.wording import inert, one_line

_REASON = re.compile(r"[*_]{0,2}(?:why|how to apply)[*_]{0,2}:", re.IGNORECASE)
_PLAIN_SCALAR = re.compile(r"[A-Za-z][^:#]*+")


def field_of(text: str, name: str) -> str:
    return str(split_front_matter(text)[0].get(name) or "").strip()


def with_fields(text: str, words: str, names: Collection[str]) -> str:
    line = words and one_line(words)
    value = line if _PLAIN_SCALAR.fullmatch(line) else json.dumps(line, ensure_ascii=False)
    field = re.compile(rf"^({'|'.join(names)}):.*+(?:\n[ \t].*+)*+", re.MULTILINE)
    return field.sub(lambda found: f"{found[1]}: {value}", text, count=len(names))


def title_in(index: str, name: str) -> str:
    found = _entry(name).search(index)
    return found["title"] if found else ""


def with_entry(index: str, name: str, words: str, *, as_title: bool) -> str:
    """Returns the index with these words for a file, which are all of it that a session starts with."""

    def reworded(found: re.Match[str]) -> str:
        if as_title:
            return f"[{re.sub(r'[][]', '', inert(words))}]{found['link']}"
        return f"[{found['title']}]{found['link']}{found['dash']}{inert(words)}" if found["dash"] else found[0]

    return _entry(name).sub(reworded, index, count=1)


def reasons(pieces: list[Piece]) -> list[Piece]:
    """Returns the pieces under "Why:" and "How to apply:", which stand and fall with the file's rule."""
    labelled = {piece.run.lines for piece in pieces if _REASON.match(piece.text) and not piece.start}
    return [piece for piece in pieces if piece.run.lines in labelled or any(map(_REASON.match, piece.run.leads))]


def _entry(name: str) -> re.Pattern[str]:
    link = rf"\((?:\./)?{re.escape(name)}\)"
    return re.compile(rf"\[(?P<title>[^\[\]\n]*+)\](?P<link>{link})(?:(?P<dash> ?[-–—:] ).++)?")
