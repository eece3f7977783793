"""Places in the dashboard, as the fragments of their addresses."""

from collections.abc import Callable
from urllib.parse import urlencode

from app.services.monologue.suggestions import SuggestionView
from app.services.suite import Services

TODAY = "screen=today"


def open_suggestion(services: Services, show: Callable[[str], object], suggestion: SuggestionView) -> None:
    """Opens the dashboard at a suggestion's turn, and dismisses it, so that it no longer asks for attention."""
    show(urlencode({"screen": "monologue", "session": suggestion.session_id, "turn": suggestion.turn_id}))
    services.suggestions.dismiss(suggestion.id)
