import json
from pathlib import Path

import pytest

from app.domain.dreams import Depth
from tests.support.instructions import write_files
from tests.support.store import dream, open_pairs

pytestmark = pytest.mark.usefixtures("models")

PLAIN = next(iter(json.loads((Path(__file__).parents[3] / "benchmarks/data/plain-lines.json").read_bytes()).values()))
RIVALS = {
    "Trial accounts last 14 days.": "trial accounts last 30 days",
    "Changelog entries are written in the past tense.": "changelog entries are written in the imperative",
    "Coupon codes are case sensitive.": "coupon codes are not case sensitive",
}


def write_lines(services, repo, lines):
    write_files(services, repo, {"CLAUDE.md": "".join(f"- {line}\n" for line in lines)})


@pytest.mark.parametrize("dreamed_before", [False, True])
def test_a_sessions_contradictions_are_found_in_a_long_file(services, project, repo, session, dreamed_before):
    write_lines(services, repo, [*RIVALS, *PLAIN[3:]])
    if dreamed_before:
        dream(services, project, Depth.STANDARD)
    for said in RIVALS.values():
        session().talk(f"Remember: {said}", "Noted.")
    services.capture.catch_up()
    report = dream(services, project, Depth.MICRO)
    assert (report.inputs_considered, report.contradiction_count) == (50, 3)
    assert {frozenset(pair[1:]) for pair in open_pairs(services)} == set(map(frozenset, RIVALS.items()))


def test_two_micro_dreams_get_through_seventy_plain_lines_and_raise_nothing(services, project, repo):
    write_lines(services, repo, PLAIN)
    for _ in range(2):
        dream(services, project, Depth.MICRO)
    assert (services.overview.status(project).unjudged_facts, open_pairs(services)) == (0, [])
