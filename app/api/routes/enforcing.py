from litestar import Router, get, post
from litestar.params import JSONBody

from app.api.failures import may_raise
from app.api.parameters import AnyProject, Id, Injected
from app.domain.errors import NotFound, Refused
from app.services.curation.enforcing.enforce import Enforcement, EnforcementPreview, enforce, preview_enforcement
from app.services.curation.enforcing.offers import Offer, offer_for, offers
from app.services.facts.decisions import DecisionView


@get(sync_to_thread=True, responses=may_raise(NotFound))
def list_offers(services: Injected, project: AnyProject = None) -> list[Offer]:
    """Lists the active facts that ban a command or a path outright, with the permission rules that would enforce them.

    With `project`, only that project's and those that hold in every project.
    """
    return offers(services.context, services.projects.scope(project))


@get("/{fact_id:int}", sync_to_thread=True, responses=may_raise(NotFound))
def get_offer(services: Injected, fact_id: Id) -> Offer:
    """Gives the permission rules that would enforce one fact. Most facts have none."""
    return offer_for(services.context, fact_id)


@post("/{fact_id:int}/preview", sync_to_thread=True, status_code=200, responses=may_raise(NotFound, Refused))
def preview_rules(services: Injected, fact_id: Id, data: JSONBody[Enforcement]) -> EnforcementPreview:
    """Shows the change to Claude Code's settings, and the past commands and edits that it would have matched."""
    return preview_enforcement(services.context, fact_id, data)


@post("/{fact_id:int}", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def write_rules(services: Injected, fact_id: Id, data: JSONBody[Enforcement]) -> DecisionView:
    """Writes the `ask` or `deny` rules that the preview with this `token` showed, as a decision that can be undone."""
    return enforce(services.context, fact_id, data)


router = Router("/enforcement", route_handlers=[list_offers, get_offer, preview_rules, write_rules])
