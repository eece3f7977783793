import json
import re
from contextlib import closing
from http.client import HTTPConnection

import pytest

from app.api.factory import create_app
from app.api.guard import is_public
from app.api.server import ANY_PORT, Server


@pytest.fixture
def server(services):
    with closing(Server(services, ANY_PORT)) as running:
        yield running


def request(server, method, path, token=None, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.address.port)) as connection:
        connection.request(method, path, body, headers | ({"Authorization": f"Bearer {token}"} if token else {}))
        response = connection.getresponse()
        return response.status, response.read()


def test_every_route_checks_host_and_origin_and_all_but_the_public_ones_the_token(server, services):
    routes = create_app(services, server.keys, bool).routes
    calls = [(method, re.sub(r"\{.*?\}", "1", route.path)) for route in routes for method in route.methods]
    token = server.address.token
    assert {path for _, path in calls if is_public(path)} == {"/", "/api/health", "/dashboard/1"}
    for method, path in calls:
        assert request(server, method, path, token, Host=f"evil.example:{server.address.port}")[0] == 403
        assert request(server, method, path, token, Origin="http://127.0.0.1:1")[0] == 403
        if not is_public(path):
            assert request(server, method, path)[0] == 401
            assert request(server, method, path, "wrong-é")[0] == 401


@pytest.mark.parametrize(
    "path", ["/dashboard/../api/facts", "/dashboard/../pyproject.toml", "/dashboard/%2e%2e/run.py"]
)
def test_the_dashboard_folder_leads_nowhere_else(server, path):
    assert request(server, "GET", path)[0] in (401, 404)


def test_a_sign_in_code_works_once_and_for_nothing_else(server):
    code = server.keys.one_time_address().partition("#code=")[2]
    assert request(server, "GET", "/api/facts", code)[0] == 401
    assert json.loads(request(server, "POST", "/api/sign-in", code)[1]) == {"token": server.address.token}
    assert request(server, "POST", "/api/sign-in", code)[0] == 401


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("GET", "/api/facts?status=odd", None, 400),
        ("GET", "/api/dreams/99", None, 404),
        ("GET", f"/api/dreams/{10**30}", None, 400),
        ("POST", "/api/facts", b"{", 400),
        ("POST", "/api/facts", b'{"text": " ", "project": null}', 400),
    ],
)
def test_errors_are_json_with_a_title(server, method, path, body, status):
    code, answer = request(server, method, path, server.address.token, body)
    assert code == status
    assert json.loads(answer)["title"]


def test_a_taken_port_gives_way_to_a_free_one(server, services):
    with closing(Server(services, server.address.port)) as second:
        assert second.address.port != server.address.port
        assert request(second, "GET", "/api/health")[0] == 200
