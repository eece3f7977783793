"""Decides how much of a stored session may be given out. Whatever shows a session's words asks here.

A project may read the turns that were said in it. With no project, as the person asks, all may be read that is not
excluded. A title or a summary may tell of any part of a session, so it goes only to those who may read all of it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from app.domain.turns import TurnKind
from app.engines.redaction import redact
from app.engines.summary import what_was_asked
from app.services.base.context import Context
from app.store.tables import ProjectRow, SessionRow, TurnRow

OPENING_PROMPTS = 8


@dataclass(frozen=True)
class Readable:
    """A session as one project, or the person, may read it.

    Its words are redacted again, since they may have been stored before their kind of secret was known.
    """

    db: Session
    session: SessionRow
    project_id: int | None

    @property
    def turns(self) -> ColumnElement[bool]:
        """Returns the condition that a turn is this session's, still stands, and may be read."""
        return self._is_own & ~col(TurnRow.rewound) & self._is_allowed

    @property
    def is_empty(self) -> bool:
        return not self._has(self._is_allowed)

    @cached_property
    def is_whole(self) -> bool:
        return not self._has(~self._is_allowed)

    @property
    def has_its_ending(self) -> bool:
        """Says whether the session's last turn may be read."""
        last = select(self._is_allowed).where(self._is_own).order_by(col(TurnRow.id).desc())
        return self.is_whole or bool(self.db.exec(last.limit(1)).first())

    @property
    def title(self) -> str:
        return redact(self.session.title) if self.session.title and self.is_whole else ""

    @property
    def title_or_request(self) -> str:
        typed = col(TurnRow.kind).in_([TurnKind.PROMPT, TurnKind.ARGUMENTS])
        prompts = select(TurnRow.text).where(self.turns, typed).order_by(col(TurnRow.id)).limit(OPENING_PROMPTS)
        return self.title or what_was_asked([redact(prompt) for prompt in self.db.exec(prompts)])

    @property
    def summary(self) -> str:
        return redact(self.session.distilled_summary or self.session.summary) if self.is_whole else ""

    @property
    def branch(self) -> str:
        return self.session.branch if self.is_whole else self.last_branch

    @property
    def last_branch(self) -> str:
        """Returns the last branch that a readable turn names."""
        named = select(TurnRow.branch).where(self.turns, TurnRow.branch != "").order_by(col(TurnRow.id).desc())
        return self.db.exec(named.limit(1)).first() or ""

    @property
    def _is_own(self) -> ColumnElement[bool]:
        return col(TurnRow.session_id) == self.session.id

    @property
    def _is_allowed(self) -> ColumnElement[bool]:
        included = select(ProjectRow.id).where(ProjectRow.capture)
        wanted = included if self.project_id is None else included.where(ProjectRow.id == self.project_id)
        return col(TurnRow.project_id).in_(wanted)

    def _has(self, condition: ColumnElement[bool]) -> bool:
        return self.db.exec(select(TurnRow.id).where(self._is_own, condition).limit(1)).first() is not None


def readable_sessions(context: Context, db: Session, ids: Iterable[str], project_id: int | None) -> Iterator[Readable]:
    """Yields these sessions in order, without those that were run with DORMOUSE_DISABLE."""
    for session_id in ids:
        if not context.is_excluded(session_id):
            yield Readable(db, db.get_one(SessionRow, session_id), project_id)
