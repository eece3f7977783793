from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated

from mcp.types import ToolAnnotations
from pydantic import Field

from app.system.client import Client

READS = ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=False)
ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
CHANGES = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

Project = str | None
Limit = Annotated[int, Field(ge=1, le=50)]
Connect = Callable[[], AbstractContextManager[Client]]
