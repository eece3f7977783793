"""Says what a heading is about, and whether a rule is about that too."""

import re

from app.engines.text import content_words

_GENERAL_TITLES = "conventions rules guidelines preferences standards principles practices instructions policies"
_GENERAL = frozenset(content_words(_GENERAL_TITLES))
# Words that narrow nothing down.
_PLAIN = _GENERAL | set(
    content_words(
        "general important critical key core common best code coding project repo repository development dev notes"
        " guide guidance workflow working requirements agent agents claude claude.md agents.md ai personal misc"
        " miscellaneous other additional essential quick global user memory mandatory hard"
    )
)
# What stands under the usual headings without having their words.
_TOPICS = {
    "testing": "test pytest jest vitest mock fixture coverage e2e",
    "git commits branches pull requests pr prs version control": "git commit branch push merge rebase squash pr",
    "style formatting naming linting": "tabs indent indentation quotes semicolons format formatter lint naming"
    " camelcase comments docstring imports prettier eslint ruff",
    "dependencies packages manager management tooling tools": "npm pnpm yarn bun pip uv poetry dependency install",
    "database db": "database db sql migration postgres postgresql mysql sqlite",
    "deployment deploy release": "deploy release staging production publish",
    "security": "secrets credentials password",
    "documentation docs": "docs documentation readme changelog",
    "communication responses": "answers replies emojis concise apologise apologize",
}
_IMPLIED = [(set(content_words(titles)), set(content_words(cues))) for titles, cues in _TOPICS.items()]
# In "Comments on issues and PRs" and "Closing issues and PRs", what follows "and" is no subject by itself.
_BINDS = re.compile(r" (?:on|for|in|of|to|with|from) |^\w++(?<=ing) \w++ and ", re.IGNORECASE)
_AND = re.compile(r"[&/,]|\band\b", re.IGNORECASE)


def subjects_of(words: str) -> set[str]:
    """Returns a rule's content words, with those of the usual headings for them."""
    own = set(content_words(words))
    return own.union(*(titles for titles, cues in _IMPLIED if cues & own))


def specifics(heading: str) -> set[str]:
    """Returns the words by which a heading narrows down what stands under it."""
    return set(content_words(heading)) - _PLAIN


def is_about(heading: str, subjects: set[str]) -> bool:
    """Says whether a heading, or one of the things that it lists, names nothing but these subjects."""
    parts = [heading] if _BINDS.search(heading) else _AND.split(heading)
    return any(set() < specifics(part) <= subjects for part in parts)


def is_general(heading: str) -> bool:
    """Says whether any rule can stand under a heading."""
    return not specifics(heading) and not _GENERAL.isdisjoint(content_words(heading))


def with_own_heading(words: str, own: str, there: str) -> str:
    """Puts in front of a rule those of its headings that say something which neither it nor its new place does."""
    said = subjects_of(words) | set(content_words(there))
    needed = [title for title in own.split(" / ") if specifics(title) and not is_about(title, said)]
    return f"{' / '.join(needed)}: {words}" if needed else words
