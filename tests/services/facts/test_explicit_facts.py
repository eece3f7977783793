import pytest

from app.domain.facts import Category, Speaker, Status
from app.engines.categories import categorise
from tests.support.store import facts, texts


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("Remember that prices are in cents.", ["prices are in cents."]),
        ("remember: we use pnpm", ["we use pnpm"]),
        ("Remember, the API listens on 8080.", ["the API listens on 8080."]),
        ("remember we deploy on Fridays", ["we deploy on Fridays"]),
        ("Please remember to run the linter first.", ["run the linter first."]),
        ("Fix the total, and remember that VAT is included. Then commit.", ["VAT is included."]),
        ("Could you remember that VAT is included?", ["VAT is included"]),
        ("We never force push. Remember that.", ["We never force push."]),
        ("Remember this: releases are tagged by hand", ["releases are tagged by hand"]),
        ("Remember:\n- tabs in Makefiles\n- spaces elsewhere", ["spaces elsewhere", "tabs in Makefiles"]),
        ("ok so from now on, squash merges", ["squash merges"]),
        ("Use British spelling from now on.", ["Use British spelling from now on."]),
        ("Remember not to amend. It breaks the review tool.", ["not to amend. It breaks the review tool."]),
        ("Remember that labels use <b>bold</b> text.", ["labels use <b>bold</b> text."]),
        ("Remember that an empty reply is {}", ["an empty reply is {}"]),
        ("Remember to end each script with done();", ["end each script with done();"]),
        ("Remember that a warning: line fails CI.", ["a warning: line fails CI."]),
        ("warning: remember to rotate the keys", []),
        ("Remember: 価格は円で保存する", ["価格は円で保存する"]),
        ("记住：价格以分为单位", ["价格以分为单位"]),
        ("Do you remember that bug?", []),
        ("I don't remember which port it was.", []),
        ("remember when we broke the build", []),
        ("The dialog should remember the last folder.", []),
        ("The form should validate and remember the address.", []),
        ("Add a remember me checkbox.", []),
        ("Remember that for this PR we skip the changelog.", []),
        ("What does this mean?\n```\nRemember to rotate the keys.\n```", []),
        ("> Remember to rotate the keys.\nIs that right?", []),
        ("The reviewer wrote:\n\nRemember to always rotate the keys.", []),
        ('The banner says "Hello there. Remember to save your work before you leave the page" and is ugly.', []),
    ],
)
def test_explicit_requests(services, session, prompt, expected):
    session().user(prompt)
    services.capture.catch_up()
    assert texts(services, Status.ACTIVE) == expected


def test_a_fact_cites_who_said_it_and_where(services, session):
    transcript = session()
    message = transcript.user("Fix the total. Remember that prices are in cents.")
    services.capture.catch_up()
    [evidence] = facts(services)[0].evidence
    assert (evidence.session_id, evidence.message_id) == (transcript.id, message)
    assert (evidence.speaker, evidence.quote) == (Speaker.USER, "Remember that prices are in cents.")


def test_strength_fades_and_rises_when_the_person_repeats(services, session, clock):
    session().user("Remember that prices are in cents.")
    services.capture.catch_up()
    assert facts(services)[0].strength == 0.8
    clock.advance(days=180)
    assert facts(services)[0].strength == 0.4
    session().user("remember: Prices are in cents")
    services.capture.catch_up()
    [fact] = facts(services)
    assert (fact.strength, fact.sessions) == (0.7, 2)


@pytest.mark.parametrize(
    ("wrong", "error", "right", "expected"),
    [
        (
            "python x.py",
            "python: command not found",
            "python3 x.py",
            ["`python x.py` fails here; `python3 x.py` works."],
        ),
        ("pytest", "pytest: command not found", "uv run pytest", ["`pytest` fails here; `uv run pytest` works."]),
        ("npm test", "2 tests failed", "pnpm test", []),
        ("pytest", "pytest: command not found", "pip install pytest", []),
        ("pytest", "pytest: command not found", "ls", []),
    ],
)
def test_a_wrong_call_and_its_working_form_make_a_candidate(services, session, wrong, error, right, expected):
    transcript = session()
    transcript.tool("Bash", {"command": wrong}, error, failed=True)
    transcript.tool("Bash", {"command": right}, "ok")
    services.capture.catch_up()
    assert texts(services) == texts(services, Status.CANDIDATE) == expected


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("I prefer small commits", Category.PREFERENCE),
        ("Components are named in PascalCase", Category.CONVENTION),
        ("We decided on Postgres", Category.DECISION),
        ("The bundle must stay under 200 kB", Category.CONSTRAINT),
        ("The cache breaks when the clock changes", Category.PITFALL),
        ("Run the migrations before the seed script", Category.METHOD),
    ],
)
def test_categories(text, category):
    assert categorise(text) == category
