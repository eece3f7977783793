import pytest

from app.domain.facts import Status
from app.domain.findings import Finding, FindingKind, Resolution
from app.services.dreams.review import Ruling
from app.store import findings
from tests.support.instructions import write_files
from tests.support.store import dream, facts, import_facts, open_pairs

TWENTY, FIFTY, HUNDRED = (f"The page size is {size} items." for size in (20, 50, 100))


@pytest.fixture
def finding(services, project, models):
    import_facts(services, project, TWENTY, HUNDRED)
    return dream(services, project).findings[0].id


@pytest.mark.parametrize(("text", "why"), [(FIFTY, "the two still conflict"), (HUNDRED, "the words are as they were")])
def test_an_edit_that_does_not_help_leaves_the_finding_open(services, project, finding, text, why):
    decision = services.review.resolve(finding, Resolution.EDIT, text)
    assert decision.changes[-1] == f"Finding {finding} stays open: {why}."
    assert [(one.id, one.passages) for one in services.inbox.open_findings(project)] == [(finding, [TWENTY, text])]
    services.undo.decision()
    assert [(one.id, one.passages) for one in services.inbox.open_findings(project)] == [(finding, [TWENTY, HUNDRED])]


def test_an_edit_that_helps_closes_it(services, project, finding):
    services.review.resolve(finding, Resolution.EDIT, "An export holds 100 items a file.")
    assert dream(services, project).contradiction_count == 0


@pytest.mark.parametrize(("resolution", "note"), [(Resolution.DISMISS, ""), (Resolution.BOTH_HOLD, "we think")])
def test_a_decision_holds_until_a_fact_is_reworded(services, project, finding, resolution, note):
    services.review.resolve(finding, resolution, note)
    assert dream(services, project).contradiction_count == 0
    services.review.edit(1, FIFTY)
    assert dream(services, project).contradiction_count == 1


def test_a_dismissal_follows_a_line_to_another_heading_but_not_to_other_words(services, project, repo, models):
    import_facts(services, project, HUNDRED)
    write_files(services, repo, {"CLAUDE.md": f"# Lists\n\n- {TWENTY}\n"})
    services.review.resolve(dream(services, project).findings[0].id, Resolution.DISMISS)
    write_files(services, repo, {"CLAUDE.md": f"# Paging\n\n- {TWENTY}\n"})
    assert dream(services, project).contradiction_count == 0
    write_files(services, repo, {"CLAUDE.md": f"# Paging\n\n- {FIFTY}\n"})
    assert dream(services, project).contradiction_count == 1


@pytest.fixture
def pinned_everywhere(services, clock):
    fact_id = services.fact_entry.add(None, "Never force push.")
    services.review.rule_on([fact_id], Ruling.PIN)
    clock.advance(days=1)


@pytest.mark.parametrize("newer", ["Force pushing is forbidden.", "Never force push."])
def test_a_merge_keeps_the_pin_and_the_wider_scope(services, project, pinned_everywhere, newer):
    def active():
        return [(fact.text, fact.scope, fact.pinned) for fact in facts(services, Status.ACTIVE)]

    import_facts(services, project, newer)
    before = active()
    services.review.resolve(duplicate(services, project), Resolution.KEEP_NEWER)
    assert active() == [(newer, "user", True)]
    services.undo.decision()
    assert active() == before


def test_a_line_of_one_projects_file_does_not_replace_a_rule_for_all(services, project, repo, pinned_everywhere):
    write_files(services, repo, {"CLAUDE.md": "- Force pushing is forbidden.\n"})
    finding_id = duplicate(services, project)
    newer_is_the_line = services.inbox.open_findings(project)[0].facts[1].in_file
    decision = services.review.resolve(
        finding_id, Resolution.KEEP_NEWER if newer_is_the_line else Resolution.KEEP_OLDER
    )
    assert "stays too" in decision.changes[-1]
    assert (len(facts(services, Status.ACTIVE)), open_pairs(services)) == (2, [])


def duplicate(services, project):
    found = Finding(FindingKind.DUPLICATE, (1, 2), 0.45, tuple(services.fact_list.one(key).text for key in (1, 2)))
    with services.context.database.write() as db:
        findings.save(db, project, [found], (), services.context.now())
    return services.inbox.open_findings(project)[0].id
