"""Reads a Claude Code permission rule, and says whether it matches a command or a file as `ask` and `deny` do."""

import re
from dataclasses import dataclass
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Self

from dulwich import ignore
from dulwich.wildmatch import MalformedPattern

from app.domain.errors import BadInput
from app.engines.enforcing.shell import commands_in
from app.engines.text import shorten

MAX_CHARACTERS = 200
# Matching a path takes time to the power of this.
MAX_PATH_WILDCARDS = 4

_RULE = re.compile(r"(\w++)\((.*)\)")
_DRIVE = re.compile(r"^([A-Za-z]):")
_NO_QUOTING = str.maketrans("", "", "'\"\\")
_EXAMPLES = "Write it like Bash(npm *), Edit(dist/**) or Read(.env)."


class Tool(StrEnum):
    """What a rule can be about. `Edit` stands for every tool that writes a file."""

    BASH = "Bash"
    EDIT = "Edit"
    READ = "Read"


@dataclass(frozen=True, slots=True)
class Anchors:
    """The folders from which a path pattern counts."""

    # For `path` and `./path`: where the session started.
    start: str
    # For `/path`: the same, but Claude Code's own folder if the rule is in the user's settings.
    source: str
    # For `~/path`.
    home: str


@dataclass(frozen=True)
class Pattern:
    """One permission rule, such as `Bash(npm *)`."""

    tool: Tool
    content: str

    @classmethod
    def parse(cls, written: str) -> Self:
        """Reads a rule, and raises BadInput for one that Claude Code would pass over without a word."""
        problem = f"“{shorten(written, 60)}” is not a pattern that can be enforced."
        if len(written) > MAX_CHARACTERS or not written.isprintable():
            raise BadInput(problem, f"Keep it to one line of at most {MAX_CHARACTERS} characters.")
        rule = _RULE.fullmatch(written.strip())
        if not rule or rule[1] not in list(Tool) or not rule[2].strip():
            raise BadInput(problem, _EXAMPLES)
        pattern = cls(Tool(rule[1]), rule[2].strip())
        if fault := _fault(pattern):
            raise BadInput(problem, fault)
        return pattern

    def __str__(self) -> str:
        return f"{self.tool}({self.content})"

    @property
    def canonical(self) -> str:
        """Returns a text that is equal for two ways of writing one rule."""
        if self.tool is not Tool.BASH:
            return f"{self.tool}({self.content.removeprefix('./')})"
        return f"{self.tool}({' '.join(re.sub(r':[*]$', ' *', self.content).split())})"

    def matches_command(self, line: str) -> bool:
        if self.tool is not Tool.BASH:
            return False
        # Most lines lack the pattern's words, and need not be taken apart.
        if self._longest_word not in line.translate(_NO_QUOTING):
            return False
        return any(fnmatchcase(one, glob) for one in (line.strip(), *commands_in(line)) for glob in self._globs)

    def matches_file(self, path: str, anchors: Anchors) -> bool:
        """Says whether the rule covers a file, given by its absolute path. Letter case does not count."""
        if self.tool is Tool.BASH:
            return False
        folder, glob = self._anchored(anchors)
        file, under = _portable(path), _portable(folder).rstrip("/") + "/"
        return file.startswith(under) and bool(
            ignore.IgnoreFilter([glob.lower().encode()]).is_ignored(file[len(under) :])
        )

    @cached_property
    def _globs(self) -> list[str]:
        """A closing ` *` also stands for nothing at all, but only if it is the one wildcard."""
        glob = re.sub(r"[\[?]", r"[\g<0>]", self.canonical.removeprefix("Bash(")[:-1])
        return [glob, glob.removesuffix(" *")] if glob.count("*") == 1 else [glob]

    @cached_property
    def _longest_word(self) -> str:
        return max(re.split(r"[\s*:]", self.content.translate(_NO_QUOTING)), key=len)

    def _anchored(self, anchors: Anchors) -> tuple[str, str]:
        # Without its `/**`, a lone name matches at any depth, and so it does in Claude Code.
        glob = self.content.removesuffix("/**") or self.content
        for mark, folder in (("//", ""), ("~/", anchors.home), ("/", anchors.source)):
            if self.content.startswith(mark):
                return folder, "/" + (glob[len(mark) :] or "**")
        return anchors.start, "**" if glob == "." else glob.removeprefix("./")


def _fault(pattern: Pattern) -> str:
    content = pattern.content
    if not _brackets_pair(content):
        return "Its brackets do not pair. Give one pattern at a time."
    if "\\" in content:
        return "Write it without backslashes."
    if pattern.tool is Tool.BASH:
        if ":*" in content[:-1] or (content.endswith(":*") and "*" in content[:-1]):
            return "Use a space and * in place of :*, as in Bash(git push * --force)."
        return "" if content.strip("*: ") else "It names no command, and so would stop them all."
    if content.startswith(("!", "#")) or ".." in content.split("/") or content.endswith(":*") or _DRIVE.match(content):
        return "Write the path as in .gitignore, or from ~/ (your home) or // (the root)."
    if len(re.findall(r"\*+", content)) > MAX_PATH_WILDCARDS:
        return f"Use at most {MAX_PATH_WILDCARDS} wildcards."
    try:
        ignore.Pattern(content.encode())
    except (MalformedPattern, re.error):
        return "It is not a pattern that .gitignore would take."
    return ""


def _brackets_pair(content: str) -> bool:
    depth = 0
    for character in content:
        if (depth := depth + (character == "(") - (character == ")")) < 0:
            return False
    return depth == 0


def _portable(path: str) -> str:
    """Returns a path in lower case, with `C:\\x` as `/c/x`, which is how Claude Code matches it."""
    return _DRIVE.sub(r"/\1", path).replace("\\", "/").lower()
