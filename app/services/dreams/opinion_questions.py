"""Asks the language model the two questions about conflicts between facts."""

from collections.abc import Sequence

from pydantic import BaseModel

from app.engines.redaction import redact
from app.engines.text import shorten
from app.services.llm.language_model import LanguageModel

MAX_SUSPECTS = 10
REASON_CHARACTERS = 300

_CONFLICT = """\
Two notes conflict if nobody could follow both, or both cannot be true at once. That includes conflicts that take a \
step of reasoning, as when one forbids outbound connections and the other has errors sent to a hosted service. Notes \
about different things, places or occasions do not conflict, nor does a rule with its stated exception."""
_PAIRS = f"""\
Each numbered pair holds two notes from the memory of one software project. {_CONFLICT}
For every pair give its number, a reason of one sentence that a person can check, and whether they conflict. When in \
doubt, they do not."""
_LIST = f"""\
These numbered notes are from the memory of one software project. {_CONFLICT}
List the pairs that conflict and include at least one new note. Usually there is none; give {MAX_SUSPECTS} at most."""


class Opinion(BaseModel):
    pair: int
    reason: str
    conflict: bool


class Opinions(BaseModel):
    opinions: list[Opinion]


class Suspect(BaseModel):
    first: int
    second: int


class Suspects(BaseModel):
    conflicts: list[Suspect]


def opinions_on(model: LanguageModel, project_id: int, pairs: Sequence[tuple[str, str]]) -> dict[int, tuple[bool, str]]:
    """Asks whether each pair conflicts. Returns the answer and its reason, by place, for each that was answered."""
    text = "\n\n".join(f"Pair {place}\n- {first}\n- {second}" for place, (first, second) in enumerate(pairs, 1))
    return {
        one.pair - 1: (one.conflict, shorten(redact(one.reason), REASON_CHARACTERS))
        for one in model.ask(project_id, "second opinion", _PAIRS, text, Opinions).opinions
        if 1 <= one.pair <= len(pairs) and one.reason.strip()
    }


def suspects_among(
    model: LanguageModel, project_id: int, new: Sequence[str], older: Sequence[str]
) -> list[tuple[int, int]]:
    """Asks which notes conflict with a new one. Returns pairs of places in `new` followed by `older`."""
    notes = [*(f"(new) {note}" for note in new), *older]
    text = "\n".join(f"{place}. {note}" for place, note in enumerate(notes, 1))
    named = (
        sorted((one.first, one.second))
        for one in model.ask(project_id, "hidden constraints", _LIST, text, Suspects).conflicts
    )
    return [(low - 1, high - 1) for low, high in named if 1 <= low <= len(new) and low < high <= len(notes)][
        :MAX_SUSPECTS
    ]
