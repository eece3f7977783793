from litestar import Router, get, post
from litestar.params import JSONBody

from app.api.parameters import AnyProject, Id, Injected, Limit
from app.domain.actions import Approval
from app.services.curation.memory.revision import Revision, revise
from app.services.curation.staging import StagedView
from app.services.curation.topic_dream import TopicRequest, TopicView

PLANS_SHOWN = 30


@post("/topics", sync_to_thread=True, status_code=200)
def dream_on_topic(services: Injected, data: JSONBody[TopicRequest]) -> TopicView:
    return services.topic_dream.run(data)


@get("/staged", sync_to_thread=True)
def list_plans(services: Injected, project: AnyProject = None, limit: Limit = None) -> list[StagedView]:
    return services.staging.recent(services.projects.scope(project), limit or PLANS_SHOWN)


@get("/staged/{dream_id:int}", sync_to_thread=True)
def show_plan(services: Injected, dream_id: Id) -> StagedView:
    return services.staging.one(dream_id)


@post("/staged/{dream_id:int}/revise", sync_to_thread=True)
def revise_plan(services: Injected, dream_id: Id, data: JSONBody[Revision]) -> StagedView:
    return revise(services.context, services.staging, dream_id, data)


@post("/staged/{dream_id:int}/apply", sync_to_thread=True, status_code=200)
def apply_plan(services: Injected, dream_id: Id, data: JSONBody[Approval]) -> StagedView:
    return services.staging.apply(dream_id, data)


@post("/staged/{dream_id:int}/undo", sync_to_thread=True, status_code=200)
def undo_plan(services: Injected, dream_id: Id) -> StagedView:
    return services.undo.plan(dream_id)


router = Router("/", route_handlers=[dream_on_topic, list_plans, show_plan, revise_plan, apply_plan, undo_plan])
