from app.services.context import Context
from app.services.index import Index
from app.services.judging import Judging
from app.services.language_model import LanguageModel
from app.services.staging import Staging


class Distiller:
    def __init__(
        self, context: Context, model: LanguageModel, staging: Staging, index: Index, judging: Judging
    ) -> None:
        self._context = context

    def catch_up(self) -> None:
        """Distils what is new in the sessions that have ended."""
