"""Lists the tools in as few characters as say the same, since a model pays for them in every request."""

from typing import Any

from mcp.server.mcpserver import MCPServer
from mcp.types import Tool

Schema = dict[str, Any]


class BriefServer(MCPServer):
    """A server whose tools have their descriptions on one line, and their inputs' schemas written short."""

    async def list_tools(self) -> list[Tool]:
        return [_brief(tool) for tool in await super().list_tools()]


def _brief(tool: Tool) -> Tool:
    inputs = _short(tool.input_schema, tool.input_schema.get("$defs", {}))
    return tool.model_copy(update={"description": " ".join((tool.description or "").split()), "input_schema": inputs})


def _short(schema: Schema, named: dict[str, Schema]) -> Schema:
    """Returns a schema with its named parts in place, and without titles or defaults of nothing."""
    whole = named[schema["$ref"].rpartition("/")[2]] | schema if "$ref" in schema else schema
    short = {key: value for key, value in whole.items() if key not in ("$ref", "$defs", "title") and value is not None}
    if "anyOf" in short:
        short["anyOf"] = [_short(one, named) for one in short["anyOf"]]
    if "items" in short:
        short["items"] = _short(short["items"], named)
    if "properties" in whole:
        short["properties"] = {name: _short(one, named) for name, one in whole["properties"].items()}
    return short
