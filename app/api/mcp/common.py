from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated

from mcp.types import ToolAnnotations
from pydantic import Field

from app.system.client import Client

READS = ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=False)
ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)
CHANGES = ToolAnnotations(read_only_hint=False, destructive_hint=True, open_world_hint=False)

Project = Annotated[str | None, Field(description="The absolute path of the project's folder, if not the current one.")]
Connect = Callable[[], AbstractContextManager[Client]]
