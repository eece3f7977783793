import json
import os

import pytest

from tests.support.store import facts, suggestions
from tests.support.transcript import REFUSED

HEDGED = "I'm not sure which one you mean. It might be the cache, or perhaps the proxy, or possibly the cookie."
FILLER = ("Rename the helper.", "Renamed it.", "Now bump the version.", "Bumped it.", "Update the changelog.", "Done.")
ASKING = {"questions": [{"question": "Which region should the bucket be in?"}]}


def fired(services):
    return [(one.rule, one.priority, one.quote) for one in suggestions(services)]


def client_says(paths, transcript, status):
    (paths.claude / "sessions").mkdir(exist_ok=True)
    entry = {"pid": os.getpid(), "sessionId": transcript.id, "status": status}
    (paths.claude / "sessions" / "1.json").write_text(json.dumps(entry))


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("Why does the cache expire after five minutes? Also add a footer.", "I added the footer. It shows the year."),
        ("Why does the cache expire after five minutes?", "I've reformatted the README."),
        ("Why does the cache expire after five minutes?", "Let me look at how the cache expires."),
    ],
)
def test_a_question_that_got_no_answer(services, session, prompt, reply):
    transcript = session().talk(prompt, reply, *FILLER[:2])
    assert fired(services) == []
    transcript.talk(*FILLER[2:])
    assert fired(services) == [("unanswered_question", 5, "Why does the cache expire after five minutes?")]


@pytest.mark.parametrize(
    "turns",
    [
        ("Why does the nightly export run so slowly?", "The orders table lacks an index."),
        ("Is the staging bucket public? Also add a footer.", "No. I added the footer."),
        ("Which port does staging use? Also add a footer.", "I added the footer.", "ok", "Staging is on 8443."),
        ("Can you add a footer to the invoice?", "Done."),
        ("Add a footer.", "Added. Want me to commit it?"),
    ],
)
def test_answers_and_requests_are_not_unanswered_questions(services, session, turns):
    session().talk(*turns, *FILLER)
    assert fired(services) == []


RESTATEMENTS = [
    ("We need to fix the redirect after login.", "Get the login redirect working.", "The login redirect still loops."),
    ("It still doesn't work.", "Still broken, same error.", "nope, still failing"),
]


@pytest.mark.parametrize("again", RESTATEMENTS)
def test_a_goal_that_comes_up_a_fourth_time(services, session, again):
    transcript = session().talk("Fix the login redirect.", "Fixed.", again[0], "Fixed.", again[1], "Try now.")
    assert fired(services) == []
    transcript.talk(again[2], "Looking.", again[2])
    assert fired(services) == [("restated_goal", 7, "Fix the login redirect.")]


@pytest.mark.parametrize(
    "prompts",
    [
        ["Fix the login redirect.", "Still broken.", "Still broken.", "That works, thanks.", "Fix the login redirect."],
        [f"Add validation to the {name} form." for name in ("signup", "invoice", "address", "refund")],
        ["Fix the tests and commit."] * 5,
    ],
)
def test_resolved_goals_next_jobs_and_chores_are_not_restated(services, session, prompts):
    session().talk(*(text for prompt in prompts for text in (prompt, "Done.")))
    assert [one for one in fired(services) if one[0] != "topic_returns"] == []


def test_a_short_prompt_with_a_hedged_reply(services, session):
    session().talk("fix it", HEDGED)
    session().talk("fix it", "Fixed. It was probably the cache.")
    session().talk("After signing in through the office proxy, some people are sent back to the form again.", HEDGED)
    assert fired(services) == [("ask_for_clarification", 4, "fix it")]


def test_a_topic_that_returns_brings_its_context(services, session):
    opening = ("The webhook retries use a fixed delay.", "They do.")
    session().talk(*opening, *FILLER[:4], "Put jitter on the webhook retries.")
    session().talk(*opening, *FILLER[:5], "Done; webhook retries are in it.", "Put jitter on the webhook retries.")
    session().talk(*opening, *FILLER, "Put jitter on the webhook retries.")
    [returned] = suggestions(services)
    assert (returned.rule, returned.priority) == ("topic_returns", 3)
    assert returned.reason == "This came up 4 turns ago: “The webhook retries use a fixed delay.”"


def test_a_correction_from_an_earlier_session_can_be_saved(services, session, home):
    session().talk("Add a test.", "Added, with a mock.", "No, don't mock the database in tests.")
    session(home).talk("Add a test.", "Added, with a mock.", "No, don't mock the database in tests.")
    second = session().talk("Cover the refunds.", "Mocking the database.")
    second.tool(
        "Edit", {}, f"{REFUSED} To tell you how to proceed, the user said:\nStop mocking the database", failed=True
    )
    [repeated] = suggestions(services)
    assert (repeated.rule, repeated.priority, repeated.session_id) == ("repeated_correction", 8, second.id)
    services.suggestions.save_as_rule(repeated.id)
    [fact] = facts(services, "active")
    assert (fact.text, fact.sessions) == ("Stop mocking the database", 2)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("No, use tabs, not spaces.", "No, use spaces, not tabs."),
        ("No, that's wrong.", "No, that's wrong."),
        ("No, don't mock the database.", "No, don't drop the staging bucket."),
    ],
)
def test_other_corrections_are_not_repeats(services, session, first, second):
    for correction in (first, second):
        session().talk("Go on.", "Done.", correction)
    assert fired(services) == []


def test_three_failures_of_one_command(services, session):
    transcript = session().fail("make seed", 2)
    transcript.tool("Bash", {"command": "make seed"}, "ok")
    transcript.fail("make seed").fail("make docs").fail("grep -r TODO src", 3).fail("make seed 2>&1 | tail -5")
    for never_ran in (REFUSED, "[Request interrupted by user for tool use]", "<tool_use_error>Cancelled: parallel"):
        transcript.fail("make seed", output=never_ran)
    transcript.tool("Bash", {"command": "ls"}, "Makefile")
    assert fired(services) == []
    transcript.fail("make seed", 3)
    assert fired(services) == [("stuck", 8, "make seed")]


def test_long_commands_that_only_begin_alike_are_not_one(services, session):
    transcript = session()
    for ending in "abc":
        transcript.fail(f"python -c '{'x = 1; ' * 60}{ending}'")
    assert fired(services) == []


def test_a_question_left_waiting_is_raised_once(services, session, clock):
    transcript = session().talk("Set up the bucket.")
    call = transcript.call("AskUserQuestion", ASKING)
    assert fired(services) == []
    clock.advance(minutes=6)
    assert fired(services) == [("waiting_on_you", 7, "Which region should the bucket be in?")]
    assert len(services.overview.status().attention) == 1
    transcript.result(call, "Answered.")
    assert len(fired(services)) == 1
    assert services.overview.status().attention == []


def test_a_slow_command_is_a_wait_only_if_the_client_says_so(services, session, clock, paths):
    transcript = session().talk("Deploy it.")
    transcript.call("Bash", {"command": "make deploy"})
    assert fired(services) == []
    clock.advance(minutes=6)
    client_says(paths, transcript, "busy")
    assert fired(services) == []
    client_says(paths, transcript, "waiting")
    assert fired(services) == [("waiting_on_you", 7, "Permission to run make deploy")]


def test_a_turn_that_died(services, session):
    transcript = session().talk("Go on.")
    transcript.api_error("You've hit your limit · resets 8am")
    transcript.user("try again")
    transcript.api_error("API Error: 529 Overloaded")
    assert fired(services) == [("waiting_on_you", 7, "You've hit your limit · resets 8am")]


def test_reading_in_pieces_or_at_once_gives_the_same(services, session, home):
    turns = ("Why does the cache expire after five minutes?", "Reformatted the README.", *FILLER, "fix it", HEDGED)
    whole, pieces = session().talk(*turns), session(home)
    for place, text in enumerate(turns):
        (pieces.user, pieces.assistant)[place % 2](text)
        services.capture.catch_up()
    by_session = [[(s.rule, s.quote) for s in suggestions(services) if s.session_id == t.id] for t in (whole, pieces)]
    assert by_session[0] == by_session[1]
    assert len(by_session[0]) == 2


def test_the_inspector_shows_each_turn_with_what_was_held_back(services, session):
    transcript = session().talk("Fix the `login_redirect` view.", HEDGED).fail("make test")
    services.capture.catch_up()
    prompt, reply, failure = services.inspector.inspect(transcript.id, 10).moments
    assert ([goal.text for goal in prompt.goals], prompt.entities) == (
        ["Fix the `login_redirect` view."],
        ["login_redirect"],
    )
    assert (prompt.hedging, reply.hedging) == (0, 1)
    assert "priority is low" in reply.suggestions[0].held_back
    assert [(one.rule, one.quote) for one in failure.passed] == [("stuck", "make test")]
