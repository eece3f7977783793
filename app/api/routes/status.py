import asyncio
from collections.abc import AsyncIterator
from importlib.metadata import version

from litestar import Router, get, post
from litestar.response import ServerSentEvent
from litestar.serialization import encode_json

from app.api.parameters import AnyProject, Injected
from app.domain.health import Check
from app.services.admin.overview import Pulse, StatusView
from app.services.suite import Services

MIN_SECONDS_BETWEEN_EVENTS = 0.25


@get("/health")
async def health() -> dict[str, str]:
    """Says that Dormouse is running, and which version it is."""
    return {"status": "ok", "app": "dormouse", "version": version("dormouse")}


@get("/status", sync_to_thread=True)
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


@post("/quit", status_code=200)
async def quit_app(services: Injected) -> None:
    """Tells the app to stop, and answers without waiting for that."""
    services.context.activity.stop()


@get("/pulse")
async def pulse(services: Injected) -> Pulse:
    """Gives what changes by the second: the pause, running work, faults, and a revision that moves with any change."""
    return services.overview.pulse()


@get("/events")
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
