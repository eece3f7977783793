from dataclasses import dataclass
from datetime import timedelta

from litestar import Router, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody

from app.api.parameters import AnyProject, Id, Injected, Limit
from app.domain.errors import BadInput
from app.domain.monologue import MAX_SNOOZE_MINUTES, Rule
from app.services.facts.fact_list import FactView
from app.services.monologue.inspector import Inspection
from app.services.monologue.recent_work import WorkingMemoryView
from app.services.monologue.suggestions import SavedRule, SuggestionView

TURNS_SHOWN = 200


@dataclass
class Wording:
    text: str = ""


@dataclass
class Snooze:
    minutes: int


@dataclass
class Mute:
    rule: Rule
    muted: bool


@get("/monologue", sync_to_thread=True)
def list_suggestions(services: Injected, project: AnyProject = None, limit: Limit = None) -> list[SuggestionView]:
    return services.suggestions.recent(services.projects.scope(project), limit)


@post("/monologue/{suggestion_id:int}/save", sync_to_thread=True)
def save_as_rule(services: Injected, suggestion_id: Id, data: JSONBody[Wording]) -> SavedRule:
    return services.suggestions.save_as_rule(suggestion_id, data.text)


@post("/monologue/{suggestion_id:int}/propose", sync_to_thread=True)
def propose(services: Injected, suggestion_id: Id) -> FactView:
    return services.fact_list.one(services.suggestions.propose(suggestion_id))


@post("/monologue/{suggestion_id:int}/dismiss", sync_to_thread=True)
def dismiss(services: Injected, suggestion_id: Id) -> dict[str, int]:
    services.suggestions.dismiss(suggestion_id)
    return {"id": suggestion_id}


@get("/sessions/{session_id:str}/monologue", sync_to_thread=True)
def inspect(
    services: Injected, session_id: FromPath[str], limit: Limit = None, including: FromQuery[int | None] = None
) -> Inspection:
    return services.inspector.inspect(session_id, limit or TURNS_SHOWN, including)


@get("/working-memory", sync_to_thread=True)
def working_memory(services: Injected, project: FromQuery[str]) -> WorkingMemoryView:
    return services.recent_work.working_memory(services.projects.identify(project))


@put("/snooze", sync_to_thread=True)
def snooze(services: Injected, data: JSONBody[Snooze]) -> Snooze:
    if not 0 <= data.minutes <= MAX_SNOOZE_MINUTES:
        raise BadInput(f"A snooze lasts from 0 to {MAX_SNOOZE_MINUTES:,} minutes.")
    services.interruptions.snooze(timedelta(minutes=data.minutes))
    return data


@put("/mute", sync_to_thread=True)
def mute(services: Injected, data: JSONBody[Mute]) -> Mute:
    services.interruptions.mute(data.rule, muted=data.muted)
    return data


router = Router(
    "/", route_handlers=[list_suggestions, save_as_rule, propose, dismiss, inspect, working_memory, snooze, mute]
)
