"""Defines the MCP tools that search the record and open it."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from mcp.server.mcpserver import MCPServer, Resolve

from app.api.mcp import place, results
from app.api.mcp.common import READS, Connect, Limit, Project
from app.system.client import conversation_path

PAGE_CHARACTERS = 8000


def add_record_tools(server: MCPServer, api: Connect, current_folder: Callable[..., Any]) -> None:
    @server.tool(annotations=READS)
    def memory_search(
        query: str,
        here: Annotated[str, Resolve(current_folder)],
        limit: Limit = 10,
        project: Project = None,
        agent: str = "",
        speaker: Literal["user", "assistant", "tool"] | None = None,
        since: str = "",
        until: str = "",
    ) -> results.Found:
        """Search past conversations and facts. Use it before asking or working out why something was chosen, how it
        was fixed or what the user said. Ask a whole question. Dates are YYYY-MM-DD, and `project`
        is an absolute path. A candidate is unconfirmed.
        """
        narrowing = {"agent": agent, "speaker": speaker, "since": since or None, "until": until or None}
        with api() as client:
            body = {"text": query, "project": place.required(client, project or here)}
            return results.Found.model_validate(client.post("/search", body | narrowing, limit=limit))

    @server.tool(annotations=READS)
    def session_show(
        session_id: str,
        here: Annotated[str, Resolve(current_folder)],
        around: str = "",
        before: str = "",
        after: str = "",
        skip: int = 0,
        project: Project = None,
    ) -> results.Conversation:
        """Read a past session around, before or after a message id. `skip` goes on from a turn's `cut_at`."""
        page = {"around": around or None, "before": before or None, "after": after or None, "skip": skip}
        with api() as client:
            folder, path = place.required(client, project or here), conversation_path(session_id)
            return results.Conversation.model_validate(client.get(path, project=folder, size=PAGE_CHARACTERS, **page))
