"""Finds the projects that have a memory folder with something in it."""

from app.services.base.context import Context
from app.store import projects


def projects_with_notes(context: Context) -> list[str]:
    with context.database.read() as db:
        roots = [row.root for row in projects.list_all(db)]
    return [root for root in roots if any(context.claude.memory_of(root).glob("*.md"))]
