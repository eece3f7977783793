"""Lines that are held back, triggers that note a change to what is off the record, and a second look at transcripts."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_EVER_EXCLUDED = "(NOT {0}.capture OR {0}.gaps != '[]')"
_TRIGGERS = {
    "pause_added": "INSERT ON pause",
    "pause_changed": "UPDATE ON pause",
    "forgotten_added": "INSERT ON forgotten",
    "held_added": "INSERT ON note_lines WHEN new.held IS NOT NULL",
    "held_changed": "UPDATE OF held ON note_lines",
    "excluded_added": f"INSERT ON project WHEN {_EVER_EXCLUDED.format('new')}",
    "excluded_removed": f"DELETE ON project WHEN {_EVER_EXCLUDED.format('old')}",
    "excluded_changed": (
        f"UPDATE OF root, capture, gaps, excluded_with_parent ON project WHEN {_EVER_EXCLUDED.format('new')}"
    ),
    "excluded_folder_added": (
        f"INSERT ON folder WHEN (SELECT {_EVER_EXCLUDED.format('project')} FROM project WHERE id = new.project_id)"
    ),
}


def upgrade() -> None:
    op.create_table(
        "note_lines",
        sa.Column("path", sa.String(), primary_key=True),
        sa.Column("seen", sa.String(), nullable=False),
        sa.Column("held", sa.String(), nullable=True),
    )
    # So that each is read again, and its lines are known before the next pause.
    op.execute("UPDATE note_file SET size = -1")
    op.create_table("marks_version", sa.Column("number", sa.Integer(), primary_key=True))
    op.execute("INSERT INTO marks_version VALUES (random())")
    for name, event in _TRIGGERS.items():
        op.execute(f"CREATE TRIGGER {name} AFTER {event} BEGIN UPDATE marks_version SET number = random(); END")
    # Those that gave no session may now: with other line ends, with no folder, or from an editor built on an SDK.
    op.execute("DELETE FROM cursor WHERE name NOT IN (SELECT id FROM session)")
