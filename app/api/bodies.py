"""Declares the bodies that Litestar cannot derive from a route's signature."""

from dataclasses import dataclass
from types import NoneType

from litestar.openapi import ResponseSpec
from litestar.openapi.spec import OpenAPIMediaType, Operation, RequestBody

# A route that returns None sends `null`, where Litestar would declare no body.
ANSWERS_NULL = {200: ResponseSpec(NoneType, generate_examples=False, description="Done.")}


def raw_body(media_type: str, description: str) -> type[Operation]:
    """Declares the body of a route that takes it as bytes. It is given as the route's `operation_class`."""

    @dataclass
    class TakingBytes(Operation):
        def __post_init__(self) -> None:
            self.request_body = RequestBody({media_type: OpenAPIMediaType()}, description)

    return TakingBytes
