"""Finds the imports and the path patterns in an instruction file, as the agents find them."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.agents.instructions import places
from app.domain.agents import Host
from app.domain.instructions import Document, InstructionFile, Mention
from app.system import files

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# Claude Code leaves out a file that is larger.
MAX_FILE_BYTES = 4 * files.MEGABYTE
MAX_YAML_CHARACTERS = 20_000
MAX_YAML_BRACKETS = 200
MAX_PARAGRAPH_CHARACTERS = 20_000
MAX_IMPORTS = 1000

_FRONT_MATTER = re.compile(r"---[ \t]*+\n(.*?\n)??---[ \t]*+(?:\n|\Z)", re.DOTALL)
_MAY_IMPORT = re.compile(r"(?<![^\W_])@[\w.~/-]")
_IMPORT = re.compile(r"(?<!\S)@((?:~/|/|[A-Za-z0-9._-])(?:\\ |[^\s\\])*+)")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_PATTERN = re.compile(r"(?:\{[^{}]*+\}|[^,])++")


def document_of(root: Path, file: InstructionFile) -> Document:
    """Reads a file. Raises OSError if it cannot be read, or is larger than any agent loads."""
    text = read(file.path)
    real_root = os.path.realpath(root)
    path = (file.path.relative_to(real_root) if file.path.is_relative_to(real_root) else file.path).as_posix()
    follows_imports = Host.CLAUDE_CODE in file.agents or (
        Host.COPILOT in file.agents and (file.imported_by is not None or places.copilot_follows_imports(path))
    )
    patterns: tuple[Mention, ...] = ()
    if file.reach.patterns or file.imported_by is None:
        is_rule = Host.CLAUDE_CODE in file.agents and (file.reach.patterns or f"/{places.RULES}/" in f"/{path}")
        patterns += patterns_in(text, places.RULE_KEY) if is_rule else ()
        patterns += patterns_in(text, places.COPILOT_KEY) if path.endswith(places.COPILOT_SUFFIX) else ()
    return Document(path, text, file.reach.folder, imports_in(text) if follows_imports else (), patterns)


def read(path: Path | str) -> str:
    return files.read_text(path, MAX_FILE_BYTES, errors="replace")


def imports_in(text: str) -> tuple[Mention, ...]:
    """Returns each `@path` outside code, comments and front matter, without its `@`, `#part` and closing marks."""
    if not _MAY_IMPORT.search(text):
        return ()
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    found: list[Mention] = []
    for block in _parser(inline=False).parse(text):
        if len(found) >= MAX_IMPORTS or not block.map or not _MAY_IMPORT.search(block.content):
            continue
        line, position = block.map[0] + 1, 0
        for piece in _prose(block.type, block.content):
            for match in _IMPORT.finditer(piece):
                if written := match[1].partition("#")[0].rstrip(".,;:!?)]}"):
                    start = max(block.content.find(f"@{written}", position), position)
                    line, position = line + block.content.count("\n", position, start), start + 1
                    found.append(Mention(line, written))
    return tuple(found[:MAX_IMPORTS])


def target_of(written: str, importer: Path | str) -> str:
    """Returns the path that an import names, given the real path of the file that it stands in."""
    name = written.replace("\\ ", " ")
    return os.path.normpath(Path(importer).parent / (Path.home() / name[2:] if name.startswith("~/") else name))


def patterns_in(text: str, key: str) -> tuple[Mention, ...]:
    """Returns the globs that front matter gives under a key, in a list or with commas between them."""
    front = _FRONT_MATTER.match(text)
    if not front or key not in (source := front[1] or "") or len(source) > MAX_YAML_CHARACTERS:
        return ()
    return tuple(
        Mention(line + 2, written.strip().encode(errors="replace").decode())
        for line, value in _values(source, key)
        for written in _PATTERN.findall(value)
        if written.strip()
    )


def _values(source: str, key: str) -> list[tuple[int, str]]:
    """Returns the strings under a key, each with its line from 0."""
    import yaml

    # The client forgives `key: *.ts`, which is not YAML, by quoting such values. It does not forgive `- *.ts`.
    quoted = re.sub(
        r"(?m)^([\w-]++:[ \t]++)([^'\"\n].*)$",
        lambda found: "{}'{}'".format(found[1], found[2].replace("'", "''")),
        source,
    )
    # PyYAML takes seconds over thousands of open brackets.
    for attempt in (source, quoted) if source.count("[") + source.count("{") <= MAX_YAML_BRACKETS else ():
        with suppress(yaml.YAMLError, RecursionError, ValueError, OverflowError):
            top: Any = yaml.compose(attempt, yaml.BaseLoader)
            nodes = [node for name, node in top.value if name.value == key] if isinstance(top, yaml.MappingNode) else []
            items = [one for node in nodes for one in (node.value if isinstance(node, yaml.SequenceNode) else [node])]
            return [(one.start_mark.line, one.value) for one in items if isinstance(one, yaml.ScalarNode)]
    return []


def _prose(kind: str, content: str) -> Iterator[str]:
    if kind == "html_block" and content.lstrip().startswith("<!--"):
        yield _COMMENT.sub("", content)
    elif kind == "inline":
        tokens = _parser(inline=True).parseInline(content[:MAX_PARAGRAPH_CHARACTERS])[0].children or ()
        for is_text, run in groupby(tokens, lambda token: token.type == "text" or token.markup == "\\"):
            if is_text:
                yield "".join(token.content for token in run)


@cache
def _parser(*, inline: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # An escaped mark ends an import, so it is not joined to the text around it.
    return MarkdownIt("commonmark").enable("table").disable(["text_join"] if inline else ["inline"])
