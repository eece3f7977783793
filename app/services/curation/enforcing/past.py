"""Finds the recorded commands and edits that permission rules would have matched."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial
from pathlib import Path, PureWindowsPath

from sqlmodel import Session, col, select

from app.domain.turns import COMMAND_KINDS, TurnKind
from app.engines.enforcing.patterns import Anchors, Pattern, Tool
from app.engines.redaction import redact
from app.engines.text import shorten
from app.services.base.context import Context
from app.services.curation.enforcing.settings_files import SettingsLevel
from app.services.privacy.readable import readable_sessions
from app.store.tables import FolderRow, ProjectRow, TurnRow

EXAMPLES = 5
EXAMPLE_CHARACTERS = 160


@dataclass(frozen=True, slots=True)
class PastCall:
    """A command that was run, or the path of a file that was edited."""

    text: str
    at: datetime
    session_id: str
    message_id: str


@dataclass(frozen=True, slots=True)
class PastMatches:
    """What permission rules would have matched among the recorded commands, or among the edits."""

    # "command" or "edit".
    noun: str
    recorded: int
    matched: int
    # The latest that differ, newest first.
    examples: list[PastCall]


def past_matches(
    context: Context, patterns: Sequence[Pattern], level: SettingsLevel, project_id: int | None
) -> list[PastMatches]:
    """Looks through what was done in a project or, without one, in all. Reads are not recorded."""
    commands, edits = ([one for one in patterns if one.tool is tool] for tool in (Tool.BASH, Tool.EDIT))
    found = []
    with context.database.read() as db:
        anchors = cache(partial(_anchors, context, db, level))

        def is_run(line: str, _project: int) -> bool:
            return any(pattern.matches_command(line) for pattern in commands)

        def is_edited(path: str, project: int) -> bool:
            starts = anchors(project)
            # Other agents name a file from the project's folder.
            file = path if PureWindowsPath(path).anchor else f"{starts[0].start}/{path}"
            return any(pattern.matches_file(file, start) for pattern in edits for start in starts)

        if commands:
            found.append(_tally("command", _recorded(context, db, COMMAND_KINDS, project_id), is_run))
        if edits:
            found.append(_tally("edit", _recorded(context, db, [TurnKind.EDIT], project_id), is_edited))
    return found


def _recorded(
    context: Context, db: Session, kinds: Sequence[TurnKind], project_id: int | None
) -> list[tuple[PastCall, int]]:
    """Returns the calls that may be shown, each with its project."""
    of_kind = col(TurnRow.kind).in_(kinds)
    sessions = select(TurnRow.session_id).where(of_kind).distinct()
    if project_id is not None:
        sessions = sessions.where(TurnRow.project_id == project_id)
    calls = select(TurnRow.text, TurnRow.at, TurnRow.message_id, TurnRow.project_id).where(of_kind)
    return [
        (PastCall(text, at, readable.session.id, message_id), project)
        for readable in readable_sessions(context, db, db.exec(sessions).all(), project_id)
        for text, at, message_id, project in db.exec(calls.where(readable.turns))
    ]


def _tally(noun: str, calls: list[tuple[PastCall, int]], matches: Callable[[str, int], bool]) -> PastMatches:
    is_matched = cache(matches)
    matched = [call for call, project in calls if is_matched(call.text, project)]
    latest = {call.text: call for call in sorted(matched, key=lambda call: call.at)}
    examples = [
        PastCall(shorten(redact(call.text), EXAMPLE_CHARACTERS), call.at, call.session_id, call.message_id)
        for call in sorted(latest.values(), key=lambda call: call.at, reverse=True)[:EXAMPLES]
    ]
    return PastMatches(noun, len(calls), len(matched), examples)


def _anchors(context: Context, db: Session, level: SettingsLevel, project_id: int) -> list[Anchors]:
    """Takes each session to have started at the top of the project or of one of its worktrees."""
    root = db.get_one(ProjectRow, project_id).root
    folders = db.exec(select(FolderRow.path).where(FolderRow.project_id == project_id)).all()
    tops = [root]
    for folder in sorted(folders, key=len):
        place = PureWindowsPath(folder)
        if place.parent.name == "worktrees" or not any(map(place.is_relative_to, tops)):
            tops.append(folder)
    own = str(context.paths.claude)
    return [Anchors(top, own if level is SettingsLevel.USER else top, str(Path.home())) for top in tops]
