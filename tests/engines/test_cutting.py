from hypothesis import given
from hypothesis import strategies as st

from app.domain.record import MAX_QUOTE_CHARACTERS
from app.engines.record.cutting import MAX_PASSAGE_CHARACTERS, closing_question, cut, widened

PIECES = ["word ", "A sentence ends. ", "\n", "\n\n", "\n## Heading\n", "価格。", "x" * 700, " " * 600, "🙂"]
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES), st.integers(1, 40)), max_size=12).map(
    lambda runs: "".join(piece * min(times, 3000 // len(piece)) for piece, times in runs)
)


def quote(text, start, end):
    return text[slice(*widened(text, start, end))].strip()


@given(TEXTS)
def test_passages_hold_every_word_once_and_a_quote_is_verbatim_round_its_passage(text):
    spans = cut(text)

    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(text.split())
    for start, end in spans:
        shown = quote(text, start, end)
        assert end - start <= MAX_PASSAGE_CHARACTERS
        assert len(shown) <= MAX_QUOTE_CHARACTERS
        assert text[start:end].strip() in shown
        assert shown in text


def test_a_quote_begins_and_ends_with_a_whole_sentence():
    text = " ".join(f"This is sentence number {number}." for number in range(200))

    shown = quote(text, *cut(text)[5])

    assert (shown[:8], shown[-1], len(shown) > 900) == ("This is ", ".", True)


def test_only_a_reply_that_ends_by_asking_has_a_closing_question():
    long = "Here is the plan. " * 40

    assert closing_question(f"{long}\n\nShall I turn the cache off?") == "Shall I turn the cache off?"
    assert closing_question(f"Why? {long}") == closing_question("Run:\n```sh\nls file?\n```") == ""
