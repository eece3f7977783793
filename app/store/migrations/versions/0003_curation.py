"""Staged actions, language models, agents on evidence, pins and each project's switches."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name, default in (("capture", "1"), ("inject", "1"), ("nightly", "0"), ("write_facts", "0")):
        op.add_column("project", sa.Column(name, sa.Boolean(), nullable=False, server_default=default))
    for name in ("birthmark", "first_commit"):
        op.add_column("project", sa.Column(name, sa.String(), nullable=True))
    op.add_column("project", sa.Column("gaps", sa.JSON(), nullable=False, server_default="[]"))
    for name in ("pinned", "rated"):
        op.add_column("fact", sa.Column(name, sa.Boolean(), nullable=False, server_default="0"))
    op.execute("UPDATE fact SET rated = votes != 0")
    op.add_column("session", sa.Column("distilled_through", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("session", sa.Column("distilled_summary", sa.String(), nullable=False, server_default=""))
    op.add_column("evidence", sa.Column("agent", sa.String(), nullable=True))
    op.execute("UPDATE evidence SET agent = (SELECT agent FROM session WHERE session.id = evidence.session_id)")
    op.create_table(
        "staged",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("project_id", sa.Integer(), sa.ForeignKey("project.id"), nullable=True),
        sa.Column("origin", sa.String(24), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("actions", sa.JSON(), nullable=False),
        sa.Column("report", sa.JSON(), nullable=False),
    )
    op.create_table(
        "spend",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False, index=True),
        sa.Column("provider", sa.String(), nullable=False),
        sa.Column("model", sa.String(), nullable=False),
        sa.Column("purpose", sa.String(), nullable=False),
        sa.Column("input_tokens", sa.Integer(), nullable=False),
        sa.Column("output_tokens", sa.Integer(), nullable=False),
        sa.Column("dollars", sa.Float(), nullable=True),
    )
    op.create_table(
        "opinion",
        sa.Column("first", sa.String(), primary_key=True),
        sa.Column("second", sa.String(), primary_key=True),
        sa.Column("conflict", sa.Boolean(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
    )
    op.create_table("forgotten", sa.Column("mark", sa.String(), primary_key=True))
