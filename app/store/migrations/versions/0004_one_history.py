"""One history to undo from, triggers that note what has changed, and fields for what was told by its wording."""

import json
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

from app.domain.projects import is_home_or_above, is_inside

revision = "0004"
down_revision = "0003"

_NEW_FACT_VERSION = "UPDATE fact_version SET number = number + 1"
_TURN_EDITED = "UPDATE session SET turn_edits = turn_edits + 1 WHERE id IN"
_TRIGGERS = (
    ("fact_added", "INSERT ON fact", _NEW_FACT_VERSION),
    ("fact_removed", "DELETE ON fact", _NEW_FACT_VERSION),
    ("fact_changed", "UPDATE OF text, heading, status, project_id ON fact", _NEW_FACT_VERSION),
    ("fact_reworded", "UPDATE OF text, heading ON fact", "DELETE FROM entry WHERE fact_id = old.id"),
    (
        "session_reworded",
        "UPDATE OF summary, distilled_summary, branch ON session",
        "DELETE FROM entry WHERE session_id = old.id",
    ),
    ("turn_removed", "DELETE ON turn", f"{_TURN_EDITED} (old.session_id)"),
    (
        "turn_changed",
        "UPDATE OF text, context, rewound, session_id ON turn",
        f"{_TURN_EDITED} (old.session_id, new.session_id)",
    ),
)


def upgrade() -> None:
    _rename_columns()
    _exclude_nested_projects()
    _add_flags_for_wordings()
    _add_triggers()
    _widen_decisions()
    _move_applied_actions_to_decisions()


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


def _add_flags_for_wordings() -> None:
    _add_flag("finding", "has_opinion")
    op.execute("UPDATE finding SET has_opinion = instr(detail, 'The language model thinks') > 0 WHERE kind != 'stale'")
    _add_flag("fact", "left_its_file")
    op.execute(
        "UPDATE fact SET left_its_file = 1 WHERE status = 'retired' AND 'removed from its file' ="
        " (SELECT reason FROM change WHERE fact_id = fact.id ORDER BY id DESC LIMIT 1)"
    )


def _add_triggers() -> None:
    op.create_table("fact_version", sa.Column("number", sa.Integer(), primary_key=True))
    op.execute("INSERT INTO fact_version VALUES (0)")
    op.add_column("session", sa.Column("turn_edits", sa.Integer(), nullable=False, server_default="0"))
    for name, event, statement in _TRIGGERS:
        op.execute(f"CREATE TRIGGER {name} AFTER {event} BEGIN {statement}; END")


def _widen_decisions() -> None:
    run = op.get_bind().exec_driver_sql
    # Copying the table forgets the ids of deleted rows, which must never be given out again.
    last_id = run("SELECT seq FROM sqlite_sequence WHERE name = 'decision'").scalar() or 0
    with op.batch_alter_table("decision", recreate="always", table_kwargs={"sqlite_autoincrement": True}) as table:
        for other, on_delete in (("suggestion", "SET NULL"), ("staged", "CASCADE")):
            table.add_column(sa.Column(f"{other}_id", sa.Integer(), nullable=True))
            table.create_foreign_key(f"decision_{other}", other, [f"{other}_id"], ["id"], ondelete=on_delete)
        table.add_column(sa.Column("action_places", sa.JSON(), nullable=False, server_default="[]"))
        table.add_column(sa.Column("memory_folder", sa.String(), nullable=True))
        table.add_column(sa.Column("memory_commit", sa.String(), nullable=True))
    run("DELETE FROM sqlite_sequence WHERE name = 'decision'")
    run("INSERT INTO sqlite_sequence VALUES ('decision', ?)", (last_id,))
    _add_flag("decision", "unattended")


def _move_applied_actions_to_decisions() -> None:
    """When they were applied was not kept, so they have no place in the order, and are undone only by name."""
    run = op.get_bind().exec_driver_sql
    insert = (
        "INSERT INTO decision (at, staged_id, action_places, changes, memory_folder, memory_commit, action, unattended,"
        " undone) VALUES (?, ?, ?, ?, ?, ?, 'apply', 1, 0)"
    )
    for staged_id, at, subject, saved in run("SELECT id, at, subject, actions FROM staged ORDER BY id").all():
        actions = json.loads(saved)
        by_commit: dict[str | None, dict[int, Any]] = defaultdict(dict)
        for place, action in enumerate(actions):
            if receipt := action.pop("receipt", None):
                by_commit[receipt.get("commit")][place] = receipt
        for commit, receipts in by_commit.items():
            changes = [change for receipt in receipts.values() for change in _changes_in(receipt)]
            run(insert, (at, staged_id, json.dumps(list(receipts)), json.dumps(changes), commit and subject, commit))
        run("UPDATE staged SET actions = ? WHERE id = ?", (json.dumps(actions), staged_id))


def _changes_in(receipt: dict[str, Any]) -> list[Any]:
    if "fact_id" not in receipt:
        return list(receipt.get("changes", ()))
    added = {"id": receipt["fact_id"], "evidence": receipt["evidence"], "weights": receipt["weighed"]}
    return [added, *receipt["changes"]]
