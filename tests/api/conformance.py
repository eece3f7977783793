"""Calls a running server, and holds each answer against the schema that it serves."""

from http import HTTPStatus

import schemathesis
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from app.system.client import Client

schemathesis.serializer.alias("application/jsonl", "application/octet-stream")

HEAD_CHECKS = [status_code_conformance, content_type_conformance, response_headers_conformance]


class Api:
    def __init__(self, server):
        self.server = server
        self.signed = {"Authorization": f"Bearer {server.address.token}"}
        self.document = Client(server.address).get("/schema/openapi.json")
        # The served schema lets an answer gain fields. Here, one that it does not name is a fault.
        for shape in self.document["components"]["schemas"].values():
            if "properties" in shape:
                shape["additionalProperties"] = False
        self.schema = schemathesis.openapi.from_dict(self.document)
        self.schema.config.update(base_url=server.address.origin)
        # Otherwise many requests would go without the token, and get no further than the guard.
        self.schema.config.generation.update(with_security_parameters=False)
        self.operations = {found.ok().label: found.ok() for found in self.schema.get_all_operations()}
        # Those that have succeeded with something in their answer.
        self.answered = set()

    def send(self, case, headers):
        # A scan loads the models, which on a busy machine takes longer than the usual ten seconds.
        response = case.call(headers=headers, allow_redirects=False, timeout=300)
        # A hook with nothing to say sends no bytes, which the schema can only say in words.
        silent = case.path == "/api/hook" and response.status_code == HTTPStatus.OK and not response.content
        case.validate_response(response, checks=HEAD_CHECKS if silent else [*HEAD_CHECKS, response_schema_conformance])
        return response

    def case(self, label, body=None, **parameters):
        operation = self.operations[label]
        in_path = {name: parameters.pop(name) for name in list(parameters) if f"{{{name}}}" in operation.path}
        return operation.Case(path_parameters=in_path, query=parameters, **({} if body is None else {"body": body}))

    def __call__(self, label, body=None, **parameters):
        """Gives the answer to a request that has to succeed."""
        response = self.send(self.case(label, body, **parameters), self.signed)
        assert response.status_code < HTTPStatus.BAD_REQUEST, (label, response.text)
        answer = response.json() if response.content else None
        if answer not in ([], {}):
            self.answered.add(label)
        return answer
