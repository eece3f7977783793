from dataclasses import dataclass

from litestar import Router, post
from litestar.params import JSONBody

from app.api.failures import may_raise
from app.api.parameters import Injected
from app.domain.errors import BadInput, NotFound
from app.services.forgetting.forget import Forgotten


@dataclass
class Unwanted:
    """Names what to forget: exactly one of the three."""

    fact_id: int | None = None
    session_id: str | None = None
    project: str | None = None


@post("/forget", sync_to_thread=True, status_code=200, responses=may_raise(NotFound))
def forget(services: Injected, data: JSONBody[Unwanted]) -> Forgotten:
    """Erases a fact, a session or a project from the store and its backups, and says where its words still are.

    This cannot be undone.
    """
    match data:
        case Unwanted(int(fact_id), None, None):
            return services.forget.fact(fact_id)
        case Unwanted(None, str(session_id), None):
            return services.forget.session(session_id)
        case Unwanted(None, None, str(project)):
            return services.forget.project(services.projects.identify(project))
    raise BadInput("Name one fact, one session or one project to forget.")


router = Router("/", route_handlers=[forget])
