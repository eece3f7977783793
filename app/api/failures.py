"""Gives each failure its status and its body, for the answers and for the schema alike."""

import logging
from dataclasses import dataclass
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException
from litestar.openapi import ResponseSpec

from app.domain.errors import BadInput, DormouseError, NotFound, Refused, file_fault

log = logging.getLogger(__name__)

MEANINGS = {
    400: "The request, or a file that it names, is not as it should be.",
    401: "The token is missing or wrong.",
    403: "The Host or the Origin is another site's.",
    404: "Something that the request names does not exist.",
    409: "The request is fine, but not in the present state.",
    413: "The body is too large.",
    500: "An unexpected error. The details are in dormouse.log.",
    503: "Something that the work needs, such as a model, a file or the store, is missing for now.",
}
_STATUS_CODES: dict[type[Exception], int] = {BadInput: 400, NotFound: 404, Refused: 409}


@dataclass
class Failure:
    """Says what went wrong and, unless `remedy` is empty, what to do about it."""

    title: str
    remedy: str


def may_raise(*errors: type[DormouseError]) -> dict[int, ResponseSpec]:
    """Declares a route's own failures. Those that routes have in common are added in `schema.py`."""
    return {_STATUS_CODES[error]: ResponseSpec(Failure, generate_examples=False) for error in errors}


def failure_response(request: Request[Any, Any, Any], error: Exception) -> Response[Failure]:
    """Turns any error that a route raises into its answer."""
    error = file_fault(error) if isinstance(error, OSError) else error
    if isinstance(error, DormouseError):
        code, title, remedy = _STATUS_CODES.get(type(error), 503), error.title, error.remedy
    elif isinstance(error, HTTPException):
        faults = error.extra if isinstance(error.extra, list) else []
        code, title = error.status_code, error.detail
        remedy = " ".join(f"{fault.get('key')}: {fault.get('message')}." for fault in faults)
    else:
        log.error("%s %s failed", request.method, request.url.path, exc_info=error)
        code, title, remedy = 500, "Dormouse hit an unexpected error.", "The details are in dormouse.log."
    return Response(Failure(title, remedy), status_code=code)
