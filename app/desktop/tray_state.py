from dataclasses import dataclass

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


def describe(services: Services) -> TrayState:
    """Holds no counter that ticks, since redrawing a menu closes it under the pointer."""
    status, projects = services.overview.status(), services.projects.overview()
    latest = LatestProject(projects[0].root, projects[0].name) if projects else None
    if status.pulse.paused:
        return TrayState("paused", "Paused: nothing said now is read", latest)
    if status.pulse.faults:
        return TrayState("fault", "Needs attention: see the dashboard", latest)
    if status.pulse.dreaming:
        return TrayState("dreaming", "Dreaming", latest)
    if status.open_findings:
        return TrayState("review", f"{status.open_findings} to review", latest)
    return TrayState("watching", "Watching", latest)
