"""Tells what has become of a branch, from what the repository on this disk knows. It never fetches."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from app.agents.git import HurriedGit
from app.domain.repository import TRUNK_NAMES, BranchNow, Commit, Fate

COMMITS_SEARCHED = 100
MOVES_SEARCHED = 500
FILES_COMPARED = 100
# "Fix lint" could be any branch's.
WORDS_IN_A_TELLING_SUBJECT = 3

_PATCH = ("-U0", "--no-color", "--no-ext-diff", "--no-textconv", "--no-renames", "--src-prefix=a/", "--dst-prefix=b/")

# A file, and a line that was added to it or removed.
Change = tuple[str, str]
# With the time of the merge, if that is known.
Verdict = tuple[Fate, datetime | None]
_NO_VERDICT: Verdict = Fate.UNKNOWN, None


@dataclass(frozen=True, slots=True)
class _Ref:
    commit: str
    committed_at: int
    # What a symbolic ref points to.
    target: str
    subject: str


class Branches:
    """A repository's branches, as they were when this was made."""

    def __init__(self, git: HurriedGit) -> None:
        self._git = git
        self._verdicts: dict[tuple[str, str], Verdict] = {}
        fields = "refname", "objectname", "committerdate:unix", "symref", "subject"
        listed = git(
            "for-each-ref", f"--format={'%00'.join(f'%({one})' for one in fields)}", "refs/heads", "refs/remotes"
        )
        rows = (line.split("\0") for line in (listed or "").split("\n"))
        self._refs = {row[0]: _Ref(row[1], int(row[2] or 0), row[3], row[4]) for row in rows if len(row) == len(fields)}
        default = self._refs.get("refs/remotes/origin/HEAD")
        names = [default.target.removeprefix("refs/remotes/origin/")] if default else []
        self._trunk_name = next(filter(self._newest, [*names, *TRUNK_NAMES]), "")

    def fate(self, name: str, commits: Sequence[Commit]) -> BranchNow:
        """Returns how a branch stands to the trunk. Of a deleted one, only the `commits` made on it are left."""
        trunk = self._newest(self._trunk_name)
        if trunk is None or name in ("", "HEAD", self._trunk_name):
            return BranchNow()
        if ref := self._refs.get(f"refs/heads/{name}") or self._newest(name):
            fate, merged_at = self._compared(name, ref.commit, ref.subject, trunk.commit)
        elif merged_at := self._merge_naming(name, trunk.commit):
            fate = Fate.MERGED
        else:
            last = commits[-1] if commits else None
            fate, merged_at = self._compared(name, last.hash, last.subject, trunk.commit) if last else _NO_VERDICT
            fate = fate if fate is Fate.MERGED or not self._git.has_time else Fate.DELETED
        return BranchNow(fate, self._trunk_name, merged_at)

    def _compared(self, name: str, tip: str, subject: str, trunk: str) -> Verdict:
        if (name, tip) not in self._verdicts:
            if (patch := self._git("diff", *_PATCH, f"{trunk}...{tip}", "--")) is None:
                return _NO_VERDICT
            changes = set(_changes(patch))
            found = self._squashed(changes, subject, tip, trunk) if patch else self._contained(name, tip, trunk)
            self._verdicts[name, tip] = found
        return self._verdicts[name, tip]

    def _newest(self, name: str) -> _Ref | None:
        """Returns the local branch of this name or a remote's, whichever has come further."""
        named = re.compile(rf"refs/(?:heads|remotes/[^/]+)/{re.escape(name)}")
        found = [ref for full, ref in self._refs.items() if named.fullmatch(full)]
        return max(found, key=lambda ref: ref.committed_at, default=None)

    def _contained(self, name: str, tip: str, trunk: str) -> Verdict:
        """Tells a merged branch from one that has no commits of its own yet. The trunk has all of either."""
        merges = self._git("log", "--merges", "--ancestry-path", "--format=%ct %P", f"{tip}..{trunk}", "--") or ""
        for at, _first_parent, *merged in map(str.split, merges.splitlines()):
            if tip in merged:
                return Fate.MERGED, _date(at)
        # A fast-forward shows only in the reflogs: the branch's own while it exists, and otherwise the checkout's.
        exists = (ref := f"refs/heads/{name}") in self._refs
        moves = self._git("log", "-g", f"-{MOVES_SEARCHED}", "--format=%gs", ref if exists else "HEAD", "--") or ""
        has_commits = any(move.startswith("commit" if exists else f"merge {name}:") for move in moves.splitlines())
        is_in = has_commits and self._git("merge-base", "--is-ancestor", tip, trunk) is not None
        return (Fate.MERGED, None) if is_in else _NO_VERDICT

    def _squashed(self, wanted: set[Change], subject: str, tip: str, trunk: str) -> Verdict:
        """Looks for a branch's changes among the trunk's, where a squash or a rebase leaves them under other hashes."""
        files = sorted({file for file, _ in wanted})[:FILES_COMPARED]
        wanted = {change for change in wanted if change[0] in files}
        limits = f"-{COMMITS_SEARCHED}", "--reverse", "--no-merges", f"{tip}..{trunk}", "--", *files
        if not wanted or (log := self._git("log", "--format=%x00%ct %B%x00", *_PATCH, *limits)) is None:
            return _NO_VERDICT
        parts = log.split("\0")
        is_telling = len(subject.split()) >= WORDS_IN_A_TELLING_SUBJECT
        for message, patch in zip(parts[1::2], parts[2::2], strict=False):
            wanted -= set(_changes(patch))
            # A squash lists its commits' subjects, which shows it even if the changes were amended on the way.
            if not wanted or (is_telling and subject in message):
                return Fate.MERGED, _date(message.partition(" ")[0])
        return Fate.UNMERGED if len(parts) < 2 * COMMITS_SEARCHED else Fate.UNKNOWN, None

    def _merge_naming(self, name: str, trunk: str) -> datetime | None:
        merges = self._git("log", f"-{COMMITS_SEARCHED}", "--merges", "--format=%ct %s", trunk, "--") or ""
        named = re.compile(rf"Merge (?:branch '{re.escape(name)}'|pull request #\d+ from [^/ ]+/{re.escape(name)}$)")
        found = (line.partition(" ") for line in merges.splitlines())
        return next((_date(at) for at, _, subject in found if named.match(subject)), None)


def _changes(patch: str) -> Iterator[Change]:
    file, in_hunk = "", False
    for line in patch.split("\n"):
        if line.startswith("diff --git "):
            in_hunk = False
        elif not in_hunk and line.startswith(("--- a/", "+++ b/")):
            file = line[len("--- a/") :].rstrip("\t")
        elif line.startswith("@@"):
            in_hunk = True
        elif in_hunk and line.startswith(("+", "-")):
            yield file, line


def _date(seconds: str) -> datetime:
    return datetime.fromtimestamp(int(seconds), UTC)
