"""Says which agents are read, and whether we still understand them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import func
from sqlmodel import select

from app.agents.registry import READERS, Agent
from app.domain.health import Check, Health
from app.services.base.context import Context
from app.store import cursors
from app.store.tables import SessionRow

# Clients keep adding kinds of bookkeeping, but write only a few such rows between two turns.
MOST_MISSES = 20
STILL_GROWING = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class AgentView:
    name: str
    label: str
    folder: str
    installed: bool
    on: bool
    sessions: int


def overview(context: Context) -> list[AgentView]:
    with context.database.read() as db:
        sessions = dict(db.exec(select(SessionRow.agent, func.count()).group_by(SessionRow.agent)).all())
    on = context.agents_on()
    return [
        AgentView(name, agent.reader.label, str(agent.folder), agent.is_installed, agent in on, sessions.get(name, 0))
        for agent in context.agents
        if (name := agent.reader.name)
    ]


def checks(context: Context) -> list[Check]:
    return [
        _check(view, format_fault(context, agent))
        for agent, view in zip(context.agents, overview(context), strict=True)
    ]


def unknown_name(given: Iterable[str]) -> str:
    """Returns a fault if any of the names is not an agent's, or else nothing."""
    names = [reader.name for reader in READERS]
    wrong = [name for name in given if name not in names]
    return f"capture.agents_off names “{wrong[0]}”, but the agents are {', '.join(names)}." if wrong else ""


def setting_fault(context: Context) -> str:
    """Returns a fault if the setting capture.agents_off names an unknown agent, or else nothing."""
    return unknown_name(context.settings.current().capture.agents_off)


def format_fault(context: Context, agent: Agent) -> str:
    """Returns a fault while the agent's latest transcript ends in a long run of rows that mean nothing to us."""
    with context.database.read() as db:
        latest = cursors.latest_under(db, f"{agent.folder}{os.sep}")
    if latest is None or latest.reader_state.get("misses", 0) < MOST_MISSES or agent not in context.agents_on():
        return ""
    if latest.modified < (context.now() - STILL_GROWING).timestamp() or not os.path.exists(latest.path):  # noqa: PTH110
        return ""
    return f"{agent.reader.label} is writing rows that Dormouse does not understand, so nothing is learned from it."


def _check(agent: AgentView, fault: str) -> Check:
    if not agent.installed:
        return Check(agent.name, Health.OFF, f"{agent.label} is not installed: there is no {agent.folder}.")
    if not agent.on:
        return Check(agent.name, Health.OFF, "Switched off.", "Take it out of the setting capture.agents_off.")
    if fault:
        return Check(agent.name, Health.FAULT, fault, "Its format has probably changed. Upgrade Dormouse.")
    return Check(agent.name, Health.OK, f"Watching {agent.folder}. Sessions: {agent.sessions:,}.")
