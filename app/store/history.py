"""Keeps a memory folder's history.

It is a bare git repository in our state folder, so that the person's own gets no commits.
"""

import os
import shutil
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self, cast

from dulwich.index import commit_tree
from dulwich.object_store import iter_tree_contents
from dulwich.objects import Blob, Commit, ObjectID
from dulwich.repo import Repo

from app.domain.errors import NotFound
from app.domain.memory import Contents
from app.system.paths import keep_private

SHORTEST_ID = 4

_BRANCH = "refs/heads/main"
# A commit whose files are being written. It is still there after a crash, and is then finished.
_PENDING = "refs/heads/pending"


@dataclass(frozen=True, slots=True)
class Revision:
    id: str
    parent: str | None
    at: datetime
    author: str
    message: str


class History:
    """The git repository of one memory folder, created when it is first opened."""

    def __init__(self, path: Path, folder: Path) -> None:
        self._path = path
        if not self._path.exists():
            draft = self._path.with_suffix(".draft")
            shutil.rmtree(draft, ignore_errors=True)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            draft.mkdir(mode=0o700)
            Repo.init_bare(draft, default_branch=b"main").close()
            (draft / "description").write_bytes(os.fsencode(os.path.realpath(folder)))
            keep_private(draft)
            draft.rename(self._path)
        # Only the store's owner opens this, so a lock can only have been left by a crash.
        for lock in self._path.glob("objects/??/*.lock"):
            lock.unlink()
        self._repo = Repo(self._path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._repo.close()

    @property
    def head(self) -> str | None:
        return self._read_ref(_BRANCH)

    @property
    def pending(self) -> str | None:
        return self._read_ref(_PENDING)

    def begin(self, contents: Contents, author: str, message: str, now: datetime) -> str:
        """Commits the contents as pending, and returns the commit's id. `finish` or `abandon` must follow."""
        store, entries = self._repo.object_store, []
        for name, content in contents.items():
            blob = Blob.from_string(content)
            if blob.id not in store:
                store.add_object(blob)
            entries.append((os.fsencode(name), blob.id, stat.S_IFREG | 0o644))
        commit = Commit()
        commit.tree, commit.parents = commit_tree(store, entries), [_object_id(self.head)] if self.head else []
        commit.author = commit.committer = f"{author} <>".encode()
        commit.author_time = commit.commit_time = int(now.timestamp())
        commit.author_timezone = commit.commit_timezone = 0
        commit.message = message.encode(errors="replace")
        store.add_object(commit)
        draft = self._path / "pending.draft"
        draft.write_bytes(commit.id + b"\n")
        draft.replace(self._path / _PENDING)
        keep_private(self._path)
        return commit.id.decode()

    def finish(self) -> None:
        """Makes the pending commit the head."""
        (self._path / _PENDING).replace(self._path / _BRANCH)

    def abandon(self) -> None:
        (self._path / _PENDING).unlink()

    def contents(self, revision: str | None) -> dict[str, bytes]:
        return {name: self._repo[blob].as_raw_string() for name, blob in self.listing(revision).items()}

    def listing(self, revision: str | None) -> dict[str, ObjectID]:
        """Returns the blob id of each file in a commit."""
        if revision is None:
            return {}
        files = iter_tree_contents(self._repo.object_store, self._commit(revision).tree)
        return {os.fsdecode(entry.path): entry.sha for entry in files}

    def revisions(self) -> Iterator[Revision]:
        """Yields the commits, newest first."""
        current = self.head
        while current:
            commit = self._commit(current)
            parent = commit.parents[0].decode() if commit.parents else None
            at, author = datetime.fromtimestamp(commit.commit_time, UTC), commit.author.decode().removesuffix(" <>")
            yield Revision(current, parent, at, author, commit.message.decode())
            current = parent

    def find(self, prefix: str) -> Revision:
        found = [one for one in self.revisions() if len(prefix) >= SHORTEST_ID and one.id.startswith(prefix.lower())]
        if len(found) != 1:
            raise NotFound(f"“{prefix}” names no one commit of this folder.", "See `dormouse memory history`.")
        return found[0]

    def _commit(self, revision: str) -> Commit:
        return cast(Commit, self._repo[_object_id(revision)])

    def _read_ref(self, name: str) -> str | None:
        file = self._path / name
        return file.read_text("ascii").strip() if file.exists() else None


def _object_id(revision: str) -> ObjectID:
    return ObjectID(revision.encode())
