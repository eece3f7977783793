import pytest

from app.domain.actions import Action, ActionKind, Approval, Origin
from app.domain.errors import NotFound, Refused
from app.domain.facts import Status
from app.services.dreams.review import Ruling
from tests.services.curation.test_distil import FACT, QUOTE, SAID, distil, noted
from tests.support.memory import UNTIDY, contents, write_memory
from tests.support.store import facts, import_facts, suggestions, texts

ALL = Approval(confirm=True, approve_forget=True)
CENTS, CARTS, TABS = KNOWN = ["Prices are in cents.", "Carts last a week.", "Indent with tabs."]


@pytest.fixture
def retire_by_plan(services, project):
    import_facts(services, project, *KNOWN)

    def apply(fact_id):
        with services.context.database.write() as db:
            actions = [Action(ActionKind.PROPOSE_FORGET, "", (fact_id,))]
            plan = services.staging.stage(db, project, Origin.TOPIC, "carts", actions).id
        services.staging.apply(plan, ALL)
        return plan

    return apply


@pytest.fixture
def folder(paths, repo, project, models):
    return write_memory(paths, repo, UNTIDY)


def correct_twice(services, session):
    for _ in range(2):
        session().talk("Add a test.", "Added, with a mock.", "No, don't mock the database in tests.")
    return suggestions(services)[0].id


def test_decisions_and_plans_are_undone_in_one_order_and_named(services, retire_by_plan):
    services.review.reject(1)
    plan = retire_by_plan(2)
    services.review.reject(3)

    steps = [(services.undo.decision(), texts(services, Status.RETIRED)) for _ in range(3)]

    assert [(undone.action, undone.subject, undone.changes, retired) for undone, retired in steps] == [
        ("undo reject", "fact 3", [f"Fact 3 is active: {TABS}"], [CARTS, CENTS]),
        ("undo apply", f"dream {plan}", [f"Fact 2 is active: {CARTS}"], [CENTS]),
        ("undo reject", "fact 1", [f"Fact 1 is active: {CENTS}"], []),
    ]
    assert [action.state for action in services.staging.one(plan).actions] == ["undone"]
    with pytest.raises(NotFound):
        services.undo.decision()


def test_a_plan_undone_by_name_leaves_the_history_and_can_be_applied_again(services, retire_by_plan):
    services.review.reject(1)
    plan = retire_by_plan(2)

    services.undo.plan(plan)

    assert services.undo.decision().subject == "fact 1"
    services.staging.apply(plan, ALL)
    assert (services.undo.decision().subject, texts(services, Status.RETIRED)) == (f"dream {plan}", [])
    with pytest.raises(Refused):
        services.undo.plan(plan)


def test_a_saved_rule_is_undone_and_can_be_saved_again(services, session):
    suggestion = correct_twice(services, session)
    services.suggestions.save_as_rule(suggestion)

    undone = services.undo.decision()

    assert (undone.action, undone.subject, facts(services)) == ("undo save-rule", f"suggestion {suggestion}", [])
    assert suggestions(services)[0].saved_as is None
    assert services.suggestions.save_as_rule(suggestion).status is Status.ACTIVE


def test_undoing_a_saved_rule_leaves_the_candidate_that_was_there(services, session, project):
    import_facts(services, project, {"text": "Use the real database.", "status": "candidate"})
    [before] = facts(services)
    services.suggestions.save_as_rule(correct_twice(services, session), before.text)

    services.undo.decision()

    assert [(f.id, f.status, f.evidence) for f in facts(services)] == [(before.id, before.status, before.evidence)]


def test_a_saved_rule_that_was_pinned_since_is_not_deleted(services, session):
    rule = services.suggestions.save_as_rule(correct_twice(services, session))
    services.review.rule_on([rule.id], Ruling.PIN)

    services.undo.decision(rule.decision_id)

    assert [(f.status, f.pinned, f.evidence) for f in facts(services)] == [(Status.CANDIDATE, True, rule.evidence)]


def test_a_tidy_that_was_partly_applied_and_undone_can_be_applied_whole(services, folder):
    tidy = services.memory_dream.run(str(folder), Approval(confirm=True, safe_only=True))
    services.undo.decision()

    assert {action.state for action in services.staging.apply(tidy.id, ALL).actions} == {"applied"}


def test_a_tidy_that_was_taken_back_by_hand_can_be_undone_and_applied_again(services, folder, paths, repo):
    tidy = services.memory_dream.run(str(folder), ALL)
    tidied = contents(folder).keys()
    (folder / "tombstones.md").unlink()
    write_memory(paths, repo, UNTIDY)
    services.undo.decision()

    services.staging.apply(tidy.id, ALL)

    assert contents(folder).keys() == tidied


def test_a_tidy_is_undone_in_its_turn(services, folder, project):
    import_facts(services, project, CENTS)
    services.review.reject(1)
    before = contents(folder)
    tidy = services.memory_dream.run(str(folder), ALL)

    undone = services.undo.decision()

    assert (undone.subject, contents(folder)) == (f"dream {tidy.id}", before)
    assert any("feedback_squash_again.md" in line for line in undone.changes)
    assert services.undo.decision().subject == "fact 1"


def test_a_tidy_that_was_rolled_back_is_not_undone_again(services, folder):
    before = contents(folder)
    services.undo.commit(folder, services.memory_dream.run(str(folder), ALL).commit)

    with pytest.raises(NotFound):
        services.undo.decision()
    assert contents(folder) == before


def test_a_tidy_whose_file_was_edited_since_is_refused_by_name_and_stays(services, folder):
    tidy = services.memory_dream.run(str(folder), ALL)
    (folder / "feedback_squash.md").write_text("Written since.\n")
    edited = contents(folder)

    with pytest.raises(Refused, match=f"“apply” on dream {tidy.id}, cannot be undone"):
        services.undo.decision()

    assert contents(folder) == edited
    assert "applied" in {action.state for action in services.staging.one(tidy.id).actions}


def test_a_purged_tidy_does_not_stand_in_the_way(services, folder, project):
    import_facts(services, project, CENTS)
    services.review.reject(1)
    services.memory_dream.run(str(folder), ALL)

    services.undo.purge(folder)

    assert services.undo.decision().subject == "fact 1"


def test_what_ran_unattended_is_not_the_persons_latest_step(services, chat, session, clock, project, models):
    import_facts(services, project, CENTS)
    services.review.reject(1)
    session().talk(SAID, "Yes.")
    chat.script(noted((QUOTE, FACT)))
    distil(services, clock)

    assert services.undo.decision().subject == "fact 1"
    assert texts(services, Status.ACTIVE) == [CENTS, FACT]


def test_the_command_says_what_it_took_back(dormouse):
    dormouse.json("facts", "reject", dormouse.json("facts", "add", CENTS)["id"])

    assert dormouse.run("undo").stdout.splitlines() == [
        "Took back decision 1: “reject” on fact 1.",
        f"Fact 1 is active: {CENTS}",
    ]
