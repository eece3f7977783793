from dataclasses import dataclass
from datetime import datetime

from litestar import Router, post
from litestar.params import JSONBody

from app.api.failures import may_raise
from app.api.parameters import Injected
from app.domain.errors import NotFound
from app.services.record.cutting import cut_new_turns
from app.store.injections import Given


@dataclass
class ErrorText:
    text: str
    project: str


@dataclass
class FixView:
    session_id: str
    # Of the turn that shows the error.
    message_id: str
    at: datetime
    text: str


@post("/fixes", sync_to_thread=True, status_code=200, responses=may_raise(NotFound))
def fixes(services: Injected, data: JSONBody[ErrorText]) -> list[FixView]:
    """Lists the quotes, two at most, that a new session would be given on meeting an error."""
    cut_new_turns(services.context)
    told = services.fixes.for_output(services.projects.find(data.project), data.text, Given())
    return [FixView(fix.session_id, fix.message_id, fix.at, fix.text) for fix in told.fixes]


router = Router("/", route_handlers=[fixes])
