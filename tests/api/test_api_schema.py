"""The OpenAPI schema says what the server does: its statuses, content types and bodies, and who needs the token."""

import os
import re
from contextlib import closing
from dataclasses import asdict

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.core.failures import FailureGroup

from app.api.factory import MAX_REQUEST_BYTES
from app.api.server import ANY_PORT, Server
from app.domain.errors import Refused, Unavailable
from tests.api import tour
from tests.api.conformance import Api
from tests.support.store import import_facts

# These stop the app, never end, load models, or could choose a provider to send to.
LEFT_OUT = r"^/api/(?:quit|events|models|doctor|llm/|settings|schema)"
EXAMPLES = int(os.environ.get("API_EXAMPLES", 6))


@pytest.fixture
def api(services):
    with closing(Server(services, ANY_PORT)) as server:
        yield Api(server)


def test_every_operation_has_a_description_of_its_own_that_starts_with_a_verb(api):
    described = {label: one.definition.raw.get("description", "") for label, one in api.operations.items()}

    assert [label for label, text in described.items() if not re.fullmatch(r"[A-Z][a-z]+s,? .+\.", text, re.S)] == []
    assert len(set(described.values())) == len(described) > 0


def test_the_operations_that_declare_the_token_are_those_that_refuse_to_go_without(api):
    [(name, scheme)] = api.document["components"]["securitySchemes"].items()
    assert (scheme["type"], scheme["scheme"]) == ("http", "bearer")

    for label, operation in api.operations.items():
        case = api.case(label, **{one.name: 1 for one in operation.path_parameters})
        refused = api.send(case, {}).status_code == 401
        assert operation.definition.raw["security"] == ([{name: []}] if refused else []), label
        assert api.send(case, api.signed | {"Origin": "http://127.0.0.1:1"}).status_code == 403


def test_every_operation_succeeds_as_declared(api, services, paths, repo, session, models, chat):
    project = str(repo)
    api("PUT /api/model-choice", {"provider": "none"})
    session_id = tour.populate(api, paths, repo, session)
    tour.dreams(api, services, project)
    tour.findings(api)
    tour.facts(api, project)
    tour.recall(api, project)
    commit = tour.plans(api, project)
    tour.views(api, project, session_id)
    tour.suggestions(api)
    tour.language_model(api, chat)
    tour.first_event(api)
    tour.upkeep(api, project, commit)

    assert sorted(api.operations.keys() - api.answered) == []


def test_no_generated_request_is_an_unexpected_error_or_has_an_undeclared_answer(api, services, project, session, repo):
    import_facts(services, project, "Prices are in cents.", "Carts last a week.")
    session().talk("Fix the cart total.", "Done.")
    services.capture.catch_up()
    services.index.child.close()
    failures, reached = {}, set()

    for operation in (found.ok() for found in api.schema.exclude(path_regex=LEFT_OUT).get_all_operations()):
        modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

        @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(st.one_of(modes), st.booleans())
        def send(case, in_project):
            # A random folder is turned away at the door, and leaves the rest untried.
            for part in (case.query, case.body) if in_project else ():
                if isinstance(part, dict):
                    part.update({key: str(repo) for key in ("project", "folder") if key in part})
            response = api.send(case, api.signed)
            reached.add(response.status_code)
            if response.status_code == 500:
                failures[case.operation.label] = (case.path_parameters, case.query, case.body)

        send()

    assert (failures, reached >= {200, 400, 404}, 401 in reached) == ({}, True, False)


def raising(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize(("error", "status"), [(Unavailable("No store."), 503), (KeyError("bug"), 500)])
def test_a_failure_of_the_app_itself_is_declared(api, services, monkeypatch, error, status):
    monkeypatch.setattr(services.projects, "overview", raising(error))
    assert api.send(api.case("GET /api/projects"), api.signed).status_code == status


def test_a_body_that_is_too_large_is_declared(api):
    case = api.case("POST /api/facts", {"text": "a" * MAX_REQUEST_BYTES, "project": None})
    assert api.send(case, api.signed).status_code == 413


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda view: view | {"active_facts": "many"}, "JsonSchemaError"),
        (lambda view: view | {"colour": "red"}, "JsonSchemaError"),
        (lambda view: {name: view[name] for name in view.keys() - {"root"}}, "JsonSchemaError"),
        (raising(Refused("Not now.")), "UndefinedStatusCode"),
    ],
    ids=["another type", "a field more", "a field less", "another status"],
)
def test_an_answer_that_departs_from_the_schema_is_caught(api, services, project, monkeypatch, spoil, complaint):
    [view] = services.projects.overview()
    monkeypatch.setattr(services.projects, "overview", lambda: [spoil(asdict(view))])

    with pytest.raises(FailureGroup) as caught:
        api("GET /api/projects")
    assert [type(failure).__name__ for failure in caught.value.exceptions] == [complaint]
