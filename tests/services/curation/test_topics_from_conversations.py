import json
from pathlib import Path

import pytest

from app.domain.topics import Format
from app.services.curation.topic_dream import TopicRequest
from app.services.curation.topic_scope import Filters
from tests.support.record import REASON, a_history
from tests.support.store import import_facts

WHY = "Why did we choose Meilisearch?"
LATER = "Meilisearch kept losing its index on restart, so it now has a volume of its own."
STORE = Path(__file__).parents[3] / "benchmarks" / "data" / "stores" / "godot-coop-game.json"


@pytest.fixture
def ask(services, repo, session, clock, models):
    a_history(session)
    clock.advance(days=5)
    session().talk("Search is empty again", LATER)
    services.capture.catch_up()
    return lambda topic, **request: services.topic_dream.run(TopicRequest(topic, str(repo), **request))


def test_why_gets_its_reason_in_date_order(ask):
    report = ask(WHY, output_format=Format.MD)

    said = [passage.text for passage in report.passages]
    assert said.index(REASON) < said.index(LATER)
    assert report.page.index(REASON) < report.page.index(LATER)
    assert "invoice" not in report.page
    assert ask(WHY, filters=Filters(agent_id="codex")).passages == []


@pytest.mark.parametrize("topic", ["kubernetes", "Why did we move product search to Algolia?", "ENT-305"])
def test_with_nothing_known_it_says_so_and_proposes_nothing(services, project, session, ask, topic):
    import_facts(services, project, *(fact["text"] for fact in json.loads(STORE.read_text())["facts"]))
    # An agent calls the tool because it has just been asked.
    session().user(f"Tell me: {topic}?")
    services.capture.catch_up()

    report = ask(topic)

    assert (report.notes, report.passages, report.facts, report.actions) == (
        ["Nothing is known on this topic."],
        [],
        [],
        [],
    )


def test_a_language_model_may_cite_passages_but_only_those_it_was_sent(ask, chat, services):
    services.context.settings.set("llm.provider", "none")
    reason = next(passage for passage in ask(WHY).passages if passage.text == REASON)
    services.context.settings.set("llm.provider", "openai")
    claims = [
        {"text": text, "fact_ids": [], "message_ids": [cited]}
        for text, cited in (("It is small.", reason.message_id), ("No.", "x"))
    ]
    chat.script({"sections": [{"title": "Reason", "statements": claims}], "improvements": []})

    report = ask(WHY, output_format=Format.MD)

    assert [claim.text for claim in report.sections[0].statements] == ["It is small."]
    assert f"- It is small. [passage {report.passages.index(reason) + 1}]" in report.page
    assert REASON in chat.sent()


def test_nothing_of_an_agent_that_is_off_is_sent(ask, chat, services):
    services.context.settings.set("capture.agents_off", "claude-code")

    assert (bool(ask(WHY).passages), chat.sent()) == (True, "")
