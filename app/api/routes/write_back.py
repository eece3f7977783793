from dataclasses import dataclass

from litestar import Router, get, post
from litestar.params import JSONBody

from app.api.failures import may_raise
from app.api.parameters import AnyProject, Id, Injected
from app.domain.errors import NotFound, Refused
from app.domain.findings import Resolution
from app.services.curation.instructions.cases import Choice
from app.services.curation.instructions.editing import Preview
from app.services.curation.instructions.promoting import Promotion
from app.services.dreams.inbox import FindingView
from app.services.facts.decisions import DecisionView


@dataclass
class FileChoice:
    resolution: Resolution
    text: str = ""
    fact_id: int | None = None
    # From the preview, which itself needs none.
    token: str = ""


@dataclass
class Promoted:
    to: str = ""
    text: str = ""
    folder: str = ""
    token: str = ""


@get("/findings/unwritten", sync_to_thread=True, responses=may_raise(NotFound))
def list_unwritten(services: Injected, project: AnyProject = None) -> list[FindingView]:
    """Lists the decided findings whose losing words are still in a file, where the agent reads them."""
    return services.review.unwritten(services.projects.scope(project))


@post("/findings/{finding_id:int}/edit-file/preview", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def preview_file_edit(services: Injected, finding_id: Id, data: JSONBody[FileChoice]) -> Preview:
    """Shows what deciding a finding in this way would change in files, and writes nothing."""
    return services.settling.preview(Choice(finding_id, data.resolution, data.text, data.fact_id))


@post("/findings/{finding_id:int}/edit-file", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def edit_file(services: Injected, finding_id: Id, data: JSONBody[FileChoice]) -> DecisionView:
    """Decides a finding, unless it is already decided so, and changes the files as the preview with `token` showed."""
    return services.settling.write(Choice(finding_id, data.resolution, data.text, data.fact_id), data.token)


@post("/facts/{fact_id:int}/promote/preview", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def preview_promotion(services: Injected, fact_id: Id, data: JSONBody[Promoted]) -> Preview:
    """Shows a fact's line in an instruction file, with any warnings, and writes nothing.

    `to` is `project`, `local`, `user` or a path. `folder` names the project for a fact that holds in all.
    """
    return services.promoting.preview(fact_id, Promotion(data.to, data.text, data.folder))


@post("/facts/{fact_id:int}/promote", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def promote_fact(services: Injected, fact_id: Id, data: JSONBody[Promoted]) -> DecisionView:
    """Writes a fact into an instruction file as the preview with `token` showed, and makes it active."""
    return services.promoting.write(fact_id, Promotion(data.to, data.text, data.folder), data.token)


router = Router("/", route_handlers=[list_unwritten, preview_file_edit, edit_file, preview_promotion, promote_fact])
