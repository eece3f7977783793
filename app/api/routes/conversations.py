from datetime import date
from typing import Annotated

from litestar import Router, get
from litestar.params import FromPath, FromQuery, QueryParameter

from app.api.failures import may_raise
from app.api.parameters import AnyProject, Injected, Limit
from app.domain.errors import NotFound, Refused
from app.domain.paging import LARGEST_PAGE, SMALLEST_PAGE, USUAL_PAGE
from app.services.screens.conversation import Conversation, Stretch, open_conversation
from app.services.screens.recent_conversations import RecentConversation, recent_conversations

RECENT_SHOWN = 30


@get("/conversations", sync_to_thread=True, responses=may_raise(NotFound))
def list_conversations(
    services: Injected,
    project: AnyProject = None,
    agent: FromQuery[str | None] = None,
    since: FromQuery[date | None] = None,
    until: FromQuery[date | None] = None,
    limit: Limit = None,
) -> list[RecentConversation]:
    """Lists the latest sessions under their titles, without those of excluded projects."""
    project_id = services.projects.scope(project)
    return recent_conversations(services.context, project_id, agent, since, until, limit or RECENT_SHOWN)


@get("/conversations/{session_id:str}", sync_to_thread=True, responses=may_raise(NotFound, Refused))
def show_conversation(
    services: Injected,
    session_id: FromPath[str],
    project: AnyProject = None,
    around: FromQuery[str | None] = None,
    before: FromQuery[str | None] = None,
    after: FromQuery[str | None] = None,
    skip: Annotated[int, QueryParameter(ge=0, le=LARGEST_PAGE)] = 0,
    size: Annotated[int, QueryParameter(ge=SMALLEST_PAGE, le=LARGEST_PAGE)] = USUAL_PAGE,
    commands: FromQuery[bool] = True,
) -> Conversation:
    """Gives a session with about `size` characters of its turns: the first, or those around, before or after a message.

    The start of an id will do. A turn that is cut short has a `cut_at`: ask around it, with that as `skip`, for the
    rest. With `project`, only that project's sessions are found. Without `commands` there are no edits, and only the
    commands that met an error.
    """
    wanted = Stretch(size, around, before, after, skip, commands)
    project_id = services.projects.scope(project)
    return open_conversation(services.context, services.recent_work, session_id, project_id, wanted)


router = Router("/", route_handlers=[list_conversations, show_conversation])
