from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    OK = "ok"
    # Optional, and not switched on.
    OFF = "off"
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    status: Health
    detail: str
    remedy: str = ""
