"""Reads shell commands far enough to tell a second try from another command, and a change from a look."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

_QUOTED = re.compile(r"\"[^\"]*+\"?|'[^']*+'?")
_SUBSTITUTION = re.compile(r"[$<]\([^()]*+\)")
_BETWEEN_STEPS = re.compile(r"&&|\|\||[;\n]")
# Stands for the spaces and operators inside quotes.
_GLUE = "\0"
_TRIMMING = re.compile(r"(?<!\|)\|&? ?(?:head|tail|grep|rg|wc|sort|uniq|cut|tr|sed|awk|cat|tee|less)\b[^;&|\n]*+")
_WRAPPERS = frozenset(
    "sudo time env timeout uv uvx poetry npx npm pnpm yarn bun bunx mise bundle run exec".split()  # noqa: SIM905
)
_IDLE = frozenset("cd echo printf sleep pwd export set true for do done if then else fi while".split())  # noqa: SIM905
_READERS = frozenset(
    """ls cat head tail grep rg find fd wc stat file which type command test [ diff cmp tree du df ps pgrep lsof jq
    awk nl xxd md5 less whoami date""".split()  # noqa: SIM905
)
_LOOKS = re.compile(
    r"git (?:status|log|diff|show|grep|blame|ls-|rev-|cat-file|describe|fsck|reflog|count-|merge-base|check-)"
    r"|git(?: branch| tag| remote| config| stash list| worktree list)?$|git (?:branch|tag) \S{0,200}\*"
    r"|gh \w++ (?:view|list|diff|checks|status)|gh api"
    r"|sed |curl |view |go (?:list|doc|env|version)"
)
_ROUTINE = re.compile(
    r"git (?:add|commit|push|worktree add)\b|gh (?:pr|issue) "
    r"|(?:build|test|lint|fmt|pytest)\b|go (?:build|test|vet)"
)
_FILTER = re.compile(r"\| ?(?:grep|rg|wc)\b(?![^;&\n]{0,200}(?i:fail|error))[^;&\n]{0,200}")
_VERSION = re.compile(r"(?<=[a-z]{3})[\d.]{1,8}$")
_MISSING_PROGRAM = re.compile(r"not found|not recognized|no module named", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Step:
    """One program that a command runs, with its operands. Options and runners are left out of its words."""

    words: tuple[str, ...]
    options: frozenset[str] = field(compare=False)

    @property
    def reads_files(self) -> bool:
        return self.words[0] in _READERS

    @property
    def only_looks(self) -> bool:
        only_asks = any(option.startswith(("--get", "--list", "--help", "--version")) for option in self.options)
        return only_asks or self.reads_files or bool(_LOOKS.match(" ".join(self.words)))

    @property
    def is_routine(self) -> bool:
        """Says whether it would have been run whatever the error was."""
        return bool(_ROUTINE.match(" ".join(self.words)))


def steps(command: str, *, piped_too: bool = False) -> list[Step]:
    """Returns the steps of a command that do something, and if asked those that their output is piped to."""
    line = _SUBSTITUTION.sub("_", _untrimmed(command).partition("<<")[0])
    parts = (part for pipe in _BETWEEN_STEPS.split(line) for part in pipe.split("|")[: None if piped_too else 1])
    found = (Step(_words(part), frozenset(word for word in part.split() if word.startswith("--"))) for part in parts)
    return [step for step in found if step.words and step.words[0] not in _IDLE and not step.words[0].startswith("#")]


def to_prove(command: str, error: str) -> list[Step]:
    """Returns the steps that have to pass before a failed command can be said to work."""
    every = _blamed(steps(command, piped_too=True), error) or steps(command)
    return [step for step in every if not step.only_looks] or [step for step in every if not step.reads_files] or every


def repeats(later: Step, failed: Step, output: str) -> bool:
    """Says whether a step tries again what another failed at: as it was, corrected, or on more than before."""
    now, then = set(later.words), set(failed.words)
    if later.words[0] != failed.words[0]:
        # Another program with the same operands, in place of one that is not there.
        return bool(_MISSING_PROGRAM.search(output)) and later.words[1:] == failed.words[1:] != ()
    if later.words[0] in ("git", "gh", "go", "cargo", "docker") and later.words[1:2] != failed.words[1:2]:
        return False
    return now <= then or len(now & then) >= 0.7 * len(then)


def differ(failed: str, later: str) -> bool:
    """Says whether a later command corrects a failed one, and does not just trim its output or leave steps out."""
    before, after = (set(_untrimmed(command).split()) - {"2>&1"} for command in (failed, later))
    return bool(after - before) or (after != before and len(steps(later)) >= len(steps(failed)))


def may_hide_it(later: str, failed: str) -> bool:
    """Says whether a command filters its output in a new way, so that its silence shows nothing."""
    return not set(_FILTER.findall(later)) <= set(_FILTER.findall(failed))


def changes_something(command: str, failed: Collection[Step]) -> bool:
    """Says whether a command does more than look, commit, or run the failed steps again."""
    return any(not (step.only_looks or step.is_routine or step in failed) for step in steps(command))


def _blamed(every: list[Step], error: str) -> list[Step]:
    """Returns the steps whose program, or one of whose long options, a line of an error names."""
    parts = {part.strip() for line in error.splitlines() for part in line.split(": ")}
    programs = set(map(_program, parts))
    return [step for step in every if step.words[0] in programs or not step.options.isdisjoint(parts)]


def _untrimmed(command: str) -> str:
    """Returns a command without the pipes that trim its output, and with each quotation as one word."""
    return _TRIMMING.sub("", _QUOTED.sub(lambda quoted: re.sub(r"[\s;|&<>]", _GLUE, quoted[0]), command))


def _program(name: str) -> str:
    return _VERSION.sub("", name)


def _words(part: str) -> tuple[str, ...]:
    words: list[str] = []
    takes_value = False
    for word in part.split():
        is_value, takes_value = takes_value, word in ("-C", "--filter", "--prefix", "--directory")
        if word == "-m" and words == ["python"]:
            words.clear()
        name = word.strip("\"'()").rstrip("/").rpartition("/")[2]
        is_plumbing = word.startswith("-") or ">" in word or name.strip(".") == "" or name.isdigit()
        if not (is_value or is_plumbing or (not words and (name in _WRAPPERS or "=" in word))):
            # A quoted script or query is corrected a word at a time.
            words += filter(None, name.split(_GLUE)) if words else [_program(name)]
    # A commit's message is not what is tried again.
    return tuple(words[:2] if words[:2] == ["git", "commit"] else words)
