"""The results of the checks that `dormouse doctor` runs."""

from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    """The outcome of a check."""

    OK = "ok"
    # Optional, and not switched on.
    OFF = "off"
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Check:
    """The result of checking one part of the app, with a remedy if it is at fault."""

    name: str
    status: Health
    detail: str
    remedy: str = ""
