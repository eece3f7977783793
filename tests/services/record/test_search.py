from datetime import timedelta

import pytest

from app.domain.errors import BadInput
from app.domain.facts import Speaker
from app.engines.record.cutting import MAX_PASSAGE_CHARACTERS
from app.services.record.index import INDEXING
from tests.support.agents import WRITERS, ClaudeSession, CodexSession, a_days_work
from tests.support.record import CAUSE, REASON, a_history, found, quoted


def test_a_question_in_other_words_gets_the_resolution_and_not_the_complaint(services, project, session, models):
    gallery, *_ = a_history(session)

    [best, *_] = found(services, project, "Why did the gallery keep crashing?")

    assert (best.text, best.speaker, best.session_id, best.message_id) == (
        CAUSE,
        "assistant",
        gallery.id,
        gallery.parent,
    )
    assert quoted(services, project, "picture leak exhausting handles")[0] == CAUSE
    assert quoted(services, project, "wedding flowers") == quoted(services, project, " ") == []


def test_with_no_model_keywords_work_at_once_and_it_says_so(services, project, session):
    a_history(session)
    services.capture.catch_up()

    result = services.search.find(project, "Why did we pick Meilisearch?", 5)

    assert (result.passages[0].text, result.unindexed) == (REASON, 10)
    assert "keywords alone" in result.warning
    assert "meilisearch" in result.words


@pytest.mark.parametrize("writer", WRITERS)
def test_prompts_replies_commits_and_failures_of_each_agent_are_found(services, project, paths, repo, clock, writer):
    a_days_work(writer(paths, repo, clock))

    def kinds(query):
        return {(one.kind, one.speaker) for one in found(services, project, query) if query in one.text}

    assert kinds("価格") == {("prompt", "user")}
    assert kinds("Prices") == {("reply", "assistant")}
    assert kinds("Count") == {("commit", "tool")}
    assert kinds("command not found") == {("failed_command", "tool")}
    assert kinds("python3") == set()


def test_a_passage_says_on_which_branch_it_was_said(services, project, session, repo):
    talk = session(gitBranch="coupons").talk("Add voucher codes", "Done.")
    talk.fields["gitBranch"] = "main"
    talk.tool("ExitPlanMode", {"plan": "# Plan\nSplit the ledger by currency."}, "Approved.")
    talk.append({"type": "ai-title", "aiTitle": "Vouchers"})

    first, plan = (found(services, project, query)[0] for query in ("voucher codes", "ledger currency"))

    assert (first.branch, first.project, first.agent, first.title) == ("coupons", str(repo), "claude-code", "Vouchers")
    assert (plan.kind, plan.branch) == ("plan", "main")


def test_a_terse_reply_comes_with_its_question(services, project, session):
    asked = "Do you want me to turn off autovacuum for the events table?"
    talk = session().talk("The import is slow", f"It waits for locks.\n\n{asked}", "no, leave it for now", "Left on.")
    talk.answer({"Which region should the replica be in?": "Frankfurt"})

    ruling, choice = (found(services, project, query)[0] for query in ("Did I want autovacuum off?", "Frankfurt"))

    assert (ruling.text, ruling.asked.endswith(asked)) == ("no, leave it for now", True)
    assert (choice.text, choice.asked) == ("Frankfurt", "Which region should the replica be in?")


def test_the_question_that_is_being_asked_does_not_bury_its_answer(services, project, session, clock):
    a_history(session)
    clock.advance(days=9)
    session().talk("Why did we pick Meilisearch for product search?", "Let me search for why we picked Meilisearch.")

    assert quoted(services, project, "Why did we pick Meilisearch for product search?")[0] == REASON


def test_a_long_reply_is_quoted_where_it_answers_and_only_once(services, project, session):
    filler = "\n\n".join(f"Step {number} of the migration went through as planned." for number in range(40))
    reply = f"{filler}\n\nThe bastion listens on port 2207.\n\n{filler}"
    for _ in range(2):
        session().talk("Run it", reply)

    [shown] = [text for text in quoted(services, project, "bastion port") if "2207" in text]

    assert shown in reply
    assert MAX_PASSAGE_CHARACTERS < len(shown) <= 1000


def test_what_follows_a_nul_is_found(services, project, session, models):
    session().talk("Dump it", "The dump was a\0b. " + "Nothing much here. " * 30 + f"\n\n{CAUSE}")

    assert CAUSE in quoted(services, project, "picture leak exhausting handles")[0]


def test_the_filters_narrow_it(services, project, paths, repo, home, clock):
    first_day = clock().astimezone().date()
    ClaudeSession(paths, repo, clock).talk("Is the quokka cache warm", "The quokka cache is warm.")
    clock.advance(days=3)
    CodexSession(paths, repo, clock).talk("Empty the quokka cache", "The quokka cache is empty.")
    ClaudeSession(paths, home / "other", clock).talk("Draw a quokka", "It is drawn.")

    def said(project_id=project, **only):
        return sorted(text for text in quoted(services, project_id, "quokka", **only) if "quokka" in text)

    assert (len(said()), len(said(None))) == (4, 5)
    assert said(agent="codex") == said(since=first_day + timedelta(1)) == ["Empty the quokka cache", said()[2]]
    assert said(speaker=Speaker.ASSISTANT, until=first_day) == ["The quokka cache is warm."]
    with pytest.raises(BadInput, match="The agents are claude-code"):
        said(agent="claude")
    with pytest.raises(BadInput, match="no day is left"):
        said(since=first_day + timedelta(1), until=first_day)


def test_a_small_project_is_searched_by_meaning_beside_a_large_one(services, project, session, home, models):
    crowd = (f"Photo upload number {number} leaked a file handle and was restarted." for number in range(700))
    session(home / "large").talk(*crowd)
    a_history(session)
    services.capture.catch_up()
    services.record_index.catch_up()

    assert quoted(services, project, "picture leak exhausting handles")[0] == CAUSE


@pytest.mark.parametrize("query", ['"', "NEAR(a b) OR *", "a' --", "\x00", "col:umn ^x", "x" * 100_000])
def test_a_query_is_only_words(services, project, session, query):
    a_history(session)

    assert quoted(services, project, f"{query} Meilisearch")[0] == REASON


def test_while_a_history_is_being_indexed_search_does_not_wait_for_the_facts_index(services, project, models):
    services.fact_entry.add(project, "Prices are stored as integer cents.")
    question = "How is money represented?"
    with services.context.activity.task(INDEXING) as report:
        report("Indexing conversations", 0, 5000)
        assert not services.search.find(project, question, 5).facts
    assert services.search.find(project, question, 5).facts


def test_the_command_shows_where_to_read_on(dormouse, session, home, models):
    gallery, *_ = a_history(session)
    session(home / "other").talk("Where is the wiki?", "The wiki is at wiki.example.com.")
    dormouse.json("scan")

    shown = dormouse.run("search", "Why did the gallery keep crashing?", "--speaker", "assistant", "--limit", 1).stdout
    own, everywhere = (dormouse.json("search", "wiki", *more) for more in ((), ("--all-projects",)))

    assert shown.splitlines()[1:3] == [f"  {CAUSE}", f"  dormouse session show {gallery.id} --around {gallery.parent}"]
    assert (own["passages"], own["unindexed"], len(everywhere["passages"])) == ([], 0, 2)
    assert dormouse.run("search", "wiki", "--since", "yesterday").returncode == 2
