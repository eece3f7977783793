"""Keeps what tools returned, if the person has switched that on. None of it ever reaches extraction."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.agents.reader import SECRET_MARGIN
from app.domain.turns import ToolOutput
from app.engines.recall.keywords import keywords
from app.engines.recall.outline import fingerprint, outline
from app.engines.redaction import holds_secrets, redact
from app.store.tables import EntryRow, OutputRow
from app.system.settings import Settings

MAX_CHARACTERS = 4000
MAX_PER_PROJECT = 2000
KEPT_FOR = timedelta(days=30)


def store_outputs(
    db: Session, outputs: Sequence[ToolOutput], project_id: int, session_id: str, settings: Settings
) -> None:
    """Stores the latest output of each command or file, redacted, and drops the oldest past the project's limit."""
    own = col(OutputRow.project_id) == project_id
    for output in outputs:
        if holds_secrets(output.subject):
            continue
        # The guard needs only the outline, so without capture nothing else is kept.
        shape = redact(outline(output.subject, output.text)) if output.is_whole_file else ""
        text = (
            redact(output.text[: MAX_CHARACTERS + SECRET_MARGIN])[:MAX_CHARACTERS]
            if settings.tool_capture.enabled
            else ""
        )
        earlier = db.exec(select(OutputRow).where(own, OutputRow.subject == output.subject)).first()
        if not (shape or text.strip()) or (earlier and earlier.at > output.at):
            continue
        if earlier:
            db.delete(earlier)
        row = OutputRow(
            project_id=project_id,
            session_id=session_id,
            subject=output.subject,
            text=text,
            outline=shape,
            fingerprint=fingerprint(output.text) if shape else "",
            at=output.at,
        )
        db.add(row)
        db.flush()
        if text:
            db.add(EntryRow(output_id=row.id, terms=" ".join(keywords(f"{row.subject}\n{text}\n{shape}"))))
    db.flush()
    surplus = select(OutputRow.id).where(own).order_by(col(OutputRow.at).desc()).offset(MAX_PER_PROJECT)
    db.exec(delete(OutputRow).where(col(OutputRow.id).in_(surplus)))


def forget_old_outputs(db: Session, now: datetime) -> None:
    db.exec(delete(OutputRow).where(col(OutputRow.at) < now - KEPT_FOR))
