from litestar import Router, get, post

from app.api.failures import may_raise
from app.api.parameters import Injected
from app.domain.errors import Refused, Unavailable
from app.services.curation import model_status as llm_status
from app.services.curation.model_status import ModelStatus
from app.services.suite import Services


@get("/llm", sync_to_thread=True)
def status(services: Injected) -> ModelStatus:
    """Gives the chosen language model, what it has spent, its caps and how many sessions wait for it."""
    return _status(services)


@post("/llm/test", sync_to_thread=True, status_code=200)
def try_out(services: Injected) -> ModelStatus:
    """Sends the language model one small request that holds nothing of the person's, then gives its status."""
    services.language_model.try_out()
    return _status(services)


@post("/llm/run", sync_to_thread=True, status_code=200, responses=may_raise(Refused))
def run(services: Injected) -> ModelStatus:
    """Scans, has the language model distil ended sessions and judge doubtful pairs now, then gives its status."""
    services.language_model.require()
    if waiting_for := services.capture.scan().waiting_for:
        raise Unavailable(waiting_for)
    services.distiller.catch_up(now=True)
    services.second_opinion.catch_up(now=True)
    return _status(services)


def _status(services: Services) -> ModelStatus:
    return llm_status.status(services.language_model, services.distiller, services.second_opinion)


router = Router("/", route_handlers=[status, try_out, run])
