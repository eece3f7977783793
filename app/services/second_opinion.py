from app.services.context import Context
from app.services.language_model import LanguageModel


class SecondOpinion:
    def __init__(self, context: Context, model: LanguageModel) -> None:
        self._context = context

    def catch_up(self) -> None:
        """Asks about the pairs that the judge left in doubt."""
