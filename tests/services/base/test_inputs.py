"""The person forgets or excludes something while a model works on it. Nothing of it comes back, or is sent on."""

from functools import partial

import pytest

from app.domain.actions import Approval
from app.domain.dreams import Depth
from app.domain.errors import Refused
from app.domain.projects import Switch
from app.services.base.inputs import Inputs
from app.services.curation.topic_dream import TopicRequest
from tests.services.curation.test_distil import FACT, QUOTE, SAID, distil, noted
from tests.services.dreams.test_breaches import COSINE, PINNED
from tests.services.dreams.test_second_opinion import HOSTED, SEALED, judge_finds, thinks
from tests.support.forgetting import forget_fact, forget_session
from tests.support.memory import contents, note, write_memory
from tests.support.state import rows
from tests.support.store import dream, facts, import_facts, texts


@pytest.fixture
def while_judging(services, monkeypatch, models):
    """Has the person act once, as the first call of one of the judge's methods returns."""

    def arrange(act, method="verdicts"):
        real, pending = getattr(services.judging, method), [act]

        def judge(*arguments):
            answer = real(*arguments)
            while pending:
                pending.pop()()
            return answer

        monkeypatch.setattr(services.judging, method, judge)

    return arrange


@pytest.fixture
def forget(services):
    def facts_with(word):
        doomed = [fact.id for fact in facts(services) if word in fact.text]
        assert doomed
        for fact_id in doomed:
            forget_fact(services, fact_id)

    return facts_with


def after(act, reply):
    """Scripts a reply that the language model gives once the person has acted."""

    def late(text):
        act()
        return reply(text) if callable(reply) else reply

    return late


def test_only_what_was_asked_about_and_is_unchanged_is_intact():
    store = {1: "kept", 2: "edited", 3: "forgotten"}
    inputs = Inputs.read(None, lambda _: store.items())
    store[4] = "new"
    assert inputs.are_intact(None)

    store[2] = "reworded"
    del store[3]

    assert (inputs.intact(None), inputs.are_intact(None)) == ([(1, "kept")], False)
    with pytest.raises(Refused):
        inputs.require_intact(None)


@pytest.mark.parametrize(("projects", "forgotten", "quotes"), [(3, 3, []), (3, 1, []), (4, 1, [3])])
def test_a_forgotten_fact_is_not_proposed_for_user_scope(
    services, session, home, while_judging, projects, forgotten, quotes
):
    wordings = ["never put emoji in commit messages"] * (projects - 1) + ["commit messages must not contain emoji"]
    for number, wording in enumerate(wordings):
        session(home / f"project-{number}").user(f"Remember: {wording}")
    services.capture.catch_up()
    doomed = sorted(fact.id for fact in facts(services))[:forgotten]
    while_judging(lambda: [forget_fact(services, fact_id) for fact_id in doomed])

    services.learn.inferred()

    assert [len(fact.evidence) for fact in facts(services) if fact.scope == "user"] == quotes
    assert sum(fact.scope == "project" for fact in facts(services)) == projects - forgotten


def test_a_forgotten_sentence_does_not_come_back_from_the_classifier(services, project, session, while_judging, forget):
    import_facts(services, project, "We never use default exports.")
    session().talk("Always use pnpm, never npm. We never use default exports.")
    services.capture.catch_up()
    while_judging(lambda: forget("default exports"), "appraise")

    services.learn.inferred()
    services.learn.inferred()

    assert texts(services) == ["Always use pnpm, never npm."]


def test_a_dream_takes_no_theme_from_a_forgotten_fact(services, project, while_judging, forget):
    secret = ["The Zanzibar launch is in March.", "The Zanzibar launch is in June."]
    import_facts(services, project, *secret, "Prices are in cents.", "Prices include tax.")
    while_judging(lambda: forget("Zanzibar"))

    report = dream(services, project)

    assert (report.themes, report.inputs_considered, report.findings) == (["prices"], 2, [])


def test_a_dream_keeps_no_seed_of_a_forgotten_session(services, project, session, while_judging):
    import_facts(services, project, *(f"Webhook retries stop after {count} attempts." for count in (3, 10)))
    asked = [
        session().talk(f"How many times do webhook retries run for {who}?", "I've reformatted the README.")
        for who in ("Zanzibar", "the shop")
    ]
    services.capture.scan()
    while_judging(lambda: forget_session(services, asked[0].id))

    assert [seed["session_id"] for seed in dream(services, project, Depth.MICRO).seeds] == [asked[1].id]


@pytest.mark.parametrize("forgets", [True, False])
def test_a_forgotten_plan_is_no_breach(services, project, session, paths, while_judging, forgets):
    import_facts(services, project, PINNED)
    planning = session().talk("Make search better.", COSINE)
    services.capture.catch_up()
    while_judging(lambda: forgets and forget_session(services, planning.id))

    services.breaches.check(project)

    assert rows(paths.database, "SELECT second_passage FROM finding") == ([] if forgets else [(COSINE,)])


def test_a_session_forgotten_while_its_facts_are_compared_gains_nothing(services, chat, session, clock, while_judging):
    transcript = session().talk(SAID, "Yes.")
    chat.script(
        after(lambda: while_judging(partial(forget_session, services, transcript.id), "appraise"), noted((QUOTE, FACT)))
    )

    distil(services, clock)

    assert (len(chat.requests), texts(services), services.staging.recent(None, 5)) == (1, [], [])


def test_no_detail_is_sent_of_a_project_excluded_meanwhile(services, chat, session, clock, project):
    session().talk("Why does the export fail?", f"{'Looking into it. ' * 80}{SAID}{' That is all.' * 80}")
    chat.script(after(lambda: services.projects.set_switch(project, Switch.CAPTURE, on=False), noted(read_in_full=[2])))

    distil(services, clock)

    assert len(chat.requests) == 1


def test_an_opinion_on_a_forgotten_fact_is_not_kept(services, chat, project, paths, forget):
    import_facts(services, project, SEALED, HOSTED)
    judge_finds(services, project, 0.6)
    chat.script(after(lambda: forget("hosted"), thinks(True)), thinks(True))

    services.second_opinion.catch_up()

    assert rows(paths.database, "SELECT reason FROM opinion WHERE reason != ''") == []


def test_a_suspect_that_is_forgotten_is_not_sent_again(services, chat, project, forget):
    import_facts(services, project, SEALED, HOSTED)
    chat.script(after(lambda: forget("hosted"), thinks(True, (SEALED, HOSTED))), thinks(True))

    services.second_opinion.catch_up()

    assert chat.sent().count(HOSTED) == 1


@pytest.mark.parametrize("model", ["judge", "language model"])
def test_a_topic_dream_about_a_forgotten_fact_is_refused(services, chat, project, repo, while_judging, forget, model):
    import_facts(services, project, "The tests run with Jest.", "The tests run with Vitest.")
    if model == "judge":
        while_judging(lambda: forget("Vitest"))
    else:
        chat.script(after(lambda: forget("Vitest"), {"sections": [], "improvements": []}))

    with pytest.raises(Refused, match="changed or forgotten"):
        services.topic_dream.run(TopicRequest("tests", str(repo), persist=True))

    assert (services.staging.recent(None, 5), "Vitest" in chat.sent()) == ([], model != "judge")


def test_a_topic_dream_stages_nothing_about_a_fact_that_is_rejected_meanwhile(services, project, repo, while_judging):
    import_facts(services, project, "Run the tests before every commit.", "Always run the tests before you commit.")
    while_judging(lambda: services.review.reject(2))

    with pytest.raises(Refused, match="changed or forgotten"):
        services.topic_dream.run(TopicRequest("tests", str(repo), persist=True))


@pytest.mark.parametrize("model", ["judge", "language model"])
def test_a_tidy_of_a_forgotten_note_is_refused(services, chat, paths, project, repo, while_judging, forget, model):
    notes = {f"{month}.md": note(month, f"The launch is in {month}", "") for month in ("March", "June")}
    folder = write_memory(paths, repo, notes)
    services.capture.catch_up()
    before = contents(folder)
    if model == "judge":
        while_judging(lambda: forget("June"))
    else:
        chat.script(after(lambda: forget("June"), {"insights": [{"text": "It is in June.", "entries": [1]}]}))

    with pytest.raises(Refused, match="changed or forgotten"):
        services.memory_dream.run(str(folder), Approval(confirm=True))

    assert (services.staging.recent(None, 5), contents(folder)) == ([], before)
    assert ("June" in chat.sent()) == (model != "judge")


def test_a_fact_that_is_forgotten_during_a_tidy_is_not_written(services, paths, project, repo, while_judging, forget):
    folder = write_memory(paths, repo, {"MEMORY.md": "- The database is MySQL.\n- The database is PostgreSQL.\n"})
    import_facts(services, project, "The Zanzibar launch is in March.", "Prices are in cents.")
    while_judging(lambda: forget("Zanzibar"))

    services.memory_dream.run(str(folder), Approval(confirm=True), write_facts=True)

    written = b"".join(contents(folder).values())
    assert (b"Zanzibar" in written, b"Prices are in cents." in written) == (False, True)
