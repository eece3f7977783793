"""The language model that the person chose, if any."""

from typing import TypeVar

from pydantic import BaseModel

from app.domain.errors import Unavailable
from app.services.context import Context

Reply = TypeVar("Reply", bound=BaseModel)


class LanguageModel:
    def __init__(self, context: Context) -> None:
        self._context = context

    @property
    def is_on(self) -> bool:
        return self._context.settings.current().llm.provider != "none"

    def ask(self, purpose: str, instructions: str, text: str, shape: type[Reply]) -> Reply:
        """Redacts what it sends and keeps to the daily cap. Every failure is an Unavailable."""
        raise Unavailable("No language model is chosen.")

    def close(self) -> None:
        """Makes a request that is under way end soon."""
