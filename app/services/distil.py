from app.services.context import Context
from app.services.index import Index
from app.services.judging import Judging
from app.services.language_model import LanguageModel
from app.services.staging import Staging
from app.store import undistilled


class Distiller:
    def __init__(
        self, context: Context, model: LanguageModel, staging: Staging, index: Index, judging: Judging
    ) -> None:
        self._context = context

    def queued(self) -> list[str]:
        with self._context.database.read() as db:
            return undistilled.sessions(db, self._context.settings.current().capture.agents_off)

    def fault(self) -> str:
        return ""

    def catch_up(self, *, now: bool = False) -> None:
        """Distils what is new in the sessions that have ended."""
