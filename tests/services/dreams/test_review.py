from datetime import UTC, datetime

import pytest

from app.domain.errors import BadInput, Refused
from app.domain.facts import Status
from app.domain.findings import Finding, FindingKind, Resolution
from app.store import findings
from tests.support.store import dream, facts, import_facts, open_pairs, texts

A, B = "The database is PostgreSQL.", "The database is MySQL."
JANUARY, MARCH = datetime(2025, 1, 1, tzinfo=UTC), datetime(2025, 3, 1, tzinfo=UTC)


def find(services, project):
    """What a dream stores when it finds A and B at odds."""
    with services.context.database.write() as db:
        findings.save(db, project, [Finding(FindingKind.CONTRADICTION, (1, 2), 0.9, (A, B))], (), MARCH)
    return services.inbox.open_findings(project)


@pytest.fixture
def finding(services, project):
    import_facts(services, project, {"text": A, "created_at": str(JANUARY)}, {"text": B, "created_at": str(MARCH)})
    return find(services, project)[0].id


@pytest.mark.parametrize(
    ("resolution", "text", "active"),
    [
        (Resolution.KEEP_NEWER, "", [B]),
        (Resolution.KEEP_OLDER, "", [A]),
        (Resolution.BOTH_HOLD, "", [B, A]),
        (Resolution.BOTH_HOLD, "in the blog", ["The database is MySQL (in the blog)", A]),
        (Resolution.EDIT, "The blog uses MySQL.", ["The blog uses MySQL.", A]),
        (Resolution.DISMISS, "", [B, A]),
    ],
)
def test_a_decision_is_remembered_and_can_be_undone(services, project, finding, resolution, text, active):
    def state():
        return [(fact.text, fact.status, fact.strength, fact.superseded_by) for fact in facts(services)]

    before = state()
    services.review.resolve(finding, resolution, text)
    assert texts(services, Status.ACTIVE) == active
    assert find(services, project) == []
    services.undo.decision()
    assert state() == before
    assert open_pairs(services) == [("contradiction", A, B)]


def test_a_superseded_fact_keeps_the_dates_when_it_held(services, finding):
    services.review.resolve(finding, Resolution.KEEP_NEWER)
    [old] = facts(services, Status.SUPERSEDED)
    assert [(step.status, step.at) for step in old.history] == [(Status.ACTIVE, JANUARY), (Status.SUPERSEDED, MARCH)]
    assert (old.superseded_by, old.evidence[0].quote) == (2, A)


@pytest.mark.parametrize("decided_between", [True, False])
def test_a_then_b_then_a_again_leaves_a(services, project, finding, session, decided_between):
    if decided_between:
        services.review.resolve(finding, Resolution.KEEP_NEWER)
    session().user(f"Remember: {A}")
    services.capture.catch_up()
    assert open_pairs(services) == [("contradiction", B, A)]
    services.review.resolve(finding, Resolution.KEEP_NEWER)
    assert texts(services, Status.ACTIVE) == [A]


def test_a_again_in_other_words_leaves_a_too(services, project, finding, models):
    services.review.resolve(finding, Resolution.KEEP_NEWER)
    services.fact_entry.add(project, "We use Postgres as our database.")
    [again] = dream(services, project).findings
    services.review.resolve(again.id, Resolution.KEEP_NEWER)
    assert texts(services, Status.ACTIVE) == ["We use Postgres as our database."]


def test_decisions_that_no_longer_fit_are_refused(services, finding):
    with pytest.raises(BadInput, match="empty"):
        services.review.resolve(finding, Resolution.EDIT)
    with pytest.raises(BadInput, match="does not apply"):
        services.review.resolve(finding, Resolution.RETIRE)
    first = services.review.resolve(finding, Resolution.KEEP_NEWER)
    with pytest.raises(Refused, match="no longer open"):
        services.review.resolve(finding, Resolution.KEEP_OLDER)
    services.review.reject(2)
    with pytest.raises(Refused, match="changed since"):
        services.undo.decision(first.id)
    assert texts(services, Status.SUPERSEDED) == [A]


def test_a_fact_in_a_file_is_never_rewritten(services, project, repo):
    (repo / "CLAUDE.md").write_text(f"- {A}\n")
    services.capture.catch_up()
    services.fact_entry.add(project, B)
    finding = find(services, project)[0].id
    with pytest.raises(Refused, match=r"CLAUDE\.md, line 1"):
        services.review.resolve(finding, Resolution.EDIT, "Other words.", fact_id=1)
    assert "still in" in services.review.resolve(finding, Resolution.KEEP_NEWER).changes[0]
    assert (repo / "CLAUDE.md").read_text() == f"- {A}\n"
