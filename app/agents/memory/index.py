"""Adds to MEMORY.md: a line for a topic file, and the key insights."""

import re
from collections.abc import Sequence
from itertools import chain, count
from pathlib import PurePosixPath

from app.agents.claude.loaded import unloaded_lines
from app.agents.front_matter import split_front_matter
from app.agents.markdown_blocks import spoken
from app.agents.memory import entries, links, own_lines
from app.domain.generated import generated_blocks
from app.domain.memory import INDEX_FILE, Texts

LINKS_HEADING = "## More topic files"
SUMMARY_CHARACTERS = 150
_OPENING = re.compile(r"\A(?:---[ \t]*\n(?s:.*?)\n---[ \t]*\n)?\n*(?:# .*\n+|.+\n=+\n+)?")


def free_name(texts: Texts, wanted: str) -> str:
    """Returns `wanted`, with a number added if a file already has that name."""
    taken = {name.casefold() for name in texts}
    names = chain([wanted], (f"{wanted.removesuffix('.md')}-{number}.md" for number in count(2)))
    return next(name for name in names if name.casefold() not in taken)


def listed(texts: Texts, name: str) -> Texts:
    """Adds a line for a file to the index: beside those whose names begin as its own does, or else at the end."""
    front, body = split_front_matter(texts[name])
    heading = re.search(r"^#+ +(.+)", spoken(body), re.MULTILINE)
    title = " ".join(str(front.get("name") or (heading[1] if heading else PurePosixPath(name).stem)).split())
    summary = " ".join(str(front.get("description") or "").split())
    entry = f"- {links.link_to(name, title)}{summary and f' — {_shortened(summary)}'}"
    lines = texts.get(INDEX_FILE, "# Memory index").rstrip("\n").split("\n")
    prefix = name.partition("_")[0] + "_"
    written = {
        link.written for link in links.links_in({INDEX_FILE: "\n".join(lines)}) if link.target.startswith(prefix)
    }
    # Another tool writes its block anew, and a line in there would be lost.
    ours = own_lines.places(lines).union(*generated_blocks("\n".join(lines)))
    related = [
        place
        for place, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True))
        if place not in ours
        and not following.startswith((" ", "\t"))
        and any(link in written and line.startswith(f"- {link}") for link in links.written_in(line))
    ]
    if related:
        lines.insert(related[-1] + 1, entry)
    elif links.is_index_line(lines[-1]) and lines[-1].startswith("- "):
        lines.append(entry)
    else:
        under_a_heading = any(line.startswith("## ") for place, line in enumerate(lines) if place not in ours)
        lines += ["", LINKS_HEADING, "", entry] if under_a_heading else ["", entry]
    return {**texts, INDEX_FILE: "\n".join(lines).lstrip("\n") + "\n"}


def _shortened(summary: str) -> str:
    """Cuts a long summary between two words, and never within struck-out ones, which would then read as live."""
    if len(summary) <= SUMMARY_CHARACTERS:
        return summary
    kept = summary[:SUMMARY_CHARACTERS].rpartition(" ")[0] or summary[: SUMMARY_CHARACTERS - 1]
    return (kept.rpartition("~~")[0].rstrip() if kept.count("~~") % 2 else kept) + "…"


def insights_in(texts: Texts) -> list[str]:
    return [line[2:] for line in own_lines.only(texts.get(INDEX_FILE, "")) if line.startswith("- ")]


def insights_are_current(texts: Texts) -> bool:
    return own_lines.stamp_of(texts.get(INDEX_FILE, "")) == entries.stamp(texts)


def without_insights(texts: Texts) -> Texts:
    return {**texts, INDEX_FILE: own_lines.removed(texts[INDEX_FILE])} if INDEX_FILE in texts else texts


def with_insights(texts: Texts, insights: Sequence[str], stamp: str) -> Texts:
    """Adds insights to the top of the index, as many as fit without pushing an entry past the load limit."""
    index = texts.get(INDEX_FILE, "")
    opening = _OPENING.match(index)
    head, rest = index[: opening.end() if opening else 0], index[opening.end() if opening else 0 :]
    bullets = [f"- {insight}" for insight in insights if f"- {insight}" not in index]
    # Without a heading of their own, the entries would read as more insights.
    closing = [""] if rest.startswith("#") else ["", "## Entries", ""]
    heading = "## Key insights from Dormouse" if re.search(r"(?im)^#+ key insights", index) else "## Key insights"
    for number in range(len(bullets), 0, -1):
        block = own_lines.marked([heading, "", *bullets[:number], *closing], stamp)
        candidate = head + "\n".join(block) + "\n" + rest
        # Comments are counted too, since not every client is known to drop them.
        if rest and not unloaded_lines(candidate.replace("<!--", "<---")):
            return {**texts, INDEX_FILE: candidate}
    return texts
