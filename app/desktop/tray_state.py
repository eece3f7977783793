"""The tray's icon and its two status lines."""

from datetime import datetime

from app.services.admin.overview import StatusView

LONGEST_LABEL = 64


def icon_and_line(status: StatusView) -> tuple[str, str]:
    """Returns the name of the icon to show, and the menu's first line."""
    if status.pulse.paused:
        return "paused", "Paused: nothing said now is read"
    if status.pulse.faults:
        return "fault", one_line(status.pulse.faults[0])
    line = "Dreaming" if status.pulse.dreaming else "Watching"
    if status.pulse.progress and not status.pulse.dreaming:
        line = one_line(status.pulse.progress[0].label)
    if status.attention:
        return "suggestion", line
    if status.pulse.dreaming:
        return "dreaming", line
    return "review" if status.open_findings else "watching", line


def capture_line(status: StatusView, now: datetime) -> str:
    """Returns the line that says when the last capture was, and what is waiting.

    A time of day stays true for as long as the menu stays open, which "5 minutes ago" does not.
    """
    last = "Nothing captured yet"
    if status.last_capture_at:
        at = status.last_capture_at.astimezone()
        last = f"Last capture {at:%H:%M}" if at.date() == now.astimezone().date() else f"Last capture {at:%Y-%m-%d}"
    backlog = _listed(transcript=status.transcripts_waiting, prompt=status.prompts_waiting)
    return f"{last}, {backlog or 'nothing'} waiting" if backlog or status.last_capture_at else last


def review_line(status: StatusView) -> str:
    return f"{_listed(finding=status.open_findings, candidate=status.candidates) or 'Nothing'} to review"


def one_line(text: str) -> str:
    """Makes a text one short, printable line. Folder names and errors can be of any length and hold anything."""
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return line if len(line) <= LONGEST_LABEL else f"{line[: LONGEST_LABEL - 1]}…"


def _listed(**counts: int) -> str:
    return " and ".join(f"{count:,} {noun}{'s' if count > 1 else ''}" for noun, count in counts.items() if count)
