"""Summarises a session in two or three sentences, made of its own words."""

from collections.abc import Sequence

from app.engines.clauses import without_opener
from app.engines.text import content_words, opening_sentences, shorten

MIN_TOPIC_WORDS = 3


def summarise(title: str, prompts: Sequence[str], closing: str) -> str:
    """Returns a session's title, what was asked and how it ended."""
    asked, ending = what_was_asked(prompts), opening_sentences(closing)
    parts = [
        f"{title.rstrip('.')}." if title else "",
        f"Asked: “{asked}”" if asked else "",
        f"Ended on: “{shorten(ending, 200)}”" if ending else "",
    ]
    return " ".join(filter(None, parts))


def what_was_asked(prompts: Sequence[str]) -> str:
    """Returns, in a line, what a session set out to do.

    Neither the first prompt nor the last is reliably the goal ("hello", "yes"), so it takes the first with a topic.
    """
    topical = (prompt for prompt in prompts if len(set(content_words(prompt))) >= MIN_TOPIC_WORDS)
    return shorten(without_opener(next(topical, prompts[0] if prompts else "")), 160)
