"""public_surface.txt lists what programs may rely on. A line may be added to it, and never changed or removed."""

import asyncio
from enum import EnumType
from pathlib import Path
from typing import get_args

import typer

from app.api.factory import create_app
from app.api.guard import Keys
from app.api.mcp.tools import create_server
from app.cli.main import cli
from app.system.owner import Address
from app.system.settings import Settings
from tests.test_docs import commands

SNAPSHOT = Path(__file__).with_name("public_surface.txt")
PUBLIC_ROUTES = ("/api/health", "/api/facts")


def choices(annotation):
    return [
        choice.value for kind in (annotation, *get_args(annotation)) if isinstance(kind, EnumType) for choice in kind
    ]


def command_lines():
    for name, command in commands(typer.main.get_command(cli)):
        yield name
        arguments = [one for one in command.params if not one.opts[0].startswith("-")]
        for one in command.params:
            for spelling in [f"argument {arguments.index(one) + 1}"] if one in arguments else one.opts:
                yield f"{name} {spelling}{' (required)' if one.required else ''}"
                yield from (f"{name} {spelling} = {choice}" for choice in choices(one.type_descriptor.annotation))


def fields(path, schema, root):
    while "$ref" in schema:
        reference, schema = schema["$ref"], root
        for step in reference.split("/")[1:]:
            schema = schema[step]
    yield from (f"{path} = {choice}" for choice in schema.get("enum", ()))
    if "type" in schema:
        yield f"{path}: {schema['type']}"
    for other in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from fields(path, other, root)
    if "items" in schema:
        yield from fields(f"{path}[]", schema["items"], root)
    for name, inner in schema.get("properties", {}).items():
        yield from fields(f"{path}.{name}", inner, root)


def tool_lines():
    for tool in asyncio.run(create_server(None).list_tools()):
        yield f"mcp {tool.name} requires {', '.join(sorted(tool.input_schema.get('required', ()))) or 'nothing'}"
        yield from fields(f"mcp {tool.name} takes", tool.input_schema, tool.input_schema)
        yield from fields(f"mcp {tool.name} gives", tool.output_schema, tool.output_schema)


def route_lines(services):
    schema = create_app(services, Keys(Address(1, "")), bool).openapi_schema.to_schema()
    for path in PUBLIC_ROUTES:
        operation = schema["paths"][path]["get"]
        for one in operation.get("parameters", ()):
            required = " (required)" if one["required"] else ""
            yield from fields(f"GET {path} ?{one['name']}{required}", one["schema"], schema)
        yield from fields(
            f"GET {path} gives", operation["responses"]["200"]["content"]["application/json"]["schema"], schema
        )


def surface(services):
    return {*command_lines(), *tool_lines(), *route_lines(services), *(f"setting {key}" for key in Settings().flat())}


def test_nothing_public_has_gone_and_nothing_is_offered_by_accident(services):
    offered, promised = surface(services), set(SNAPSHOT.read_text().splitlines())

    assert sorted(promised - offered) == [], "Programs written against a release rely on these."
    assert sorted(offered - promised) == [], f"If these are meant to last, add them to {SNAPSHOT.name}."
