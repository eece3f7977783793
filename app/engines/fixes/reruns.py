"""Reads shell commands far enough to tell a second try from another command, and a change from a look."""

import re
from collections.abc import Collection
from dataclasses import dataclass

_QUOTED = re.compile(r"\"[^\"]*+\"?|'[^']*+'?")
_SUBSTITUTION = re.compile(r"[$<]\([^()]*+\)")
_BETWEEN_STEPS = re.compile(r"&&|\|\||[;\n]")
_WRAPPERS = frozenset("sudo time env timeout uv uvx poetry npx npm pnpm yarn bun bunx mise bundle run exec".split())  # noqa: SIM905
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
_MISSING_PROGRAM = re.compile(r"not found|not recognized|no module named", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Step:
    """One program that a command runs, with its operands. Options, runners and what it is piped to are left out."""

    words: tuple[str, ...]

    @property
    def reads_files(self) -> bool:
        return self.words[0] in _READERS

    @property
    def only_looks(self) -> bool:
        return self.reads_files or bool(_LOOKS.match(" ".join(self.words)))

    @property
    def is_routine(self) -> bool:
        """Says whether it would have been run whatever the error was."""
        return bool(_ROUTINE.match(" ".join(self.words)))


def steps(command: str) -> list[Step]:
    """Returns the steps of a command that do something."""
    line = _QUOTED.sub(lambda quoted: re.sub(r"[\s;|&<>]", "_", quoted[0]), command).partition("<<")[0]
    line = _SUBSTITUTION.sub("_", line)
    found = (_words(part.partition("|")[0]) for part in _BETWEEN_STEPS.split(line))
    return [Step(words) for words in found if words and words[0] not in _IDLE and not words[0].startswith("#")]


def to_prove(command: str) -> list[Step]:
    """Returns the steps that have to pass before a failed command can be said to work."""
    every = steps(command)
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
    before, after = (set(command.partition("|")[0].split()) - {"2>&1"} for command in (failed, later))
    return bool(after - before) or (after != before and len(steps(later)) >= len(steps(failed)))


def may_hide_it(later: str, failed: str) -> bool:
    """Says whether a command filters its output in a new way, so that its silence shows nothing."""
    return not set(_FILTER.findall(later)) <= set(_FILTER.findall(failed))


def changes_something(command: str, failed: Collection[Step]) -> bool:
    """Says whether a command does more than look, commit, or run the failed steps again."""
    return any(not (step.only_looks or step.is_routine or step in failed) for step in steps(command))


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
            words.append(name if words else name.rstrip("0123456789.") or name)
    # A commit's message is not what is tried again.
    return tuple(words[:2] if words[:2] == ["git", "commit"] else words)
