"""Schemathesis sends each route what its OpenAPI schema allows and forbids. None may fail unexpectedly."""

import os
from contextlib import closing

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from app.api.server import ANY_PORT, Server
from tests.support.store import import_facts

# These stop the app, never end, load models, or could choose a provider to send to.
LEFT_OUT = r"^/api/(?:quit|events|models|doctor|llm/|settings|schema)"
EXAMPLES = int(os.environ.get("API_EXAMPLES", 6))


def test_no_request_is_an_unexpected_error(services, project, session, repo):
    import_facts(services, project, "Prices are in cents.", "Carts last a week.")
    session().talk("Fix the cart total.", "Done.")
    services.capture.catch_up()
    services.index.child.close()
    failures, reached = {}, set()

    with closing(Server(services, ANY_PORT)) as server:
        signed = {"Authorization": f"Bearer {server.address.token}"}
        schema = schemathesis.openapi.from_url(f"{server.address.origin}/api/schema/openapi.json", headers=signed)
        for operation in (found.ok() for found in schema.exclude(path_regex=LEFT_OUT).get_all_operations()):
            modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

            @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
            @given(st.one_of(modes), st.booleans())
            def send(case, in_project):
                # A random folder is turned away at the door, and leaves the rest untried.
                for part in (case.query, case.body) if in_project else ():
                    if isinstance(part, dict):
                        part.update({key: str(repo) for key in ("project", "folder") if key in part})
                response = case.call(headers=signed)
                reached.add(response.status_code)
                if response.status_code == 500:
                    failures[case.operation.label] = (case.path_parameters, case.query, case.body)

            send()

    assert (failures, reached >= {200, 400, 404}) == ({}, True)
