"""Defines the MCP tools for topic dreams, memory folders and their staged actions."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer, Resolve
from pydantic import Field

from app.api.mcp import place, results
from app.api.mcp.common import ADDS, CHANGES, Connect, Project
from app.domain.errors import Refused
from app.domain.topics import DEFAULT_LIMIT, MAX_LIMIT, Format


def add_curation_tools(server: MCPServer, api: Connect, current_folder: Callable[..., Any]) -> None:
    @server.tool(annotations=ADDS)
    def memory_dream(
        topic: str,
        here: Annotated[str, Resolve(current_folder)],
        limit: Annotated[int, Field(ge=1, le=MAX_LIMIT)] = DEFAULT_LIMIT,
        output_format: Format = Format.MD,
        dry_run: bool = True,
        agent_id: Annotated[str | None, Field(description="Such as codex.")] = None,
        user_id: str | None = None,
        org_id: str | None = None,
        workspace_id: Project = None,
    ) -> results.Topic:
        """Report what facts and conversations say on a topic, changing no fact.

        With dry_run false, its actions are staged for memory_dream_apply.
        """
        filters = {"agent_id": agent_id, "user_id": user_id, "org_id": org_id, "workspace_id": workspace_id}
        with api() as client:
            body = {"topic": topic, "limit": limit, "output_format": output_format, "persist": not dry_run}
            report = client.post(
                "/topics", body | {"project": place.required(client, workspace_id or here), "filters": filters}
            )
        # The page says it all, and a model should not pay for it twice.
        return results.Topic.model_validate(
            report | ({"sections": [], "facts": [], "passages": []} if report["page"] else {})
        )

    @server.tool(annotations=CHANGES)
    def memory_dream_apply(
        dream_id: int, confirm: bool = False, approve_forget: bool = False, apply_safe_only: bool = False
    ) -> results.Plan:
        """Apply a dream's staged actions, once the user has seen them and agreed. Nothing happens without confirm.

        merge_duplicates, improve and propose_forget also need approve_forget. apply_safe_only skips what needs review.
        """
        with api() as client:
            approval = {"confirm": confirm, "approve_forget": approve_forget, "safe_only": apply_safe_only}
            return results.Plan.model_validate(client.post(f"/staged/{dream_id}/apply", approval))

    @server.tool(annotations=ADDS)
    def memory_folder_dream(
        here: Annotated[str, Resolve(current_folder)], folder: Project = None, dry_run: bool = True
    ) -> results.FolderPlan:
        """Plan the tidying of a project's Claude Code memory folder, changing no file.

        With dry_run false the plan is kept, for memory_folder_revise and memory_dream_apply.
        """
        with api() as client:
            plan = client.post(
                "/memory/dream", {"folder": place.required(client, folder or here), "persist": not dry_run}
            )
        return results.FolderPlan.model_validate(plan | {"decisions": results.worth_telling(plan["decisions"])})

    @server.tool(annotations=ADDS)
    def memory_folder_revise(
        dream_id: int,
        drop_actions: list[int] | None = None,
        insights: list[str] | None = None,
        merges: list[results.Merge] | None = None,
    ) -> results.Plan:
        """Make a new plan from a memory folder's plan, changing no file.

        Drop actions by number, replace the key insights (up to five), or add merges of topic files that say the same.
        """
        revision = {
            "drop_actions": drop_actions or [],
            "insights": insights,
            "merges": [asdict(one) for one in merges or []],
        }
        with api() as client:
            return results.Plan.model_validate(client.post(f"/staged/{dream_id}/revise", revision))

    @server.tool(annotations=CHANGES)
    def memory_folder_rollback(
        commit: str, here: Annotated[str, Resolve(current_folder)], folder: Project = None, confirm: bool = False
    ) -> results.RolledBack:
        """Undo one commit of a memory folder's history, if the user asked for that. Nothing happens without confirm."""
        with api() as client:
            if not confirm:
                raise Refused("Nothing was changed.", "Pass confirm once the user has agreed.")
            body = {"folder": place.required(client, folder or here), "commit": commit}
            return results.RolledBack.model_validate(client.post("/memory/rollback", body))
