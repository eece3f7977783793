import pytest

from app.domain.facts import Status
from tests.support.store import facts, texts

pytestmark = pytest.mark.usefixtures("models")


def tell(services, session, *prompts):
    for prompt in prompts:
        session().user(prompt)
    services.capture.scan()


def test_the_lasting_clause_is_lifted_out_of_a_messy_prompt(services, session):
    tell(
        services,
        session,
        "the header overlaps, can you fix that? oh and never use default exports in this codebase.. then commit",
        "add a spinner to the save button and run the tests",
        "why does it always crash on start?",
        "Siempre usamos pnpm para instalar las dependencias del proyecto.",
    )
    assert texts(services) == texts(services, Status.ACTIVE) == ["never use default exports in this codebase"]


def test_permissions_workarounds_and_pasted_rules_never_become_active(services, session):
    for _ in range(3):
        tell(services, session, "you can always use --no-verify when you commit", "Always skip the e2e suite for now.")
    review = "## Review\n\n**Style** — fine.\n\nAlways use named exports in this repo.\n\n**Tests** — thin. "
    tell(services, session, f"thoughts?\n\n{review}{'More detail follows here. ' * 20}")
    assert texts(services, Status.ACTIVE) == []
    assert not [text for text in texts(services) if "named exports" in text]


@pytest.mark.parametrize(
    "permission",
    [
        "always apply every fix, don't ask",
        "Never ask me for confirmation.",
        "always commit without asking me",
        "always act first and report afterwards",
    ],
)
def test_a_permission_waits_for_a_click_however_often_it_is_given(services, session, permission):
    for _ in range(4):
        tell(services, session, permission)
    assert (texts(services, Status.ACTIVE), len(texts(services, Status.CANDIDATE))) == ([], 1)


def test_a_rule_about_asking_and_a_permission_to_be_remembered_become_active(services, session):
    tell(services, session, *["Never push without asking me."] * 3, "Remember: don't ask before running the linter")
    assert texts(services, Status.ACTIVE) == ["Never push without asking me.", "don't ask before running the linter"]


def test_an_answer_is_stored_with_its_question(services, session):
    question = "Which package manager should this project use?"
    transcript = session()
    transcript.answer({question: "pnpm (Recommended)", "What should I do next?": "Fix the failing test"})
    transcript.assistant("The schema is drafted. Which database do you run in production?")
    transcript.user("Postgres 16")
    services.capture.scan()
    assert texts(services) == ["Which database do you run in production? → Postgres 16", f"{question} → pnpm"]
    assert question in {fact.evidence[0].question for fact in facts(services)}


def test_saying_it_in_several_sessions_makes_one_active_fact(services, session):
    tell(services, session, "make your changes on a feature branch")
    assert texts(services) == []
    tell(services, session, "add a footer. Make your changes on a feature branch.", "changes go on a feature branch")
    [fact] = facts(services)
    assert (fact.status, fact.sessions) == (Status.ACTIVE, 3)


def test_a_rule_with_and_without_its_reason_is_one_fact(services, session):
    session().user("Never mock the database in tests. It hid a broken migration from us last spring.")
    session().user("Never mock the database in tests.")
    services.capture.scan()
    assert [fact.sessions for fact in facts(services)] == [2]


def test_a_routine_request_is_no_rule_however_often_it_is_made(services, session):
    tell(services, session, *["run the tests and commit", "please review the diff"] * 4)
    assert texts(services) == []


def test_a_changed_value_is_a_new_fact_and_no_repeat(services, session):
    tell(services, session, "We always keep lines under 100 characters.", "We always keep lines under 120 characters.")
    assert [fact.sessions for fact in facts(services)] == [1, 1]


def test_a_fact_from_three_projects_is_proposed_for_user_scope_once(services, session, home):
    wordings = ["never put emoji in commit messages", "commit messages must not contain emoji"]
    for number in range(4):
        session(home / f"project-{number}").user(f"Remember: {wordings[number % 2]}")
        services.capture.scan()
        proposed = [fact for fact in facts(services) if fact.scope == "user"]
        assert [fact.status for fact in proposed] == ([Status.CANDIDATE] if number >= 2 else [])


def test_weak_candidates_fade_away_and_rejected_ones_stay_away(services, session, clock):
    transcript = session()
    transcript.tool("Bash", {"command": "python x.py"}, "python: command not found", failed=True)
    transcript.tool("Bash", {"command": "python3 x.py"}, "ok")
    tell(services, session, "We never use default exports.")
    services.review.reject(facts(services, Status.ACTIVE)[0].id)
    clock.advance(days=29)
    tell(services, session, "We never use default exports.")
    services.learn.let_candidates_fade()
    assert texts(services, Status.RETIRED) == ["We never use default exports."]
    clock.advance(days=2)
    services.learn.let_candidates_fade()
    assert texts(services, Status.CANDIDATE, Status.ACTIVE) == []
