"""Findings about a line of a file, and the edits that a decision made to files."""

import hashlib

import sqlalchemy as sa
from alembic import op

from app.domain.markup import without_emphasis

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("decision", sa.Column("file_edits", sa.JSON(), nullable=False, server_default="[]"))
    _let_findings_do_without_facts()
    # Notes are now read word for word, so each file is read again.
    op.execute("UPDATE note_file SET size = -1")
    _take_emphasis_out_of_identities()


def _take_emphasis_out_of_identities() -> None:
    run = op.get_bind().exec_driver_sql
    for fact_id, heading, text in run("SELECT id, heading, text FROM fact WHERE heading || text GLOB '*[*_]*'").all():
        words = " ".join(without_emphasis(f"{heading}\n{text}").split()).rstrip(".!")
        identity = hashlib.blake2b((words[:1].lower() + words[1:]).encode(), digest_size=12).hexdigest()
        run("UPDATE fact SET identity = ? WHERE id = ?", (identity, fact_id))


def _let_findings_do_without_facts() -> None:
    run = op.get_bind().exec_driver_sql
    # The table is made anew, which cuts the decisions' links to it and forgets the highest id given out.
    links = run("SELECT finding_id, id FROM decision WHERE finding_id IS NOT NULL").all()
    highest = run("SELECT seq FROM sqlite_sequence WHERE name = 'finding'").scalar() or 0
    # From its own definition, since Alembic's copy has the foreign keys in another order on each run.
    table, *indexes = run("SELECT sql FROM sqlite_master WHERE tbl_name = 'finding' ORDER BY type DESC, name").scalars()
    run("CREATE TABLE finding_before AS SELECT * FROM finding")
    run("DROP TABLE finding")
    for statement in (table.replace("first_id INTEGER NOT NULL", "first_id INTEGER"), *indexes):
        run(statement)
    run("INSERT INTO finding SELECT * FROM finding_before")
    run("DROP TABLE finding_before")
    op.add_column("finding", sa.Column("path", sa.String()))
    op.add_column("finding", sa.Column("line", sa.Integer()))
    for link in links:
        run("UPDATE decision SET finding_id = ? WHERE id = ?", tuple(link))
    run("DELETE FROM sqlite_sequence WHERE name = 'finding'")
    run("INSERT INTO sqlite_sequence (name, seq) VALUES ('finding', ?)", (highest,))
