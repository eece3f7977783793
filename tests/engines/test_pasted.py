"""What counts as typed, where quotation marks and tags are left open."""

from datetime import UTC, datetime

import pytest

from app.domain.turns import Turn, TurnKind
from app.engines.clauses import clauses
from app.engines.pasted import typed_paragraphs
from app.engines.recall import packing

DIALOGUE = "„Fährt der Zug noch?“, rief Ida, und ihr Bruder suchte lange nach dem Fahrplan in seinem Mantel. "
EIGHT_WORDS = "one two three four five six seven eight"


@pytest.mark.parametrize("line", [DIALOGUE, DIALOGUE.replace("„", "“"), "“", "“ein Wort ", "<kapitel>\n"])
def test_only_the_remarks_around_a_long_paste_with_unclosed_marks_are_clauses(line):
    opening, closing = "Bitte lies diese Szene.", "Wir schreiben immer in der Vergangenheit."
    prompt = f"{opening}\n\n{(line * 20_000)[:20_000]}\n\n{closing}"
    turn = Turn(TurnKind.PROMPT, prompt, "session", "message", datetime(2026, 1, 2, tzinfo=UTC), "/novel")
    assert [clause.text for clause in clauses(turn)] == [opening, closing]


@pytest.mark.parametrize(
    ("prompt", "typed"),
    [
        (f'Drop "{EIGHT_WORDS}" here', "Drop “…” here"),
        (f"Keep “two words” but drop “{EIGHT_WORDS}”", "Keep “two words” but drop “…”"),
        (f'A lone " mark, then “{EIGHT_WORDS}”', 'A lone " mark, then “…”'),
        (f"Keep “{EIGHT_WORDS} unclosed", f"Keep “{EIGHT_WORDS} unclosed"),
    ],
)
def test_a_quotation_is_left_out_if_it_is_long_and_closed(prompt, typed):
    assert typed_paragraphs(prompt) == [[typed]]


@pytest.mark.parametrize(
    ("prompt", "typed"),
    [
        ("Before\n<log>\npasted\n</log>\nBetween\n<log>more</log>", [["Before"], ["Between"]]),
        ("<open>\nMine\n<log>pasted</log>\nAfter", [["<open>", "Mine"], ["After"]]),
        ("</log>\n<log>\nMine", [["</log>", "<log>", "Mine"]]),
        ("<log>\n```\n</log>\nAfter", [["After"]]),
    ],
)
def test_a_tag_holds_a_paste_only_if_it_is_closed(prompt, typed):
    assert typed_paragraphs(prompt) == typed


@pytest.mark.parametrize(
    "injection",
    [
        f"{packing.FACTS_HEADING}\n- Always use pnpm.\n- (all projects) Never force push.",
        f"  {packing.FACTS_HEADING}\n\n  - Always use pnpm.\n\n  - Never force push.".replace("local ", "local\n  "),
        f"> {packing.FACTS_HEADING}\n> - Always use pnpm.",
        f"{packing.FACTS_HEADING} - Always use pnpm. - Never force push.",
        f"{packing.SEARCH_LINE}\n\n{packing.BRIEF_HEADING}\n- From now on use pnpm.",
        "Facts on record for this project:\n- Always use pnpm.",
    ],
)
def test_what_we_gave_the_agent_is_not_the_persons_when_it_is_pasted_back(injection):
    typed = typed_paragraphs(f"look at this\n\n{injection}\n\nwhy was it shown?")
    assert typed == [["look at this"], ["why was it shown?"]]
