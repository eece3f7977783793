import pytest

REQUEST = "Add rate limiting to the upload endpoint."
GOAL = f"Open goal: {REQUEST}"
FINDINGS = "Two things stand out:\n\n1. The logo is blurry on phones.\n2. Token refresh races with logout."


@pytest.fixture
def left_open(services):
    def read(transcript):
        services.capture.catch_up()
        return services.recent_work.left_open(transcript.id)

    return read


def edit(transcript, path="/code/shop/upload.py"):
    transcript.tool("Edit", {"file_path": path}, "ok")
    return transcript


def run(transcript, command, output="ok"):
    transcript.tool("Bash", {"command": command}, output)
    return transcript


def interrupt(transcript):
    transcript.user("[Request interrupted by user]")
    return transcript


@pytest.mark.parametrize(
    ("reply", "state"),
    [
        ("A token bucket fits.\n\nShall I go ahead?", "The assistant was waiting for a go-ahead."),
        ("There are two ways.\n\nWhich do you prefer?", "The assistant was waiting for a decision."),
        (
            "Should the quota count users or addresses?",
            "The assistant asked: “Should the quota count users or addresses?”",
        ),
        (
            "Which do you prefer?\n\n1. **Token bucket** - allows bursts\n2. **Fixed window** - simpler",
            "The assistant asked: “Which do you prefer? Token bucket / Fixed window”",
        ),
        (
            "I'd recommend a token bucket in Redis. Want me to do it?",
            "The assistant asked: “I'd recommend a token bucket in Redis. Want me to do it?”",
        ),
        ("The fix is a token bucket in Redis.", "The assistant proposed: “The fix is a token bucket in Redis.”"),
        ("Waiting for the load test.", "The assistant said: “Waiting for the load test.”"),
        ("I'd recommend a token bucket in Redis.", "It got as far as a proposal."),
        (
            "Let me wire the limiter into the router:",
            "It was still under way. The assistant's last words: “Let me wire the limiter into the router”",
        ),
    ],
)
def test_a_request_that_got_only_words_is_open(left_open, session, reply, state):
    assert left_open(session().talk("Hello", "Hi.", REQUEST, reply)) == [f"{GOAL} {state}"]


@pytest.mark.parametrize(
    "reply",
    [
        "Done.",
        "The limiter allows ten uploads a minute. Want me to add it to the search endpoint?",
        "The limiter is in place. Does this look right?",
        "The limiter is in place. Shall I commit it, or would you like to review it first?",
        "The limiter is in place. Let me know if you need anything else.",
        "The limiter is in place. Two tests still fail, but those are unrelated.",
        "Now let me commit the limiter.",
    ],
)
def test_an_edit_and_a_report_leave_nothing_open(left_open, session, reply):
    transcript = edit(session().talk(REQUEST))
    transcript.assistant(reply)
    assert left_open(transcript) == []


@pytest.mark.parametrize(
    "reply",
    [
        "The limiter is in. Should admins be exempt or throttled?",
        "The counter is in. Shall I continue with the middleware and headers?",
        "The limiter is in. The burst test still fails on Windows.",
    ],
)
def test_edits_that_stop_short_are_open(left_open, session, reply):
    transcript = edit(session().talk(REQUEST))
    transcript.assistant(reply)
    [work] = left_open(transcript)
    assert work.startswith(GOAL)
    assert reply.partition(". ")[2] in work


def test_writing_the_plan_is_not_doing_the_work(left_open, session):
    transcript = edit(session().talk(REQUEST), "/code/shop/docs/plans/limits.md")
    transcript.assistant("The plan is in docs/plans. Want me to start?")
    assert left_open(transcript) == [f"{GOAL} The assistant was waiting for a go-ahead."]


@pytest.mark.parametrize(
    "talk",
    [
        ("Hello", "Hi! How can I help you today?"),
        ("How does the upload quota work?", "It counts bytes a day. Want me to explain the reset logic?"),
        ("Write a post about the upload quota.", "Uploads are fair now. " * 12 + "Want me to adjust the tone?"),
        ("Create a ticket for the upload quota.", "Created SHOP-12. Want me to assign the ticket to Ada?"),
        (REQUEST, "Shall I go ahead?", "No, never mind.", "All right. What would you like instead?"),
        (REQUEST, "Shall I go ahead?", "I'll do it myself."),
        ("Fix the second one.", "Want me to do it?"),
    ],
)
def test_talk_that_is_over_or_names_nothing_leaves_nothing_open(left_open, session, talk):
    assert left_open(session().talk(*talk)) == []


def test_each_way_of_being_cut_short(left_open, session):
    dead, planned, asked = (session().talk(REQUEST) for _ in range(3))
    dead.api_error('API Error: 529 {"type":"overloaded_error"}')
    planned.call("ExitPlanMode", {"plan": "# Token bucket for uploads\n\n1. Count."})
    asked.call("AskUserQuestion", {"questions": [{"question": "Redis or memory for the counters?"}]})
    cut = [interrupt(edit(session().talk(REQUEST))), edit(session().talk(REQUEST)).fail("make test"), dead]
    assert [left_open(one) for one in (*cut, planned, asked, session().talk(REQUEST))] == [
        [f"{GOAL} The user interrupted it."],
        [f"{GOAL} Its last command failed: `make test`."],
        [f"{GOAL} It stopped on an error: API Error: 529"],
        [f"{GOAL} A plan was waiting for approval: “Token bucket for uploads”"],
        [f"{GOAL} The assistant asked: “Redis or memory for the counters?”"],
        [f"{GOAL} The last prompt has no reply."],
    ]


@pytest.mark.parametrize(
    "leave",
    [
        lambda transcript: interrupt(transcript.talk("exit")),
        lambda transcript: transcript.talk("Thanks, that works."),
        lambda transcript: run(transcript.talk("Commit the limiter."), "git status"),
        lambda transcript: interrupt(run(transcript.talk("Commit the limiter."), "git commit -am Limit")),
        interrupt,
    ],
)
def test_leaving_after_finished_work_opens_nothing(left_open, session, leave):
    transcript = edit(session().talk(REQUEST))
    transcript.assistant("Added the limiter.")
    assert left_open(leave(transcript)) == []


def test_a_commit_in_a_scratch_repository_finishes_nothing(left_open, session):
    transcript = run(session().talk(REQUEST), "cd /tmp/try && git init && git commit -m x", "[main 1a2b3c4] x")
    transcript.assistant("That is how it behaves. Shall I go ahead?")
    assert left_open(transcript) == [f"{GOAL} The assistant was waiting for a go-ahead."]


@pytest.mark.parametrize(
    ("reply", "prompt", "goal"),
    [
        (FINDINGS, "ok, fix the second one", "fix “Token refresh races with logout”."),
        (FINDINGS, "Fix #1 please", "Fix “The logo is blurry on phones” please."),
        ("It is slow. Want me to add an index on the orders table?", "yes", "add an index on the orders table."),
        ("Hi.", "The cart total ignores coupons. Please fix it.", "The cart total ignores coupons. fix it."),
    ],
)
def test_words_that_point_back_are_filled_in(left_open, session, reply, prompt, goal):
    transcript = interrupt(edit(session().talk("Have a look.", reply, prompt)))
    assert left_open(transcript) == [f"Open goal: {goal} The user interrupted it."]


def test_the_title_stands_in_where_no_prompt_names_the_work(left_open, session):
    transcript = session().talk("Fix the second one.", "Want me to do it?")
    transcript.append({"type": "ai-title", "aiTitle": "Flaky checkout tests"})
    assert left_open(transcript) == [
        "Unfinished, about “Flaky checkout tests”. The assistant was waiting for a go-ahead."
    ]


@pytest.mark.parametrize(
    ("branch", "reply", "about"),
    [
        ("main", "## Batch the invoice emails nightly\n\nShall I go ahead?", "Batch the invoice emails nightly"),
        ("fix/invoice-emails", "Shall I go ahead?", "fix/invoice-emails"),
    ],
)
def test_failing_a_title_a_heading_or_the_branch_does(left_open, session, branch, reply, about):
    transcript = session(gitBranch=branch).talk("Fix the second one.", reply)
    assert left_open(transcript) == [f"Unfinished, about “{about}”. The assistant was waiting for a go-ahead."]


def test_a_greeting_on_a_branch_is_no_work(left_open, session):
    transcript = session(gitBranch="fix/invoice-emails").talk("Good morning", "Morning! What would you like to do?")
    assert left_open(transcript) == []


def test_a_pasted_task_is_known_by_its_first_line(left_open, session):
    transcript = session().talk("# Nightly invoice emails\n\n" + "## Part\n\n- **Send** them.\n\n" * 40)
    transcript.api_error("API Error: 500")
    assert left_open(transcript) == [
        "Unfinished, about “Nightly invoice emails”. It stopped on an error: API Error: 500"
    ]


def test_the_subject_is_neither_finished_work_nor_an_answer_along_the_way(left_open, session):
    transcript = edit(session().talk("Fix the login redirect."))
    transcript.assistant("Fixed the redirect.")
    transcript.talk(REQUEST, "Which store do you prefer?", "B, and please use the British spelling")
    transcript.assistant("Each upload takes a token, so the rate holds.\n\nDoes this look right?")
    assert left_open(transcript) == [f"{GOAL} The assistant was waiting for a go-ahead."]


def test_a_review_that_was_given_is_no_goal(left_open, session):
    transcript = session().talk(
        "Please review the upload code.", "It is sound. " * 50 + "Want me to fix the quota leak?"
    )
    assert left_open(transcript) == [
        "Unfinished, about “review the upload code.” The assistant asked: “Want me to fix the quota leak?”"
    ]


def test_a_complaint_reopens_what_was_reported_done(left_open, session):
    transcript = edit(session().talk(REQUEST))
    transcript.assistant("Added the limiter.")
    transcript.user("still broken")
    [work] = left_open(interrupt(edit(transcript)))
    assert REQUEST in work


def test_a_closing_question_in_another_language(left_open, session):
    asked, question = "請求書の画面に検索機能を追加してください。", "検索の対象は顧客名と金額のどちらにしますか？"
    assert left_open(session().talk(asked, question)) == [
        f"Unfinished, about “{asked}” The assistant asked: “{question}”"
    ]


def test_a_bare_yes_in_another_language_names_nothing(left_open, session):
    assert left_open(interrupt(session().talk("はい。作成してください。"))) == []


def test_it_holds_at_any_age_and_whatever_came_later(left_open, services, session, clock):
    transcript = interrupt(session().talk(REQUEST))
    clock.advance(days=90)
    edit(session().talk(REQUEST)).assistant("Done.")
    assert left_open(transcript) == [f"{GOAL} The user interrupted it."]
    assert services.recent_work.left_open("no such session") == []


@pytest.mark.parametrize(
    ("reply", "is_open"),
    [
        ("The footer is renamed.", False),
        ("Both footers have been rewritten.", False),
        ("The footer of each invoice now reads Thank you for your order.", False),
        ("Understood.", True),
        ("That is noted.", True),
        ("I'll get to it once the header is translated.", True),
    ],
)
def test_a_goal_stays_open_after_an_acknowledgement_but_not_after_its_result(left_open, session, reply, is_open):
    transcript = session().talk("Rename the invoice footer", reply, "Now add refunds to the checkout page")
    assert ("Open goal: Rename the invoice footer" in left_open(transcript)) == is_open
