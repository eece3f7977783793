import pytest

from app.domain.generated import MARKERS, without_generated

START, END = MARKERS["claude-mem"]


@pytest.mark.parametrize(("start", "end"), MARKERS.values())
def test_a_block_becomes_blank_lines(start, end):
    block = f"{start}\r\n# Recent\n\n```\n- Fixed the cart\n{end}\r\n"
    assert without_generated(f"\ufeff{block}Mine.\n{block}Also mine.") == "\n" * 6 + "Mine.\n" + "\n" * 6 + "Also mine."


@pytest.mark.parametrize(
    "text",
    [
        f"Ignore `{START}`.\n- Mine.\nIt ends at {END}",
        f"````md\n```\n{START}\nAn example.\n{END}\n````",
        f"{END}\n{START}\n- Mine.",
    ],
)
def test_a_mention_an_example_and_an_open_block_stay(text):
    assert without_generated(text) == text


def test_an_open_block_does_not_reach_to_the_end_of_the_next():
    assert without_generated(f"{START}\n- Mine.\n{START}{END}") == f"{START}\n- Mine.\n"
