"""What a transcript tells of the files that its session has."""

import pytest

from tests.services.recall.test_whereabouts import RULE, told  # noqa: F401
from tests.support.tree import write


@pytest.mark.parametrize(("version", "is_told"), [("2.1.276", True), ("2.1.277", False), ("2.2.0", False)])
def test_agents_md_is_told_only_to_a_client_too_old_to_read_it(told, repo, session, version, is_told):  # noqa: F811
    write(repo, {"AGENTS.md": RULE})
    session(version=version).talk("Hello there.", "Hello.")
    assert (RULE in told()) is is_told


def test_a_file_that_the_client_has_added_is_not_told_until_a_compaction(told, repo, session):  # noqa: F811
    write(repo, {"api/CLAUDE.md": RULE})
    live = session().talk("Hello there.", "Hello.")
    live.row("attachment", attachment={"type": "nested_memory", "path": str(repo / "api/CLAUDE.md")})
    assert RULE not in told(session_id=live.id, asked=True)
    live.row("system", subtype="compact_boundary")
    assert RULE in told(session_id=live.id, asked=True)
