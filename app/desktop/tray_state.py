from dataclasses import dataclass

from app.services.overview import StatusView
from app.services.projects import project_name
from app.services.suggestions import SuggestionView
from app.services.suite import Services


@dataclass(frozen=True, slots=True)
class LatestProject:
    root: str
    name: str


@dataclass(frozen=True, slots=True)
class TrayState:
    icon: str
    line: str
    # The one that the menu's dreams are about.
    project: LatestProject | None
    # The one that the line is about.
    suggestion: SuggestionView | None
    snoozed: bool


def describe(services: Services) -> TrayState:
    """Holds no counter that ticks, since redrawing a menu closes it under the pointer."""
    status, projects = services.overview.status(), services.projects.overview()
    latest = LatestProject(projects[0].root, projects[0].name) if projects else None
    suggestion = status.attention[0] if status.attention and not status.pulse.paused else None
    return TrayState(*_icon_and_line(status), latest, suggestion, status.snoozed_until is not None)


def _icon_and_line(status: StatusView) -> tuple[str, str]:
    if status.pulse.paused:
        return "paused", "Paused: nothing said now is read"
    if status.attention:
        return "suggestion", f"{project_name(status.attention[0].project)}: {status.attention[0].title}"
    if status.pulse.faults:
        return "fault", "Needs attention: see the dashboard"
    if status.pulse.dreaming:
        return "dreaming", "Dreaming"
    return ("review", f"{status.open_findings} to review") if status.open_findings else ("watching", "Watching")
