"""Runs the health checks that need the store: capture, models and the index."""

from sqlalchemy import func
from sqlmodel import select

from app.domain.errors import Unavailable
from app.domain.health import Check, Health
from app.engines.text import text_hash
from app.services.admin.overview import Overview
from app.services.base.context import Context
from app.services.capture import agents
from app.services.inference.index import Index
from app.services.inference.judging import Judging
from app.store.tables import CursorRow

SENTENCE = "This is a sentence to test the index with."
PROBE = {text_hash(SENTENCE): SENTENCE}


class Doctor:
    """Checks the app's health, and downloads the models."""

    def __init__(self, context: Context, overview: Overview, index: Index, judging: Judging) -> None:
        self._context = context
        self._overview = overview
        self._index = index
        self._judging = judging

    def download_models(self) -> None:
        """Downloads the models by asking each child process something, which makes it fetch what it needs."""
        self._index.neighbours("doctor-topics", PROBE, PROBE, 1)
        self._index.hold_for_recall("doctor", PROBE)
        self._judging.lasting([SENTENCE])

    def checks(self) -> list[Check]:
        # Imported here, to keep the hub's client out of the resident app until someone asks.
        from app.models.hub import missing_models

        each_agent = agents.checks(self._context)
        reading = [self._capture({check.name for check in each_agent if check.status is Health.FAULT}), *each_agent]
        if not (missing := missing_models()):
            return [*reading, Check("models", Health.OK, "Downloaded."), self._index_works()]
        remedy = "With a connection to huggingface.co, run `dormouse models`."
        models = Check("models", Health.FAULT, f"Not downloaded yet: the {' and the '.join(missing)}.", remedy)
        return [*reading, models, Check("index", Health.OFF, "It is waiting for the models.")]

    def _capture(self, failing_agents: set[str]) -> Check:
        status = self._overview.status()
        found = [
            agents.setting_fault(self._context),
            *self._overview.faults(except_from=failing_agents),
            *status.skipped_files,
        ]
        if faults := list(filter(None, found)):
            return Check("capture", Health.FAULT, faults[0], "Put that right; Dormouse tries again by itself.")
        if not any(agent.is_installed for agent in self._context.agents):
            remedy = "Start one once, or set CLAUDE_CONFIG_DIR, CODEX_HOME or COPILOT_HOME to its folder."
            return Check("capture", Health.FAULT, "No agent was found, so there is nothing to read.", remedy)
        if status.pulse.paused:
            return Check("capture", Health.OFF, "Paused.", "Run `dormouse resume`.")
        with self._context.database.read() as db:
            read, skipped = db.exec(select(func.count(), func.total(CursorRow.unreadable_lines))).one()
        return Check("capture", Health.OK, f"Transcripts read: {read:,}; lines skipped: {skipped:,.0f}.")

    def _index_works(self) -> Check:
        try:
            self._index.hold_for_recall("doctor", PROBE)
            self._index.relevant("doctor", SENTENCE, 1)
        except Unavailable as error:
            return Check("index", Health.FAULT, error.title, error.remedy)
        return Check("index", Health.OK, "It opens and answers.")
