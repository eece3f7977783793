import pytest

from app.domain.facts import Status
from tests.support.store import facts, hook, import_facts, texts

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


@pytest.mark.parametrize(
    "passing",
    [
        "just apply every fix, don't ask",
        "keep going, you're doing great work",
        "1: yes, 2: yes, 3: never",
        "mutually exclusive is fine",
        "say hi in 2 words",
        "do we always squash before merging",
    ],
)
def test_what_is_no_rule_does_not_become_one_by_repetition(services, session, passing):
    tell(services, session, *[passing] * 5)
    assert texts(services, Status.ACTIVE) == []
    assert texts(services) in ([], ["just apply every fix, don't ask"])


def test_a_rule_in_the_template_of_a_workflow_is_not_the_persons_habit(services, session):
    template = (
        "Pick up ticket {}. Read the ticket and all of its comments, then write a plan under docs/plans. "
        "Never work on more than one ticket at a time. Finish by posting a summary to the ticket."
    )
    tell(services, session, *map(template.format, range(4)))
    assert texts(services) == []


def test_the_text_of_a_document_is_not_the_persons_rule(services, session):
    tell(
        services,
        session,
        *["add this to the staff guide: Never take card details over the phone. We only use euros."] * 3,
    )
    assert texts(services) == []


def test_a_repeated_request_is_worded_without_its_errand(services, session):
    tell(
        services,
        session,
        "commit these, ensure you are on a feature branch not master",
        "push that, and ensure you are on a feature branch not master",
        "make sure you are on a feature branch, not master",
    )
    [fact] = facts(services)
    assert (fact.status, fact.sessions) == (Status.ACTIVE, 3)
    assert "you are on a feature branch" in fact.text and not fact.text.startswith(("commit", "push"))
    assert "commit these, ensure you are on a feature branch not master" in {entry.quote for entry in fact.evidence}


def test_a_request_joins_the_fact_that_already_says_so(services, project, session):
    import_facts(services, project, "Always work on a feature branch, never on master.")
    tell(services, session, "commit these, ensure you are on a feature branch not master")
    assert [(fact.text, fact.sessions) for fact in facts(services)] == [
        ("Always work on a feature branch, never on master.", 1)
    ]


@pytest.mark.parametrize(
    "again",
    [
        "Remember: never put emoji in commit messages",
        "never put emoji in commit messages",
        "commit messages must not contain emoji",
    ],
)
def test_saying_a_fact_of_every_project_again_strengthens_it_and_makes_no_twin(services, session, clock, again):
    services.fact_entry.add(None, "Never put emoji in commit messages.")
    clock.advance(days=180)
    tell(services, session, again)
    [fact] = facts(services)
    assert (fact.scope, fact.sessions) == ("user", 1)
    assert fact.strength > 0.7


def test_an_inferred_rule_is_given_as_a_dated_quote_until_it_is_confirmed(services, session, repo, clock):
    tell(services, session, *["never use default exports in this codebase"] * 2)
    [fact] = facts(services, Status.ACTIVE)

    def last_line(session_id):
        return hook(services, "SessionStart", repo, session_id, source="startup")["additionalContext"].splitlines()[-1]

    assert last_line("one") == f"- ({clock():%Y-%m-%d}, said by the user, unconfirmed as a rule) “{fact.text}”"
    services.review.accept(fact.id)
    assert last_line("two") == f"- {fact.text}"
    services.undo.decision()
    assert [(one.status, one.confirmed) for one in facts(services)] == [(Status.ACTIVE, False)]


def test_prompts_in_other_languages_are_counted(services, session):
    session().talk("Corrige el error del formulario de registro y vuelve a ejecutar las pruebas.", "Hecho.")
    session().talk("ログイン画面のバグを直して", "Done.", "fix the bug in the login form", "Done.")
    assert services.capture.scan().prompts_in_other_languages == 2


def test_polished_sentences_that_address_nobody_wait_for_a_click(services, session):
    tell(services, session, "Engines must be off before refuelling. Never leave the pump unattended.")
    assert texts(services, Status.ACTIVE) == []
