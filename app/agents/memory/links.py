"""Finds and rewrites the links between memory files: Markdown links, [[names]], and plain mentions of a file."""

import os
import posixpath
import re
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby
from pathlib import Path
from urllib.parse import quote, unquote

from app.agents.front_matter import split_front_matter
from app.agents.markdown_notes import is_tombstone
from app.agents.memory import own_lines
from app.agents.memory.entries import without_tombstones
from app.domain.memory import INDEX_FILE, Link, Texts

_LINK = re.compile(
    r"""(?P<fence>^[ \t]*(?P<ticks>`{3,12}|~{3,12})(?s:.*?)^[ \t]*(?P=ticks))
    |`(?P<code>[^`\n]+)`
    |\[\[(?P<name>[^\[\]\n|\#]{1,200})(?:[|\#][^\]\n]{0,200})?\]\]
    |\[(?P<label>(?:[^\[\]\n]|\[[^\[\]\n]{0,200}+\]){0,400}+)\]
        \(\ ?<?(?P<path>(?:[^()<>\n\#"]|\([^()\n]{0,80}\)){1,400}?\.md)
        (?:\#[^)\n]{0,400})?>?(?:\ "[^"\n]*")?\)
    |(?<![\w./:-])(?P<bare>[\w./-]{1,200}\.md)\b""",
    re.VERBOSE | re.MULTILINE,
)
_IN_MEMORY = re.compile(r"(?:\./)?memory/|.*/\.claude/projects/[^/]+/memory/")
_PROJECT_FILE = re.compile(r"(?!MEMORY)[A-Z_-]{4,}\.md")
_KIND_PREFIX = re.compile(r"^(?:feedback|project|user|reference)-")


def links_in(texts: Texts) -> list[Link]:
    """Returns the links in all files, but not those in tombstones or in the lines that we wrote."""
    resolve = _resolver(texts)
    found = (
        resolve(name, match)
        for name in without_tombstones(texts)
        for match in _LINK.finditer(own_lines.blanked(texts[name]))
    )
    return list(dict.fromkeys(filter(None, found)))


def orphans(texts: Texts) -> list[str]:
    """Returns the topic files that the index names neither itself nor through a list of links, such as its overflow."""
    by_file = {file: list(own) for file, own in groupby(links_in(texts), lambda link: link.file)}
    reached, trail = {INDEX_FILE}, [INDEX_FILE]
    while trail:
        source = trail.pop()
        listed = {written for line in index_lines(texts, source) for written in written_in(line)}
        lends_reach = source == INDEX_FILE or source.startswith("more-")
        new = {link.target for link in by_file.get(source, ()) if lends_reach or link.written in listed}
        trail += new - reached
        reached |= new
    return [name for name in without_tombstones(texts) if name not in reached]


def dangling(texts: Texts, root: str | None = None) -> list[Link]:
    """Returns the links that lead to a missing file or a tombstone.

    One such as (CONTRIBUTING.md) means the repository's file, and is left out.
    """

    def leads_to_repository(link: Link) -> bool:
        is_there = os.path.lexists(Path(root, link.target)) if root else bool(_PROJECT_FILE.fullmatch(link.target))
        return link.target not in texts and link.written.endswith(")") and is_there

    return [
        link
        for link in links_in(texts)
        if link.is_explicit
        and (link.target not in texts or is_tombstone(texts[link.target]))
        and not leads_to_repository(link)
    ]


def index_lines(texts: Texts, name: str = INDEX_FILE) -> list[str]:
    return list(filter(is_index_line, texts.get(name, "").split("\n")))


def index_summaries(texts: Texts) -> dict[str, str]:
    """Returns what the index says after the link, for each file that has a line of its own there."""
    resolve, found = _resolver(texts), {}
    for line in index_lines(texts):
        named = [(link, match) for match in _LINK.finditer(line) if (link := resolve(INDEX_FILE, match))]
        if len(named) == 1 and (hook := line[named[0][1].end() :].strip(" \t*|:—–-")):
            found[named[0][0].target] = hook
    return found


def is_index_line(line: str) -> bool:
    """Says whether a line is a list item or table row that opens with a link."""
    return bool(re.match(r"(?:[-*+|]|\d+[.)])[ \t*]+\[[^\n]*\]\(", line))


def written_in(line: str) -> list[str]:
    """Returns what may be links in a line, as each is written."""
    return [match[0] for match in _LINK.finditer(line)]


def link_to(name: str, label: str) -> str:
    address = re.sub(r"[ ()%#<>\"]", lambda found: quote(found[0]), name)
    link = f"[{label}]({address})"
    # A bracket without its partner would end the label early.
    is_whole = (found := _LINK.match(link)) and found["label"] == label
    return link if is_whole else f"[{label.replace('[', '(').replace(']', ')')}]({address})"


def retargeted(texts: Texts, old: str, new: str) -> dict[str, str]:
    """Returns the texts with each link to `old` pointing at `new`."""

    def point_anew(file: str, match: re.Match[str]) -> str:
        address = posixpath.relpath(new, posixpath.dirname(file) or ".")
        if match["name"]:
            return match[0].replace(match["name"], posixpath.basename(new).removesuffix(".md"), 1)
        if match["path"]:
            return link_to(address, match["label"].replace(posixpath.basename(old), posixpath.basename(new)))
        return match[0].replace(old, new) if old in match[0] else match[0].replace(posixpath.basename(old), address)

    return _rewritten(texts, old, point_anew)


def unlinked(texts: Texts, target: str) -> dict[str, str]:
    """Returns the texts with each Markdown link to `target` reduced to its label.

    The words stay, since they may be all that is left of what the link led to.
    """
    return _rewritten(
        texts, target, lambda _, match: (match["label"] or "").removesuffix(".md") if match["path"] else match[0]
    )


def _rewritten(texts: Texts, target: str, rewrite: Callable[[str, re.Match[str]], str]) -> dict[str, str]:
    resolve = _resolver(texts)

    def lines_of(name: str) -> Iterator[str]:
        text, done = texts[name], 0
        lines = text.split("\n")
        ours, ends = own_lines.places(lines), list(accumulate(len(line) + 1 for line in lines))
        for match in _LINK.finditer(text):
            if (link := resolve(name, match)) and link.target == target and bisect(ends, match.start()) not in ours:
                yield text[done : match.start()] + rewrite(name, match)
                done = match.end()
        yield text[done:]

    return {**texts, **{name: "".join(lines_of(name)) for name in without_tombstones(texts)}}


def _resolver(texts: Texts) -> Callable[[str, re.Match[str]], Link | None]:
    by_name: dict[str, str] = {}
    # A later one wins: the living over the dead, and a file's own name over the looser ways to name it.
    for name in sorted(texts, key=lambda name: not is_tombstone(texts[name])):
        by_name[_KIND_PREFIX.sub("", _plain(name))] = name
        by_name[_plain(str(split_front_matter(texts[name])[0].get("name", name)))] = name
    by_name |= {_plain(name): name for name in texts}
    folders = {posixpath.dirname(name) for name in texts} | {""}

    def resolve(file: str, match: re.Match[str]) -> Link | None:
        if name := match["name"]:
            is_shell_test = name != name.strip()
            return None if is_shell_test else Link(file, match[0], by_name.get(_plain(name), name), True)
        path = unquote(match["path"] or match["code"] or match["bare"] or "").replace("\\", "/")
        if not path.endswith(".md") or "://" in path:
            return None
        if prefix := _IN_MEMORY.match(path):
            target = path[prefix.end() :]
        else:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(file), path))
        # A path into a folder that is not here leads into the repository.
        explicit = (
            bool(match["path"] or prefix) and posixpath.dirname(target) in folders and not re.search("[*<{]", path)
        )
        return Link(file, match[0], target, explicit) if explicit or target in texts else None

    return resolve


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "-", posixpath.basename(name).removesuffix(".md").casefold()).strip("-")
