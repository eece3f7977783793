"""The full-text index."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # The terms are made in Python, so SQLite only has to split them at spaces.
    op.execute(
        "CREATE VIRTUAL TABLE entry_words USING fts5"
        "(terms, content = entry, content_rowid = id, tokenize = \"ascii tokenchars '_'\")"
    )
    op.execute("CREATE VIRTUAL TABLE entry_spread USING fts5vocab(entry_words, row)")
    op.execute(
        "CREATE TRIGGER entry_added AFTER INSERT ON entry BEGIN"
        " INSERT INTO entry_words (rowid, terms) VALUES (new.id, new.terms); END"
    )
    op.execute(
        "CREATE TRIGGER entry_removed AFTER DELETE ON entry BEGIN"
        " INSERT INTO entry_words (entry_words, rowid, terms) VALUES ('delete', old.id, old.terms); END"
    )
