"""Builds the Litestar app. Errors become HTTP here and nowhere else."""

import logging
import mimetypes
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from litestar import Litestar, Request, Response, Router, get, post
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.response import Redirect
from litestar.static_files import create_static_files_router

from app.api.guard import SIGN_IN_PATH, Keys
from app.api.mcp.over_http import mcp_route
from app.api.routes import (
    capture,
    dreams,
    facts,
    findings,
    forget,
    llm,
    memory,
    monologue,
    recall,
    screens,
    staged,
    status,
)
from app.domain.errors import BadInput, DormouseError, NotFound, Refused, file_fault
from app.services.suite import Services
from app.system.paths import bundled

log = logging.getLogger(__name__)

MAX_REQUEST_BYTES = 1 << 20
_STATUS_CODES: dict[type[Exception], int] = {BadInput: 400, NotFound: 404, Refused: 409}


def create_app(services: Services, keys: Keys, show_window: Callable[[], bool]) -> Litestar:
    @get("/")
    async def home() -> Redirect:
        """Redirects to the dashboard."""
        return Redirect("/dashboard/dreams.html")

    @post(SIGN_IN_PATH, status_code=200)
    async def sign_in() -> dict[str, str]:
        """Gives the token in exchange for a dashboard address's one-time code, which is sent as the bearer."""
        return {"token": keys.address.token}

    @post("/api/window", sync_to_thread=True, status_code=200)
    def window() -> dict[str, bool]:
        """Opens the dashboard on the desktop, and says whether it could."""
        return {"shown": show_window()}

    # Some Windows registries call .js plain text, and browsers refuse such a module.
    mimetypes.add_type("text/javascript", ".js")
    modules = (status, capture, facts, findings, dreams, monologue, recall, memory, staged, forget, llm, screens)
    api = Router("/api", route_handlers=[module.router for module in modules])
    return Litestar(
        [
            home,
            sign_in,
            window,
            api,
            mcp_route(keys.address),
            create_static_files_router("/dashboard", [bundled("ui")]),
        ],
        dependencies={"services": Provide(lambda: services, sync_to_thread=False)},
        exception_handlers={Exception: _error_response, HTTPException: _error_response},
        request_max_body_size=MAX_REQUEST_BYTES,
        logging_config=None,
        openapi_config=OpenAPIConfig(
            "Dormouse",
            version("dormouse"),
            path="/api/schema",
            use_handler_docstrings=True,
            render_plugins=[JsonRenderPlugin()],
        ),
    )


def _error_response(request: Request[Any, Any, Any], error: Exception) -> Response[dict[str, str]]:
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
    return Response({"title": title, "remedy": remedy}, status_code=code)
