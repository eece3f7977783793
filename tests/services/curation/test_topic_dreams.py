import asyncio
import getpass
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.domain.actions import Action, ActionKind, Approval, Origin
from app.domain.errors import NotFound, Refused
from app.domain.facts import Evidence, Speaker, Statement, Status
from app.domain.findings import Finding, FindingKind
from app.domain.topics import Format
from app.engines.topic import focused
from app.services.curation.topic_dream import TopicRequest
from app.services.curation.topic_scope import Filters
from tests.api.test_mcp import call, over_stdio
from tests.support import chat as scripted
from tests.support.store import dream, facts, import_facts

ALL = Approval(confirm=True, approve_forget=True)
KNOWN = (
    {"text": "Run the tests before every commit.", "created_at": "2026-01-01"},
    {"text": "Always run the tests before you commit.", "created_at": "2026-01-02"},
    {"text": "The tests run with Jest.", "created_at": "2026-01-03"},
    {"text": "We switched the tests from Jest to Vitest.", "created_at": "2026-01-04"},
    {"text": "Slow tests are marked with a tag.", "status": "candidate"},
    "Invoices are numbered by year.",
)


@pytest.fixture
def ask(services, project, repo, models):
    import_facts(services, project, *KNOWN)
    return lambda **request: services.topic_dream.run(TopicRequest("tests", str(repo), **request))


def standing(services):
    return [
        (f.id, f.text, f.status, f.strength, f.significance, f.stated_at, f.superseded_by, f.evidence)
        for f in sorted(facts(services), key=lambda fact: fact.id)
    ]


def test_a_preview_quotes_and_cites_and_writes_nothing(services, ask):
    before = standing(services)

    report = ask(output_format=Format.MD)

    statements = [claim for section in report.sections for claim in section.statements]
    assert {fact.id for fact in report.facts} == {i for claim in statements for i in claim.fact_ids} == {1, 2, 3, 4, 5}
    assert (report.sections[0].title, report.sections[0].statements[0].fact_ids) == ("In conflict", [3, 4])
    assert "grouped and quoted" in report.page
    assert "- “Always run the tests before you commit.” [fact 2] [fact 1]\n" in report.page
    assert (report.id, standing(services), services.staging.recent(None, 5)) == (None, before, [])
    assert len(ask(limit=2).facts) == 2


def test_each_kind_of_action_needs_its_approval(services, ask, project):
    report = dream(services, project)
    plan, before = ask(persist=True), standing(services)

    def applied(**approval):
        return {
            one.kind for one in services.staging.apply(plan.id, Approval(**approval)).actions if one.state == "applied"
        }

    with pytest.raises(Refused):
        applied(approve_forget=True)
    with pytest.raises(NotFound):
        services.staging.apply(report.id, ALL)
    assert (applied(confirm=True, approve_forget=True, safe_only=True), standing(services)) == (set(), before)
    assert applied(confirm=True) == {"promote"}
    assert applied(confirm=True, approve_forget=True) == {"promote", "merge_duplicates", "propose_forget"}
    assert sorted(fact.id for fact in facts(services, Status.ACTIVE)) == [2, 4, 5, 6]
    services.undo.plan(plan.id)
    assert standing(services) == before
    assert dream(services, project).id == plan.id + 1


def test_an_action_whose_fact_has_changed_is_refused(services, ask):
    plan = ask(persist=True)
    services.review.reject(4)

    done = services.staging.apply(plan.id, ALL)

    assert {one.kind: one.refused for one in done.actions if one.state != "applied"} == {
        "propose_forget": "Fact 4 has changed since the plan was made."
    }


def test_feedback_leaves_out_rated_facts_only(services, ask):
    services.fact_entry.vote(1, up=False)
    services.fact_entry.vote(2, up=False)
    services.fact_entry.vote(2, up=True)
    assert {fact.id for fact in ask().facts} == {2, 3, 4, 5}

    services.context.settings.set("dream.feedback_threshold", "0")

    assert {fact.id for fact in ask().facts} == {3, 4, 5}


def test_the_filters_narrow_it(services, ask, session, home):
    session().talk("Remember that the tests need a running database.")
    (home / "acme.jsonl").write_text('{"text": "Tests never touch the network."}\n')
    services.context.settings.set("org.facts_file", str(home / "acme.jsonl"))
    services.capture.catch_up()
    (home / "other").mkdir()

    def found(**filters):
        return [fact.text for fact in ask(filters=Filters(**filters)).facts]

    assert found(agent_id="claude-code") == ["the tests need a running database."]
    assert found(org_id="acme") == found(workspace_id=str(home / "other")) == ["Tests never touch the network."]
    assert found(agent_id="codex") == found(org_id="rival") == found(user_id="someone-else") == []
    assert "The agents are claude-code, codex, copilot." in ask(filters=Filters(agent_id="Codex")).notes
    assert found(user_id=getpass.getuser()) == found(workspace_id="shop") == found()


def test_peoples_words_stay_text(services, ask, project):
    import_facts(services, project, 'Tests <script>alert("x")</script> & ![a](http://example.com/a.png) `<b>`')

    html, markdown = (ask(output_format=form).page for form in (Format.HTML, Format.MD))

    assert ("<script" in html, "&lt;script&gt;alert(&quot;x&quot;)" in html) == (False, True)
    assert r'\<script>alert("x")\</script> \& !\[a](http://example.com/a.png) \`\<b>\`' in markdown


def test_a_language_model_synthesises_and_what_cites_nothing_is_dropped(services, ask, chat):
    claims = [{"text": "Vitest runs them.", "fact_ids": [4]}, {"text": "No source.", "fact_ids": []}]
    claims.append({"text": "Another topic's.", "fact_ids": [6]})
    better = [{"fact_id": 2, "text": "Taken by the merge."}]
    chat.script({"sections": [{"title": "Runner", "statements": claims}], "improvements": better}, scripted.Status(500))

    report, fallback = ask(), ask()

    assert (report.synthesised, [claim.text for claim in report.sections[-1].statements]) == (
        True,
        ["Vitest runs them."],
    )
    assert ("Invoices" in chat.sent(), "improve" in {action.kind for action in report.actions}) == (False, False)
    assert (fallback.synthesised, "gave no report" in fallback.notes[-1]) == (False, True)


def actions(now):
    def adding(text, onto):
        said = Statement(text, (Evidence(Speaker.USER, text, now, message_id=f"m{len(text)}"),), Status.ACTIVE)
        return Action(ActionKind.ADD_FACT, "", onto, statement=said)

    one, two = (st.lists(st.integers(1, 6), min_size=size, max_size=size, unique=True).map(tuple) for size in (1, 2))
    return st.one_of(
        st.builds(adding, st.sampled_from(["A new fact.", KNOWN[-1]]), st.just(()) | one),
        st.builds(Action, st.sampled_from([ActionKind.PROMOTE, ActionKind.PROPOSE_FORGET]), st.just(""), one),
        st.builds(Action, st.just(ActionKind.IMPROVE), st.just(""), one, text=st.just("Other words.")),
        st.builds(Action, st.just(ActionKind.MERGE_DUPLICATES), st.just(""), two),
    )


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_apply_then_undo_changes_nothing(services, project, clock, data):
    if not facts(services):
        import_facts(services, project, *KNOWN)
    before = standing(services)
    drawn = data.draw(st.lists(actions(clock()), min_size=1, max_size=5))
    with services.context.database.write() as db:
        plan = services.staging.stage(db, project, Origin.TOPIC, "", drawn).id

    services.staging.apply(plan, ALL)
    services.undo.plan(plan)

    assert standing(services) == before


def test_through_the_commands_and_mcp(dormouse, paths, repo, home, models):
    (home / "facts.jsonl").write_text("".join(json.dumps(line) + "\n" for line in KNOWN[:2]))

    async def use():
        async with over_stdio(paths, repo) as client:
            assert (await call(client, "memory_dream", topic="tests"))["id"] is None
            plan = await call(client, "memory_dream", topic="tests", dry_run=False, output_format="json")
            assert (await client.call_tool("memory_dream_apply", {"dream_id": plan["id"]})).is_error
            done = await call(client, "memory_dream_apply", dream_id=plan["id"], confirm=True, approve_forget=True)
            assert (await call(client, "memory_folder_dream"))["is_empty"]
            return done["id"]

    with dormouse.resident("serve"):
        dormouse.json("facts", "import", home / "facts.jsonl")
        assert dormouse.run("dream", "preview", "--topic", "tests", "--output-format", "html").stdout.startswith(
            "<!doc"
        )
        dream_id = asyncio.run(use())
        assert len(dormouse.json("facts", "list")) == 1
        dormouse.json("dream", "undo", dream_id)
        assert dormouse.run("dream", "apply", dream_id, "--approve-forget").returncode == 1
        assert len(dormouse.json("facts", "list")) == 2


def test_a_fact_that_is_only_near_the_topic_is_left_out_unless_it_disputes_one_on_it(services, project, repo, models):
    jobs = ["Background jobs all go through Celery with the Redis broker.", "Anything async is enqueued with dramatiq."]
    import_facts(services, project, *jobs, "The linter runs in CI and blocks the merge.", "Lists are capped at 100.")

    def reported(topic):
        return [fact.text for fact in services.topic_dream.run(TopicRequest(topic, str(repo))).facts]

    assert (reported("background jobs"), reported("kubernetes autoscaling")) == (jobs, [])


def test_a_rival_brings_no_rival_of_its_own_into_a_topic(services, project, repo, models):
    import_facts(services, project, "Jobs go through Celery.", "We enqueue with dramatiq.", "Linting blocks a merge.")
    first, rival, other = known = sorted(facts(services), key=lambda fact: fact.id)
    found = [Finding(FindingKind.CONTRADICTION, (one.id, rival.id), 1, ("", "")) for one in (first, other)]

    assert focused(known, {first.id}, found) == ([first, rival], found[:1])
    assert services.topic_dream.run(TopicRequest("wedding flowers", str(repo))).facts == []
