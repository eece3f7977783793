import json
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.agents.claude.loaded import last_loaded_index_line
from app.domain.facts import Category, Fact, Status
from app.domain.findings import Resolution
from app.domain.recall import Recalled
from app.engines.recall.inert import inert
from app.engines.recall.packing import pack, tokens
from app.store.injections import Given
from tests.support.clock import MovableClock
from tests.support.store import dream, facts, hook, import_facts
from tests.support.transcript import project_folder

CENTS = "Money is stored as integer cents."
STORE = (CENTS, "Dates are shown in the shopper's time zone.", "Deploys go through the `ship_it` script.")
SURCHARGE = "add a shipping surcharge amount to the order total"


@pytest.fixture
def recall(services, project, models):
    def texts(prompt):
        services.capture.catch_up()
        return [one.fact.text for one in services.recall.for_prompt(project, prompt, Given(), wait=True).facts]

    return texts


@pytest.fixture
def prompt(services, repo, recall):
    """What the hook adds, once the index is ready."""

    def context(text, session_id="new"):
        recall(text)
        return hook(services, "UserPromptSubmit", repo, session_id, prompt=text).get("additionalContext", "")

    return context


def test_by_meaning_and_silent_when_nothing_bears(services, project, recall):
    import_facts(services, project, *STORE)
    assert recall(SURCHARGE)[0] == CENTS
    for idle in ("yes, go ahead", "what is the capital of Peru?", "make the logo bigger", "", '" OR * NEAR('):
        assert recall(idle) == []


@pytest.mark.parametrize(
    ("fact", "asking"),
    [
        ("`flushOutbox` must run inside the lock.", "why is flush_outbox slow?"),
        ("本番のデータベースは読み取り専用です。", "データベースに列を追加して"),
        ("生产环境的数据库是只读的。", "给数据库加一列"),
        ("Логи хранятся тридцать дней.", "сколько дней хранятся логи?"),
    ],
)
def test_by_keyword_in_any_script(services, project, recall, fact, asking):
    import_facts(services, project, fact, "画像は圧縮してから保存します。", "提交之前先运行测试。")
    assert recall(asking) == [fact]


def test_user_and_org_facts_hold_everywhere_but_no_other_projects(services, project, recall, home):
    team = home / "team.jsonl"
    team.write_text(json.dumps({"text": "Order totals are rounded half to even."}) + "\n")
    services.context.settings.set("org.facts_file", str(team))
    services.fact_entry.add(None, CENTS)
    services.fact_entry.add(services.projects.identify(str(home)), "Order totals include the shipping surcharge.")
    import_facts(services, project, {"text": "Shipping surcharges are waived on big orders.", "status": "candidate"})
    assert set(recall(SURCHARGE)) == {CENTS, "Order totals are rounded half to even."}
    assert {fact.scope for fact in facts(services, "active", project=project)} == {"user", "org"}
    team.write_text("")
    assert recall(SURCHARGE) == [CENTS]


def test_an_edited_or_retired_fact_is_followed(services, project, recall):
    import_facts(services, project, "Emails go out through Mailgun.", "Emails go out through Postmark.")
    assert len(recall("is it Mailgun or Postmark?")) == 2
    edited = "Thumbnails are cut by `crop_square`."
    services.review.resolve(dream(services, project).findings[0].id, Resolution.EDIT, edited)
    services.review.reject(1)
    assert recall("is it Mailgun or Postmark?") == []
    assert recall("fix crop_square") == [edited]


def test_votes_and_recency_move_the_ranking(services, project, recall, clock):
    older, newer = "Invoices are sent by email.", "Invoices are sent by email!"
    import_facts(
        services, project, {"text": older, "created_at": (clock() - timedelta(days=400)).isoformat(), "strength": 0.2}
    )
    import_facts(services, project, newer)
    assert recall("how are invoices sent?") == [newer, older]
    for _ in range(3):
        services.fact_entry.vote(2, up=False)
    assert recall("how are invoices sent?") == [older, newer]


def test_both_halves_of_a_conflict_or_neither(services, project, prompt, repo):
    (repo / "CLAUDE.md").write_text("- Emails go out through Mailgun.\n")
    import_facts(services, project, {"text": "We send email with Postmark.", "created_at": "2020-03-01"})
    dream(services, project)
    _, marked, older, newer = prompt("set up the postmark webhook").splitlines()
    assert ("In conflict" in marked, older) == (True, "  - (2020-03-01) We send email with Postmark.")
    assert newer.endswith(") Emails go out through Mailgun.")
    services.context.settings.set("inject.max_tokens", "45")
    assert prompt("set up the postmark webhook", "other") == ""


def test_nothing_is_repeated_until_the_context_starts_afresh(services, project, prompt, repo):
    import_facts(services, project, CENTS)
    assert CENTS in prompt(SURCHARGE)
    assert prompt(SURCHARGE) == ""
    assert hook(services, "SessionStart", repo, source="resume") == {}
    assert prompt(SURCHARGE) == ""
    assert CENTS in prompt(SURCHARGE, "parallel")
    hook(services, "SessionStart", repo, source="compact")
    assert CENTS in prompt(SURCHARGE)


def test_what_the_client_loads_or_the_session_said_is_not_injected(services, prompt, repo, paths, session):
    rule = "- The `{}` queue is drained by cron.\n".format
    (repo / "CLAUDE.md").write_text(rule("own_file") + "\n@AGENTS.md\n")
    (repo / "AGENTS.md").write_text(rule("imported_file"))
    memory = project_folder(paths.claude, repo) / "memory"
    memory.mkdir(parents=True)
    (memory / "MEMORY.md").write_text(rule("top_of_index") + "\n" * 200 + rule("past_the_limit"))
    transcript = session().talk("Remember that the `said_here` queue is drained by cron.")
    given = prompt("which queue is drained by cron?", transcript.id)
    assert given.splitlines()[1:] == ["- (from MEMORY.md) The `past_the_limit` queue is drained by cron."]


@pytest.mark.parametrize(
    ("text", "last"),
    [("a\n" * 300, 200), ("---\nname: x\n---\n<!-- a\nb -->\n" + "a\n" * 300, 205), (("é" * 999 + "\n") * 30, 25)],
)
def test_the_index_load_limit(text, last):
    assert last_loaded_index_line(text) == last


def test_a_session_starts_with_the_brief_and_the_standing_rules(services, project, repo, session, models):
    import_facts(services, project, "Never push to main.", "The logo is blue.")
    session().talk("Build the sitemap generator.", "Starting.")
    services.capture.catch_up()
    context = hook(services, "SessionStart", repo, source="startup")["additionalContext"]
    assert "- Open goal: Build the sitemap generator." in context
    assert context.endswith("for this project:\n- Never push to main.")
    diff = services.session_diffs.of(project)
    assert (diff.session_id, diff.injected[0].text, diff.tokens) == ("new", context, tokens(context))


def test_the_hook_goes_by_keywords_while_the_index_is_cold(services, project, repo, models):
    import_facts(services, project, *STORE)
    assert STORE[2] in hook(services, "UserPromptSubmit", repo, prompt="run ship_it")["additionalContext"]
    machine_made = "<task-notification>ship_it has finished</task-notification>"
    assert hook(services, "UserPromptSubmit", repo, "other", prompt=machine_made) == {}


@given(st.lists(st.text(max_size=60).map(lambda text: inert(f"a{text * 90}a")), max_size=8), st.integers(0, 40_000))
def test_whole_facts_within_both_limits(texts, budget):
    now = MovableClock()()
    ranked = [
        Recalled(Fact(number, 1, text, "", Category.CONVENTION, Status.ACTIVE, 1, 1, 1, now, now), 1, "")
        for number, text in enumerate(texts)
    ]
    injection = pack(ranked, {}, {}, budget)
    assert injection.tokens <= budget
    assert len(injection.text.encode("utf-16-le")) < 20_000
    assert all(one.fact.text.replace("\n", "\n    ") in injection.text for one in injection.facts)


def test_search_covers_sessions_and_candidates(services, project, session, models):
    transcript = session().talk("Build the sitemap generator for the catalogue.", "It is in sitemap.py.")
    services.fact_entry.propose(project, "The sitemap is rebuilt nightly.")
    services.capture.catch_up()
    found = services.search.find(project, "sitemap", 10)
    assert [(fact.text, fact.status) for fact in found.facts] == [("The sitemap is rebuilt nightly.", "candidate")]
    assert [one.id for one in found.sessions] == [transcript.id]
