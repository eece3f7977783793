"""Passages of the record with their full-text index, each turn's branch, and all that a rewind took back."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

# Most turns are commands that went well, and those are not searched.
_MAY_BE_SEARCHED = "{0}.kind != 'command' OR {0}.context != ''"
_QUEUE = "INSERT OR IGNORE INTO uncut_turn VALUES (new.id)"
_TRIGGERS = {
    "turn_to_cut": (f"INSERT ON turn WHEN {_MAY_BE_SEARCHED.format('new')}", _QUEUE),
    "turn_to_cut_again": (
        "UPDATE OF text, context, rewound ON turn",
        f"DELETE FROM turn_passage WHERE turn_id = new.id; {_QUEUE}",
    ),
    "turn_passage_added": (
        "INSERT ON turn_passage",
        "INSERT INTO turn_passage_words (rowid, terms) VALUES (new.id, new.terms)",
    ),
    "turn_passage_removed": (
        "DELETE ON turn_passage",
        "INSERT INTO turn_passage_words (turn_passage_words, rowid, terms) VALUES ('delete', old.id, old.terms)",
    ),
}


def upgrade() -> None:
    op.add_column("turn", sa.Column("branch", sa.String(), nullable=False, server_default=""))
    op.create_index("ix_turn_narrowing", "turn", ["project_id", "at", "kind", "session_id"])
    _mark_what_followed_rewound_prompts()
    _replace_nuls()
    op.create_table("uncut_turn", _turn_id(primary_key=True))
    op.execute(f"INSERT INTO uncut_turn SELECT id FROM turn WHERE {_MAY_BE_SEARCHED.format('turn')}")
    _add_passages()
    for name, (event, statements) in _TRIGGERS.items():
        op.execute(f"CREATE TRIGGER {name} AFTER {event} BEGIN {statements}; END")


def _turn_id(*, primary_key: bool = False) -> "sa.Column[int]":
    owner = sa.ForeignKey("turn.id", ondelete="CASCADE")
    return sa.Column("turn_id", sa.Integer(), owner, nullable=False, primary_key=primary_key)


def _mark_what_followed_rewound_prompts() -> None:
    run = op.get_bind().exec_driver_sql
    stretches = run(
        "SELECT session_id, min(id), max(id) FROM turn WHERE kind = 'prompt' AND thread != ''"
        " GROUP BY session_id, thread HAVING max(rewound)"
    )
    mark = "UPDATE turn SET rewound = 1 WHERE session_id = ? AND id > ? AND id < ? AND kind != 'commit'"
    for stretch in stretches.all():
        run(mark, tuple(stretch))


def _replace_nuls() -> None:
    """SQLite takes a text to end at one."""
    run = op.get_bind().exec_driver_sql
    holding = run("SELECT text, context, id FROM turn WHERE instr(CAST(text || context AS BLOB), x'00')")
    for text, context, turn_id in holding.all():
        values = text.replace("\0", " "), context.replace("\0", " "), turn_id
        run("UPDATE turn SET text = ?, context = ? WHERE id = ?", values)


def _add_passages() -> None:
    op.create_table(
        "turn_passage",
        sa.Column("id", sa.Integer(), primary_key=True),
        _turn_id(),
        sa.Column("start", sa.Integer(), nullable=False),
        sa.Column("end", sa.Integer(), nullable=False),
        sa.Column("text_hash", sa.String(), nullable=False, index=True),
        sa.Column("terms", sa.String(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=True),
    )
    op.create_index("ix_turn_passage_place", "turn_passage", ["turn_id", "start", "text_hash"])
    op.create_index("ix_turn_passage_unembedded", "turn_passage", ["turn_id"], sqlite_where=sa.text("vector IS NULL"))
    op.execute(
        "CREATE VIRTUAL TABLE turn_passage_words USING fts5"
        "(terms, content = turn_passage, content_rowid = id, tokenize = \"ascii tokenchars '_'\")"
    )
    op.execute("CREATE VIRTUAL TABLE turn_passage_spread USING fts5vocab(turn_passage_words, row)")
