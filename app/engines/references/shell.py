"""Splits commands into words, follows `cd`, and finds the paths that they need."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from app.engines.references.layout import Line
from app.engines.references.mentions import Form, Named, cleaned
from app.engines.references.names import MAX_PATH_CHARACTERS, join

MAX_WORDS = 60

_TOKEN = re.compile(r"""(\#.*+)|(&&|\|\|?|;|\((?=cd ))|\d?>>?&? *+[^\s;&|]*+|"([^"]*+)"|'([^']*+)'|([^\s;&|]++)""")
_PREFIX = re.compile(r"[A-Za-z_]\w*+=.*|[$>%❯]|sudo|time|env|exec")
_WRAPPERS = frozenset({"uv run", "poetry run", "pdm run", "pipenv run", "pnpm exec", "bundle exec"})
_READER = re.compile(
    r"python[\d.]*+|node|bun|bash|sh|zsh|tsx|ts-node|ruby|php|perl|pwsh|source|\.|cp|cd|go|deno|streamlit"
)
_FILE_OPTIONS = frozenset({"-f", "--file", "-r", "-c", "--config", "--manifest-path", "--project"})
_OUTPUT_OPTION = re.compile(r"-o|--?(?:out|dest|target|save|log|report|cover|export)[\w-]*+")
_MAKERS = frozenset({"mkdir", "touch", "tee", "rm", "rmdir", "echo", "printf", "export", "curl", "wget", "ln", "mv"})
# Their words are paths on other machines, branches or packages.
_AWAY = frozenset({"ssh", "scp", "rsync", "git", "gh", "adb", "brew", "apt", "apt-get", "aws", "gcloud"})


class Word(NamedTuple):
    """A word of a command."""

    text: str
    column: int


@dataclass(frozen=True, slots=True)
class Command:
    """One program with its arguments."""

    line: Line
    words: tuple[Word, ...]
    # Where `cd` has led, from where the block began. None if that is unknown.
    folder: str | None
    # The comments beside and above it.
    remark: str = ""
    preamble: str = ""

    @property
    def texts(self) -> list[str]:
        return [word.text for word in self.words]

    @property
    def opens_line(self) -> bool:
        """Says whether no word stands before it, as one does in a sentence."""
        return not re.search(r"[^\W\d]", self.line.text[: self.words[0].column])

    @property
    def unwrapped(self) -> tuple[Word, ...]:
        """Its words without a program such as npx, which only starts the rest."""
        texts = self.texts
        skipped = 1 if texts[0] in ("npx", "bunx") else 2 if " ".join(texts[:2]) in _WRAPPERS else 0
        return self.words[skipped:] or self.words


def commands_in(pieces: Iterable[tuple[Line, int, int]]) -> Iterator[Command]:
    """Yields the commands of one script, which is given as lines with the columns that it runs between."""
    folder: str | None = ""
    preamble = cloned = closing = ""
    is_continued = is_quoted = False
    for line, start, end in pieces:
        text = line.text[start:end].strip()
        was_continued, is_continued = is_continued, text.endswith("\\")
        # A quoted argument can run over many lines, and is prose.
        was_quoted, is_quoted = is_quoted, is_quoted != (not text.startswith("#") and text.count('"') % 2 == 1)
        if closing or was_continued or was_quoted:
            closing = "" if text == closing else closing
            continue
        if text.startswith("#") or not text:
            preamble = text
            continue
        if here := re.search(r"<<-? ?['\"]?(\w++)", text):
            closing = here[1]
        groups, remark = _split(line.text, start, end)
        before = folder
        for words in groups:
            if words[0].text == "git" and len(words) > 2 and words[1].text == "clone":
                cloned = words[-1].text.removesuffix(".git").rpartition("/")[2]
            elif words[0].text == "cd" and len(words) == 2 and cloned:
                folder, cloned = join("", words[1].text.partition("/")[2]), ""
                continue
            yield Command(line, tuple(words), folder, remark, preamble)
            if words[0].text in ("cd", "pushd") and len(words) > 1:
                is_known = not re.search(r"^[/~-]|[$<{*]", words[1].text) and len(folder or "") < MAX_PATH_CHARACTERS
                folder = join(folder or "", words[1].text) if is_known else None
        # In a list of recipes, each line that starts with its own `cd` starts afresh.
        folder = before if len(groups) > 1 and groups[0][0].text == "cd" else folder


def paths_in(command: Command) -> Iterator[Named]:
    """Yields what may be paths among a command's words, leaving out what it makes."""
    words = command.unwrapped
    texts = [word.text for word in words]
    is_about_packages = not {"exec", "install", "add", "get"}.isdisjoint(texts[1:3]) and "-r" not in texts
    if command.folder is None or texts[0] in _MAKERS | _AWAY or is_about_packages:
        return
    # The first path that it is given is what it runs or reads, unless that is a choice of tests.
    is_reading = bool(_READER.fullmatch(texts[0])) and {"-m", "test"}.isdisjoint(texts)
    for place, word in enumerate(words[:-1] if texts[0] == "cp" else words):
        previous = texts[place - 1] if place else ""
        text = word.text if "(" in word.text else word.text.rstrip(")")
        if _OUTPUT_OPTION.fullmatch(previous) or not ("/" in text or "." in text.strip(".") or previous == "cd"):
            continue
        if previous == "-m" and texts[0].startswith("python"):
            form = Form.MODULE
        elif (
            is_reading
            or previous in _FILE_OPTIONS
            or (not place and ("/" in text.rstrip("/") or words != command.words))
        ):
            form = Form.NEEDED
        else:
            form = Form.ARGUMENT
        is_reading = False
        yield from cleaned(command.line, word.column, text, form, command.folder)


def made_by(command: Command) -> list[str]:
    """Returns the names that a command makes."""
    texts = command.texts
    if texts[0] in ("mkdir", "touch", "tee"):
        made = texts[1:]
    else:
        made = texts[-1:] if texts[0] in ("cp", "mv", "ln") or texts[:2] == ["git", "clone"] else []
        made += [text for option, text in pairwise(texts) if _OUTPUT_OPTION.fullmatch(option)]
    made += re.findall(r"\s>>? *+([\w./-]++)", command.line.text[: 2 * MAX_PATH_CHARACTERS])
    return [join("", name) for name in made]


def _split(text: str, start: int, end: int) -> tuple[list[list[Word]], str]:
    groups: list[list[Word]] = [[]]
    remark = ""
    for token in _TOKEN.finditer(text, start, end):
        if token[1]:
            remark = token[1]
        elif token[2]:
            groups.append([])
        elif (group := token.lastindex) and token[group] and len(groups[-1]) < MAX_WORDS:
            is_prefix = not groups[-1] and _PREFIX.fullmatch(token[group])
            groups[-1] += [] if is_prefix else [Word(token[group], token.start(group))]
    return [words for words in groups if words], remark
