from dataclasses import dataclass
from datetime import timedelta

from litestar import Router, get, post, put
from litestar.params import FromPath, FromQuery, JSONBody

from app.api.failures import may_raise
from app.api.parameters import AnyProject, Id, Injected, Limit
from app.domain.errors import BadInput, NotFound, Refused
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
class Dismissed:
    id: int


@dataclass
class Snooze:
    minutes: int


@dataclass
class Mute:
    rule: Rule
    muted: bool


@get("/monologue", sync_to_thread=True, responses=may_raise(NotFound))
def list_suggestions(services: Injected, project: AnyProject = None, limit: Limit = None) -> list[SuggestionView]:
    """Lists the monologue's suggestions, newest first."""
    return services.suggestions.recent(services.projects.scope(project), limit)


@post("/monologue/{suggestion_id:int}/save", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def save_as_rule(services: Injected, suggestion_id: Id, data: JSONBody[Wording]) -> SavedRule:
    """Makes a repeated correction an active fact, in the words of `text` if given, as a decision that can be undone."""
    return services.suggestions.save_as_rule(suggestion_id, data.text)


@post("/monologue/{suggestion_id:int}/propose", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def propose(services: Injected, suggestion_id: Id) -> FactView:
    """Makes a repeated correction a candidate fact."""
    return services.fact_list.one(services.suggestions.propose(suggestion_id))


@post("/monologue/{suggestion_id:int}/dismiss", sync_to_thread=True, responses=may_raise(NotFound))
def dismiss(services: Injected, suggestion_id: Id) -> Dismissed:
    """Takes a suggestion off the list of those that need attention."""
    services.suggestions.dismiss(suggestion_id)
    return Dismissed(suggestion_id)


@get("/sessions/{session_id:str}/monologue", sync_to_thread=True, responses=may_raise(NotFound))
def inspect(
    services: Injected, session_id: FromPath[str], limit: Limit = None, including: FromQuery[int | None] = None
) -> Inspection:
    """Gives a session's last turns, each with its suggestions and the working memory after it.

    `including` names a turn that the list has to reach back to.
    """
    return services.inspector.inspect(session_id, limit or TURNS_SHOWN, including)


@get("/working-memory", sync_to_thread=True, responses=may_raise(NotFound))
def working_memory(services: Injected, project: FromQuery[str]) -> WorkingMemoryView:
    """Gives the goals, open questions and entities that a project's recent sessions left, and a brief of them."""
    return services.recent_work.working_memory(services.projects.find(project))


@put("/snooze", sync_to_thread=True)
def snooze(services: Injected, data: JSONBody[Snooze]) -> Snooze:
    """Holds back all notifications for some minutes. 0 ends a snooze."""
    if not 0 <= data.minutes <= MAX_SNOOZE_MINUTES:
        raise BadInput(f"A snooze lasts from 0 to {MAX_SNOOZE_MINUTES:,} minutes.")
    services.interruptions.snooze(timedelta(minutes=data.minutes))
    return data


@put("/mute", sync_to_thread=True)
def mute(services: Injected, data: JSONBody[Mute]) -> Mute:
    """Mutes or unmutes the notifications of one of the monologue's rules."""
    services.interruptions.mute(data.rule, muted=data.muted)
    return data


router = Router(
    "/", route_handlers=[list_suggestions, save_as_rule, propose, dismiss, inspect, working_memory, snooze, mute]
)
