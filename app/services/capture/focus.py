"""Chooses the projects that a pass looks at, so that it costs the same with three as with three hundred."""

from collections.abc import Collection
from pathlib import PurePath

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.agents.claude.layout import slugs
from app.services.base.context import Context
from app.store import projects
from app.store.tables import ProjectRow, SessionRow

# Each pass looks at the latest projects, and the others take turns, so idle cost does not grow with their number.
RECENT_PROJECTS = 10
OTHERS_PER_PASS = 10


class Focus:
    """The projects last worked in, those whose memory folder was touched, and a few of the rest in turn."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._newest_id = 0
        self._turn = 0

    def choose(self, touched: Collection[str] | None) -> set[int] | None:
        """Returns the ids of the projects to look at, or None for all, as when one is new and may join another."""
        with self._context.database.read() as db:
            ids = db.exec(select(ProjectRow.id).order_by(col(ProjectRow.id))).all()
            newest, self._newest_id = self._newest_id, max(ids, default=0)
            if touched is None or newest < self._newest_id or len(ids) <= RECENT_PROJECTS + OTHERS_PER_PASS:
                return None
            if (noted := self._with_touched_notes(db, touched)) is None:
                return None
            latest = select(SessionRow.project_id).group_by(col(SessionRow.project_id))
            recent = db.exec(latest.order_by(func.max(SessionRow.active_at).desc()).limit(RECENT_PROJECTS)).all()
        self._turn += OTHERS_PER_PASS
        return {*recent, *noted, *(ids[(self._turn + step) % len(ids)] for step in range(OTHERS_PER_PASS))}

    def _with_touched_notes(self, db: Session, touched: Collection[str]) -> set[int] | None:
        """Returns the projects whose memory folders these paths lie in, or None if one has no known project."""
        root = self._context.claude.projects
        inside = (path.relative_to(root).parts for path in map(PurePath, touched) if path.is_relative_to(root))
        if not (names := {parts[0] for parts in inside if parts[1:2] == ("memory",)}):
            return set()
        owners = {name: owner for folder, owner in projects.folders(db).items() for name in slugs(folder)}
        return {owners[name] for name in names} if names <= owners.keys() else None
