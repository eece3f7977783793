"""Builds the Litestar app."""

import mimetypes
from collections.abc import Callable
from dataclasses import dataclass

from litestar import Litestar, Router, get, post
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.response import Redirect
from litestar.static_files import create_static_files_router

from app.api.failures import failure_response
from app.api.guard import SIGN_IN_PATH, Keys
from app.api.mcp.over_http import mcp_route
from app.api.routes import (
    capture,
    conversations,
    dreams,
    enforcing,
    facts,
    findings,
    fixes,
    forget,
    llm,
    memory,
    monologue,
    recall,
    screens,
    staged,
    status,
    write_back,
)
from app.api.schema import openapi_config
from app.services.suite import Services
from app.system.paths import bundled

MAX_REQUEST_BYTES = 1 << 20


@dataclass
class SignedIn:
    token: str


@dataclass
class Shown:
    shown: bool


def create_app(services: Services, keys: Keys, show_window: Callable[[], bool]) -> Litestar:
    @get("/", status_code=302)
    async def home() -> Redirect:
        """Redirects to the dashboard."""
        return Redirect("/dashboard/dreams.html")

    @post(SIGN_IN_PATH, status_code=200)
    async def sign_in() -> SignedIn:
        """Gives the token in exchange for a dashboard address's one-time code, which is sent as the bearer."""
        return SignedIn(keys.address.token)

    @post("/api/window", sync_to_thread=True, status_code=200)
    def window() -> Shown:
        """Opens the dashboard on the desktop, and says whether it could."""
        return Shown(show_window())

    # Some Windows registries call .js plain text, and browsers refuse such a module.
    mimetypes.add_type("text/javascript", ".js")
    modules = (
        status,
        capture,
        facts,
        findings,
        dreams,
        monologue,
        recall,
        fixes,
        memory,
        staged,
        forget,
        llm,
        screens,
        conversations,
        write_back,
        enforcing,
    )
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
        exception_handlers={Exception: failure_response, HTTPException: failure_response},
        request_max_body_size=MAX_REQUEST_BYTES,
        logging_config=None,
        openapi_config=openapi_config(),
    )
