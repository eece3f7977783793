"""One history to undo from, triggers that note what has changed, and fields for what was told by its wording."""

import json

import sqlalchemy as sa
from alembic import op

from app.domain.projects import is_home_or_above, is_inside

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _rename_columns()
    _exclude_nested_projects()


def _rename_columns() -> None:
    hashed = ((table, "digest", "text_hash") for table in ("passage", "searched", "plan"))
    for table, old, new in (*hashed, ("cursor", "seal", "checksum"), ("project", "birthmark", "checkout_id")):
        op.execute(f'ALTER TABLE "{table}" RENAME COLUMN {old} TO {new}')


def _add_flag(table: str, name: str) -> None:
    op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default="0"))


def _exclude_nested_projects() -> None:
    _add_flag("project", "excluded_with_parent")
    run = op.get_bind().exec_driver_sql
    excluded = run("SELECT path, gaps FROM folder JOIN project ON project.id = project_id WHERE NOT capture").all()
    for project_id, root, gaps in run("SELECT id, root, gaps FROM project WHERE capture").all():
        if around := [theirs for path, theirs in excluded if is_inside(root, path) and not is_home_or_above(path)]:
            values = json.dumps(json.loads(gaps) + json.loads(around[0])), project_id
            run("UPDATE project SET capture = 0, excluded_with_parent = 1, gaps = ? WHERE id = ?", values)
