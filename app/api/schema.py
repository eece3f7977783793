"""Serves the OpenAPI schema, with what Litestar cannot see from the routes: the guard and the real failures."""

from collections.abc import Iterator
from copy import deepcopy
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from litestar import Request
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from app.api.failures import MEANINGS, Failure
from app.api.guard import is_public

Json = dict[str, Any]

_SCHEMAS = "#/components/schemas/"
_TOKEN = SecurityScheme("http", "The contents of server.token in the state folder, new at each start.", scheme="bearer")


class _Completing(JsonRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: Json) -> bytes:
        return super().render(request, completed(openapi_schema))


def openapi_config() -> OpenAPIConfig:
    return OpenAPIConfig(
        "Dormouse",
        version("dormouse"),
        description="The API of the running app, on 127.0.0.1. `/mcp` and the dashboard's files are not described.",
        path="/api/schema",
        use_handler_docstrings=True,
        components=Components(security_schemes={"token": _TOKEN}),
        render_plugins=[_Completing()],
    )


def completed(derived: Json) -> Json:
    """Gives the schema as it is served, from the one that Litestar derives."""
    document = deepcopy(derived)
    operations = [(path, operation) for path, item in document["paths"].items() for operation in item.values()]
    for path, operation in operations:
        operation["security"] = [] if is_public(path) else [{"token": []}]
        operation["responses"] = _responses(operation)
    body = {"application/json": {"schema": {"$ref": _SCHEMAS + Failure.__name__}}}
    document["components"]["responses"] = {
        str(code): {"description": meaning, "content": body} for code, meaning in MEANINGS.items()
    }
    requests = [[operation.get("requestBody"), operation.get("parameters")] for _, operation in operations]
    _require_every_field_of_answers(document["components"]["schemas"], requests)
    return document


def _responses(operation: Json) -> Json:
    """Lists an operation's answers: its success, its own failures, and those that it shares with others."""
    declared = {int(code): response for code, response in operation["responses"].items()}
    codes = {*declared, 403, 500}
    if operation["security"]:
        codes |= {401, 503}
    if "requestBody" in operation:
        codes.add(413)
    return {
        str(code): {"$ref": f"#/components/responses/{code}"} if code in MEANINGS else _success(code, declared[code])
        for code in sorted(codes)
    }


def _success(code: int, response: Json) -> Json:
    """Drops the stock description, which for 201 promises a URL."""
    status = HTTPStatus(code)
    return response | {"description": status.phrase} if response["description"] == status.description else response


def _require_every_field_of_answers(schemas: Json, requests: list[Any]) -> None:
    """Marks all fields as required in the types that no request uses. An answer has those with a default too."""
    for name in schemas.keys() - set(_referred_to(requests, schemas)):
        if fields := schemas[name].get("properties"):
            schemas[name]["required"] = sorted(fields)
        elif schemas[name]["type"] == "object":
            schemas[name]["additionalProperties"] = False


def _referred_to(part: object, schemas: Json) -> Iterator[str]:
    """Names the schemas that a part of the document refers to, directly or not."""
    match part:
        case {"$ref": str(reference)}:
            yield (name := reference.removeprefix(_SCHEMAS))
            yield from _referred_to(schemas[name], schemas)
        case dict():
            yield from _referred_to(list(part.values()), schemas)
        case list():
            for inner in part:
                yield from _referred_to(inner, schemas)
