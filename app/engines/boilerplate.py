"""Tells a habit from a template. A person repeats a sentence; a workflow repeats the sentences round it too."""

from collections.abc import Iterable

from app.engines.text import sentences

MIN_SENTENCE_WORDS = 3
# This many words, besides the quote's own, are not typed twice alike by chance.
TEMPLATE_WORDS = 12


def is_boilerplate(quote: str, prompt: str, others: Iterable[str]) -> bool:
    """Says whether a quote is part of a longer text that one of the `others`, which also hold it, has word for word."""
    rest = {sentence for line in prompt.replace(quote, "\n").splitlines() for sentence in sentences(line)}
    lengths = {sentence: length for sentence in rest if (length := len(sentence.split())) >= MIN_SENTENCE_WORDS}
    return any(sum(lengths[one] for one in lengths if one in other) >= TEMPLATE_WORDS for other in others)
