"""Defines the MCP tools. They call the HTTP API, so every client sees the same store, over stdio or HTTP."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Annotated, Literal

from mcp.server.mcpserver import Context, ListRoots, MCPServer, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ListRootsResult

from app.api.mcp import place, results
from app.api.mcp.brevity import BriefServer
from app.api.mcp.common import ADDS, CHANGES, READS, Connect, Limit, Project
from app.api.mcp.curation import add_curation_tools
from app.api.mcp.record import add_record_tools
from app.domain.dreams import Depth
from app.domain.errors import DormouseError, file_fault
from app.domain.facts import Category
from app.domain.findings import Resolution
from app.system.client import Client

INSTRUCTIONS = (
    "Dormouse is the user's local memory of this project: its earlier conversations, facts and notes."
    " Search it before asking for, or working out again, something that may have come up before."
    " A `project`, `folder` or `workspace_id` is the absolute path of a project, if not the current one."
    " Where facts are in conflict, ask the user which holds."
)
FINDINGS_IN_REPORT = 10
CANDIDATE_NOTE = "Searchable now. It is injected once the user accepts it in Dormouse, or says it themselves."


def create_server(connect: Connect, *, given: str | None = None, local: bool = False) -> MCPServer:
    """Builds the MCP server with all its tools.

    A `local` server was started by its client, so the client's roots and working folder say where it is.
    """
    server = BriefServer("dormouse", instructions=INSTRUCTIONS, version=version("dormouse"), log_level=None)

    def ask_for_roots(context: Context) -> ListRootsResult | ListRoots:
        offered = context.client_capabilities and context.client_capabilities.roots is not None
        return ListRoots() if local and offered and not given else ListRootsResult(roots=[])

    def current_folder(roots: Annotated[ListRootsResult, Resolve(ask_for_roots)]) -> str:
        offered = (place.folder_of_root(str(root.uri)) for root in roots.roots)
        return place.first_known([given, *offered, place.working_folder() if local else None]) or ""

    @contextmanager
    def api() -> Iterator[Client]:
        try:
            with connect() as client:
                yield client
        except DormouseError as error:
            raise ToolError(str(error)) from error
        except OSError as error:
            raise ToolError(str(file_fault(error))) from error

    add_record_tools(server, api, current_folder)

    @server.tool(annotations=ADDS)
    def memory_remember(
        text: str,
        here: Annotated[str, Resolve(current_folder)],
        category: Category | None = None,
        project: Project = None,
    ) -> results.Remembered:
        """Propose one lasting, self-contained fact about the project. The user confirms it in Dormouse."""
        with api() as client:
            body = {"text": text, "category": category, "project": place.required(client, project or here)}
            fact = client.post("/facts/proposals", body)
        note = CANDIDATE_NOTE if fact["status"] == "candidate" else f"It was known already, and is {fact['status']}."
        return results.Remembered.model_validate(fact | {"note": note})

    @server.tool(annotations=ADDS)
    def memory_feedback(fact_id: int, vote: Literal["up", "down"]) -> results.Vote:
        """Say that a fact helped, or was beside the point. It then ranks higher or lower."""
        with api() as client:
            return results.Vote.model_validate(client.post(f"/facts/{fact_id}/vote", {"vote": vote}))

    @server.tool(annotations=READS)
    def working_memory(here: Annotated[str, Resolve(current_folder)], project: Project = None) -> results.WorkingMemory:
        """What recent sessions left open, with a dated brief."""
        with api() as client:
            memory = client.get("/working-memory", project=place.required(client, project or here))
            return results.WorkingMemory.model_validate(memory)

    @server.tool(annotations=ADDS)
    def dream_trigger(
        cycle_type: Depth, here: Annotated[str, Resolve(current_folder)], project: Project = None
    ) -> results.Report:
        """Look for contradictions, changing no fact. micro takes 50 facts, standard 500, deep 5,000 and minutes."""
        with api() as client:
            body = {"cycle_type": cycle_type, "project": place.required(client, project or here)}
            return _report(client.post("/dreams", body))

    @server.tool(annotations=READS)
    def dream_reports(
        here: Annotated[str, Resolve(current_folder)], limit: Limit = 5, project: Project = None
    ) -> results.Reports:
        """The dream reports of the last five days, newest first."""
        with api() as client:
            reports = client.get("/dreams/reports", project=project or here or None)
        return results.Reports(reports=[_report(report) for report in reports[:limit]])

    @server.tool(annotations=READS)
    def findings_list(
        here: Annotated[str, Resolve(current_folder)], limit: Limit = 20, project: Project = None
    ) -> results.Findings:
        """Open contradictions, duplicates, breaches and stale facts. A pair is [older, newer].

        While `unjudged_facts` is above 0, more may come.
        """
        with api() as client:
            found = client.get("/findings", project=project or here or None, limit=limit)
            unjudged = client.get("/status", project=project or here or None)["unjudged_facts"]
        return results.Findings(findings=found, unjudged_facts=unjudged)

    @server.tool(annotations=CHANGES)
    def finding_resolve(
        finding_id: int, resolution: Resolution, text: str = "", fact_id: int | None = None
    ) -> results.Decision:
        """Record the user's decision on a finding. Ask them first.

        `text` is the new wording for edit, or the scope for both-hold. `fact_id` names its fact, if not the newer.
        """
        with api() as client:
            choice = {"resolution": resolution, "text": text, "fact_id": fact_id}
            return results.Decision.model_validate(client.post(f"/findings/{finding_id}/resolve", choice))

    add_curation_tools(server, api, current_folder)
    return server


def _report(answer: object) -> results.Report:
    report = results.Report.model_validate(answer)
    return report.model_copy(update={"findings": report.findings[:FINDINGS_IN_REPORT]})
