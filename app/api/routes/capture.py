from dataclasses import dataclass

from litestar import Router, get, post, put
from litestar.params import JSONBody

from app.api.parameters import AnyProject, Injected, Limit
from app.domain.projects import Switch
from app.services.capture import agents
from app.services.capture.capture import Totals
from app.services.projects.projects import ProjectView
from app.services.projects.sessions import SessionView

RECENT_SESSIONS = 50


@dataclass
class Paused:
    paused: bool


@dataclass
class Switched:
    project: str
    switch: Switch
    on: bool


@post("/scan", sync_to_thread=True, status_code=200)
def scan(services: Injected) -> Totals:
    totals = services.capture.scan()
    services.memory_upkeep.take_snapshots()
    return totals


@put("/pause", sync_to_thread=True)
def pause(services: Injected, data: JSONBody[Paused]) -> Paused:
    services.pause.set(data.paused)
    return data


@get("/projects", sync_to_thread=True)
def list_projects(services: Injected) -> list[ProjectView]:
    return services.projects.overview()


@put("/projects/switch", sync_to_thread=True)
def set_switch(services: Injected, data: JSONBody[Switched]) -> Switched:
    services.projects.set_switch(services.projects.identify(data.project), data.switch, on=data.on)
    return data


@get("/sessions", sync_to_thread=True)
def list_sessions(services: Injected, project: AnyProject = None, limit: Limit = None) -> list[SessionView]:
    return services.sessions.recent(services.projects.scope(project), limit or RECENT_SESSIONS)


@get("/agents", sync_to_thread=True)
def list_agents(services: Injected) -> list[agents.AgentView]:
    return agents.overview(services.context)


router = Router("/", route_handlers=[list_agents, scan, pause, list_projects, set_switch, list_sessions])
