"""Serves the views that only the dashboard asks for."""

from typing import Annotated

from litestar import Router, get
from litestar.params import FromQuery, QueryParameter

from app.api.failures import may_raise
from app.api.parameters import AnyProject, Id, Injected, Limit
from app.api.routes import preferences
from app.domain.errors import NotFound
from app.domain.facts import Category, Status
from app.services.facts.fact_query import Filter, Only
from app.services.screens.digest import Digest, weekly_digest
from app.services.screens.fact_detail import FactDetail, fact_detail
from app.services.screens.fact_search import FactPage, Order, fact_page
from app.services.screens.left_off import LeftOff, left_off
from app.services.screens.next_session import Opening, next_session
from app.services.screens.notes import projects_with_notes
from app.services.screens.timeline import Timeline, timeline
from app.services.screens.today import Today, today

PAGE = 100

Back = Annotated[int, QueryParameter(ge=0, le=1000)]


@get("/today", sync_to_thread=True, responses=may_raise(NotFound))
def show_today(services: Injected, project: AnyProject = None, more_candidates: FromQuery[bool] = False) -> Today:
    """Gives what needs the person: the best open findings, things that they keep saying, faded rules and candidates."""
    return today(services.context, services.projects.scope(project), more_candidates=more_candidates)


@get("/left-off", sync_to_thread=True, responses=may_raise(NotFound))
def show_left_off(services: Injected, project: AnyProject = None) -> list[LeftOff]:
    """Gives the last session of each project that was lately worked in, with the work that it left open."""
    return left_off(services.context, services.recent_work, services.projects.scope(project))


@get("/next-session", sync_to_thread=True, responses=may_raise(NotFound))
def show_next_session(services: Injected, project: FromQuery[str]) -> Opening:
    """Gives the text that a project's next session would start with, its size, and how the other facts reach it."""
    return next_session(services.context, services.recall, services.projects.find(project))


@get("/timeline", sync_to_thread=True, responses=may_raise(NotFound))
def show_timeline(
    services: Injected,
    project: AnyProject = None,
    days: Annotated[int | None, QueryParameter(ge=1, le=366)] = None,
    back: Back = 0,
) -> Timeline:
    """Gives the dreams, the sessions and the number of open contradictions over a stretch of time.

    It is the `days` that end `back` such stretches ago or, without `days`, all since the first session.
    """
    return timeline(services.context, services.projects.scope(project), days, back)


@get("/digest", sync_to_thread=True, responses=may_raise(NotFound))
def show_digest(
    services: Injected, project: AnyProject = None, back: Back = 0, whole: FromQuery[bool] = False
) -> Digest:
    """Gives the week that ended `back` weeks ago.

    It tells what was worked on, decided and fixed in each project, and what was learned, changed and left open.
    Its lists hold the best few unless `whole` is asked for.
    """
    return weekly_digest(services.context, services.projects.scope(project), back, whole=whole)


@get("/facts/page", sync_to_thread=True, responses=may_raise(NotFound))
def page_of_facts(
    services: Injected,
    project: AnyProject = None,
    search: FromQuery[str] = "",
    category: FromQuery[Category | None] = None,
    only: FromQuery[Only | None] = None,
    status: FromQuery[Status] = Status.ACTIVE,
    order: FromQuery[Order] = Order.NEWEST,
    offset: Annotated[int, QueryParameter(ge=0, le=10**9)] = 0,
    limit: Limit = None,
) -> FactPage:
    """Gives one page of the facts that pass a filter, and how many pass it with each status."""
    wanted = Filter(services.projects.scope(project), search, category, only)
    return fact_page(services.context, wanted, status, order, offset, limit or PAGE)


@get("/facts/{fact_id:int}", sync_to_thread=True, responses=may_raise(NotFound))
def show_fact(services: Injected, fact_id: Id) -> FactDetail:
    """Gives one fact, with a curve of how its strength has gone and will go."""
    return fact_detail(services.context, fact_id)


@get("/projects-with-notes", sync_to_thread=True)
def show_projects_with_notes(services: Injected) -> list[str]:
    """Lists the roots of the projects whose memory folder holds a Markdown file."""
    return projects_with_notes(services.context)


_VIEWS = [show_projects_with_notes, show_today, show_next_session, show_timeline, show_digest, page_of_facts, show_fact]
router = Router("/", route_handlers=[*_VIEWS, show_left_off, preferences.router])
