"""Places in the dashboard, as the fragments of their addresses."""

from urllib.parse import urlencode

from app.services.suggestions import SuggestionView

TODAY = "screen=today"


def moment_of(suggestion: SuggestionView) -> str:
    return urlencode({"screen": "monologue", "session": suggestion.session_id, "turn": suggestion.turn_id})
