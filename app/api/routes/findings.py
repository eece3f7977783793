from dataclasses import dataclass

from litestar import Router, get, post
from litestar.params import JSONBody

from app.api.failures import may_raise
from app.api.parameters import AnyProject, Id, Injected, Limit
from app.domain.errors import NotFound, Refused
from app.domain.findings import Resolution, Settled
from app.services.dreams.inbox import FindingView
from app.services.facts.decisions import DecisionView


@dataclass
class Choice:
    resolution: Resolution
    text: str = ""
    fact_id: int | None = None


@dataclass
class Choices:
    ids: list[int]
    resolution: Resolution


@get("/findings", sync_to_thread=True, responses=may_raise(NotFound))
def list_findings(services: Injected, project: AnyProject = None, limit: Limit = None) -> list[FindingView]:
    """Lists the open findings, best first."""
    return services.inbox.open_findings(services.projects.scope(project), limit)


@get("/findings/settled", sync_to_thread=True)
def list_settled(services: Injected) -> list[Settled]:
    """Lists the findings that the person has decided, breaches aside, as an export keeps them."""
    return services.inbox.settled()


@post("/findings/{finding_id:int}/resolve", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def resolve_finding(services: Injected, finding_id: Id, data: JSONBody[Choice]) -> DecisionView:
    """Decides an open finding.

    `text` is the new wording for `edit`, or the scope for `both-hold`. `fact_id` names its fact, if not the newer.
    """
    return services.review.resolve(finding_id, data.resolution, data.text, data.fact_id)


@post("/findings/resolve", sync_to_thread=True, responses=may_raise(NotFound))
def resolve_findings(services: Injected, data: JSONBody[Choices]) -> list[DecisionView]:
    """Decides several findings in the same way, all or none. One that is no longer open is passed over."""
    return services.review.resolve_all(data.ids, data.resolution)


@post("/decisions/latest/undo", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def undo_latest(services: Injected) -> DecisionView:
    """Takes back the person's latest decision that still stands."""
    return services.undo.decision()


@post("/decisions/{decision_id:int}/undo", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def undo(services: Injected, decision_id: Id) -> DecisionView:
    """Takes back one decision, unless what it changed has changed again since."""
    return services.undo.decision(decision_id)


router = Router("/", route_handlers=[list_findings, list_settled, resolve_finding, resolve_findings, undo_latest, undo])
