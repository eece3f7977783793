"""Applies the filters of a topic dream.

A store has one user and at most one organisation, so other names match nothing.
"""

import getpass
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from app.domain.agents import Host
from app.domain.errors import BadInput
from app.domain.facts import Evidence, Fact, Scope
from app.services.base.context import Context
from app.services.projects.projects import Projects


@dataclass(frozen=True, slots=True)
class Filters:
    agent_id: str | None = None
    user_id: str | None = None
    org_id: str | None = None
    workspace_id: str | None = None


def workspace(projects: Projects, filters: Filters, current: str | None, *, create: bool) -> int:
    """Returns the id of the project meant, found by its folder or, where no other project shares it, by its name."""
    if not (wanted := filters.workspace_id or current):
        raise BadInput("It is not clear which project is meant.", "Name its folder.")
    named = [project.root for project in projects.overview() if project.name == wanted]
    if len(named) > 1:
        raise BadInput(f"Several projects are called {wanted}.", f"Name one by its folder: {', '.join(named)}.")
    return (projects.identify if create else projects.find)(named[0] if named else wanted)


def unknown_owner(context: Context, filters: Filters) -> str:
    """Returns why the filters can match nothing here, or nothing if they can."""
    team = Path(context.settings.current().org.facts_file).stem
    agents = [agent.reader.name for agent in context.agents]
    if filters.agent_id and filters.agent_id not in agents:
        return f"The agents are {', '.join(agents)}."
    if filters.user_id and filters.user_id != getpass.getuser():
        return f"This store holds the memory of the user {getpass.getuser()} alone."
    if filters.org_id and filters.org_id != team:
        return f"The only organisation here is {team}." if team else "No organisation's facts file is set."
    return ""


def passes(context: Context, filters: Filters, fact: Fact, evidence: Sequence[Evidence]) -> bool:
    """Says whether a fact passes the filters for agent and organisation."""

    def agent_of(entry: Evidence) -> str | None:
        in_its_memory = entry.path and Path(entry.path).is_relative_to(context.claude.projects.resolve())
        return Host.CLAUDE_CODE if in_its_memory else entry.agent

    by_agent = not filters.agent_id or filters.agent_id in map(agent_of, evidence)
    return by_agent and (not filters.org_id or fact.scope is Scope.ORG)
