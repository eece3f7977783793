"""One history to undo from, triggers that note what has changed, and fields for what was told by its wording."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _rename_columns()


def _rename_columns() -> None:
    hashed = ((table, "digest", "text_hash") for table in ("passage", "searched", "plan"))
    for table, old, new in (*hashed, ("cursor", "seal", "checksum"), ("project", "birthmark", "checkout_id")):
        op.execute(f'ALTER TABLE "{table}" RENAME COLUMN {old} TO {new}')
