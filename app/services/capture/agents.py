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
from app.services.privacy.held_notes import storable_path
from app.services.privacy.instruction_files import CONSENT_SETTING, InstructionFiles
from app.store import cursors
from app.store.tables import SessionRow

# Clients keep adding kinds of bookkeeping, but write only a few such rows between two turns.
MOST_MISSES = 20
MOST_UNPROMPTED = 3
LATEST_TRANSCRIPTS = 10
NAMED_FILES = 3
STILL_GROWING = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class AgentView:
    name: str
    label: str
    folder: str
    installed: bool
    on: bool
    sessions: int
    # Those that a program drives, and that the setting capture.sdk_sessions does not let in.
    left_out: int


def overview(context: Context) -> list[AgentView]:
    with context.database.read() as db:
        sessions = dict(db.exec(select(SessionRow.agent, func.count()).group_by(SessionRow.agent)).all())
        left_out = [path for path, _ in cursors.left_out(db)]
    on = context.agents_on()
    return [
        AgentView(
            name,
            agent.reader.label,
            str(agent.folder),
            agent.is_installed,
            agent in on,
            sessions.get(name, 0),
            sum(path.startswith(f"{agent.folder}{os.sep}") for path in left_out),
        )
        for agent in context.agents
        if (name := agent.reader.name)
    ]


def checks(context: Context) -> list[Check]:
    views = zip(context.agents, overview(context), strict=True)
    return [*(_check(view, format_fault(context, agent)) for agent, view in views), *_outside_files(context)]


def unknown_name(given: Iterable[str]) -> str:
    """Returns a fault if any of the names is not an agent's, or else nothing."""
    names = [reader.name for reader in READERS]
    wrong = [name for name in given if name not in names]
    return f"capture.agents_off names “{wrong[0]}”, but the agents are {', '.join(names)}." if wrong else ""


def setting_fault(context: Context) -> str:
    """Returns a fault if the setting capture.agents_off names an unknown agent, or else nothing."""
    return unknown_name(context.settings.current().capture.agents_off)


def format_fault(context: Context, agent: Agent) -> str:
    """Returns a fault while the agent's latest transcripts mean nothing to us, or have lost their prompts."""
    with context.database.read() as db:
        latest = cursors.latest_under(db, f"{agent.folder}{os.sep}", LATEST_TRANSCRIPTS)
    since = (context.now() - STILL_GROWING).timestamp()
    states = [one.reader_state for one in latest if one.modified >= since and os.path.exists(one.path)]  # noqa: PTH110
    if not states or agent not in context.agents_on():
        return ""
    if states[0].get("misses", 0) >= MOST_MISSES:
        return f"{agent.reader.label} is writing rows that Dormouse does not understand, so nothing is learned from it."
    unprompted = 0
    for state in states:
        unprompted += state.get("unprompted", 0)
        if state.get("was_prompted"):
            break
    if unprompted >= MOST_UNPROMPTED:
        return f"{agent.reader.label} is answering prompts that Dormouse cannot find, so nothing you say there is read."
    return ""


def _outside_files(context: Context) -> list[Check]:
    with context.database.read() as db:
        waiting = InstructionFiles(context, db).waiting()
    if not waiting:
        return []
    named = [f"{storable_path(one.named_by)} leads to {storable_path(one.path)}" for one in waiting[:NAMED_FILES]]
    more = f", and {len(waiting) - NAMED_FILES:,} more" if len(waiting) > NAMED_FILES else ""
    detail = f"Outside its project, and so not read without your consent: {'; '.join(named)}{more}."
    return [Check("instructions", Health.OFF, detail, f"Add the file or its folder to the setting {CONSENT_SETTING}.")]


def _check(agent: AgentView, fault: str) -> Check:
    if not agent.installed:
        return Check(agent.name, Health.OFF, f"{agent.label} is not installed: there is no {agent.folder}.")
    if not agent.on:
        return Check(
            agent.name,
            Health.OFF,
            "Switched off. What is said meanwhile is read once it is on again.",
            "Take it out of the setting capture.agents_off.",
        )
    if fault:
        return Check(agent.name, Health.FAULT, fault, "Its format has probably changed. Upgrade Dormouse.")
    detail = f"Watching {agent.folder}. Sessions: {agent.sessions:,}."
    if not agent.left_out:
        return Check(agent.name, Health.OK, detail)
    remedy = "`dormouse config set capture.sdk_sessions all` reads those too."
    return Check(agent.name, Health.OK, f"{detail} Left out as a program's: {agent.left_out:,}.", remedy)
