import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from importlib.metadata import version

from litestar import Router, get, post
from litestar.openapi import ResponseSpec
from litestar.response import ServerSentEvent
from litestar.serialization import encode_json

from app.api.bodies import ANSWERS_NULL
from app.api.failures import may_raise
from app.api.parameters import AnyProject, Injected
from app.domain.errors import NotFound
from app.domain.health import Check
from app.services.admin.overview import Pulse, StatusView
from app.services.suite import Services

MIN_SECONDS_BETWEEN_EVENTS = 0.25

_STREAM = ResponseSpec(
    str, generate_examples=False, description="Each event's data is a Pulse, as JSON.", media_type="text/event-stream"
)


@dataclass
class Alive:
    status: str
    app: str
    version: str


@get("/health")
async def health() -> Alive:
    """Says that Dormouse is running, and which version it is."""
    return Alive("ok", "dormouse", version("dormouse"))


@get("/status", sync_to_thread=True, responses=may_raise(NotFound))
def status(services: Injected, project: AnyProject = None) -> StatusView:
    """Gives the app's state at a glance: counts of facts and findings, waiting work, faults and urgent suggestions."""
    return services.overview.status(services.projects.scope(project))


@get("/doctor", sync_to_thread=True)
def doctor(services: Injected) -> list[Check]:
    """Runs the health checks of capture, each agent, the models and the index."""
    return services.doctor.checks()


@post("/models", sync_to_thread=True, status_code=200)
def download_models(services: Injected) -> list[Check]:
    """Downloads the models that are missing, then runs the health checks."""
    services.doctor.download_models()
    return services.doctor.checks()


@post("/quit", status_code=200, responses=ANSWERS_NULL)
async def quit_app(services: Injected) -> None:
    """Tells the app to stop, and answers without waiting for that."""
    services.context.activity.stop()


@get("/pulse")
async def pulse(services: Injected) -> Pulse:
    """Gives what changes by the second: the pause, running work, faults, and a revision that moves with any change."""
    return services.overview.pulse()


@get("/events", responses={200: _STREAM})
async def events(services: Injected) -> ServerSentEvent:
    """Streams the pulse as server-sent events: at once, then on each change, at most four times a second."""
    return ServerSentEvent(_pulses(services))


async def _pulses(services: Services) -> AsyncIterator[str]:
    activity, loop, changed = services.context.activity, asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(changed.set)

    with activity.listening(wake):
        while not activity.stopping.is_set():
            changed.clear()
            yield encode_json(services.overview.pulse()).decode()
            await asyncio.sleep(MIN_SECONDS_BETWEEN_EVENTS)
            await changed.wait()


router = Router("/", route_handlers=[health, status, doctor, download_models, quit_app, pulse, events])
