import json
import os
import subprocess
import sys

import pytest

from app.domain.dreams import Depth, Trigger
from app.services.dreams.schedule import due_dreams


def ended(services):
    services.capture.catch_up()
    return [session.ended for session in services.sessions.recent(None, 10)]


def due(services):
    services.capture.catch_up()
    with services.context.database.read() as db:
        return [(depth, trigger) for _, depth, trigger in due_dreams(db, services.context.now())]


def client_file(paths, transcript, pid, **fields):
    file = paths.claude / "sessions" / f"{pid}.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps({"pid": pid, "sessionId": transcript.id, "status": "idle", **fields}))
    return file


@pytest.fixture
def live(services, session):
    services.capture.catch_up()
    transcript = session()
    transcript.user("hello")
    return transcript


def test_silence_ends_a_session_and_new_lines_reopen_it(services, live, clock):
    clock.advance(seconds=800)
    assert (ended(services), due(services)) == ([False], [])
    clock.advance(seconds=101)
    assert (ended(services), due(services)) == ([True], [(Depth.MICRO, Trigger.SESSION_END)])
    live.user("back again")
    assert ended(services) == [False]


def test_a_session_ends_when_its_client_removes_its_file(services, live, paths):
    file = client_file(paths, live, os.getpid())
    assert ended(services) == [False]
    file.unlink()
    assert ended(services) == [True]


def test_a_session_ends_when_its_client_is_killed(services, live, paths):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as client:
        client_file(paths, live, client.pid)
        assert ended(services) == [False]
        client.kill()
    assert ended(services) == [True]


def test_a_reused_pid_is_not_the_client(services, live, paths):
    os.utime(client_file(paths, live, os.getpid(), procStart="1"), (1, 1))
    assert ended(services) == [True]


def test_a_long_tool_call_is_not_silence(services, live, paths, clock):
    client_file(paths, live, os.getpid(), status="busy")
    clock.advance(hours=1)
    assert ended(services) == [False]


def test_backfill_leads_to_one_standard_dream_and_no_micro_dreams(services, session):
    for number in range(3):
        session(timestamp="2025-01-01T10:00:00Z").user(f"Remember that rule {number} holds.")
    assert due(services) == [(Depth.STANDARD, Trigger.BACKFILL)]
    assert ended(services) == [True] * 3


def test_significant_facts_pile_up_to_a_standard_dream(services, project):
    services.capture.catch_up()
    other = services.projects.identify(os.environ["HOME"])
    for number in range(9):
        services.fact_entry.add(other, f"Rule {number} holds.")
    assert due(services) == []
    services.fact_entry.add(other, "One more rule holds.")
    assert due(services) == [(Depth.STANDARD, Trigger.NEW_FACTS)]


def test_missed_weekly_dreams_happen_once(services, project, clock, models):
    for text in ("Prices are in cents.", "Tests run with pytest."):
        services.fact_entry.add(project, text)
    clock.advance(days=30)
    assert due(services) == [(Depth.DEEP, Trigger.WEEKLY)]
    services.dreamer.start(project, Depth.DEEP, Trigger.WEEKLY).result()
    clock.advance(days=6)
    assert due(services) == []
    clock.advance(days=1)
    assert due(services) == [(Depth.DEEP, Trigger.WEEKLY)]


def test_a_summary_skips_the_greeting(services, session):
    transcript = session()
    transcript.user("Hello")
    transcript.user("ok, add discount codes to the checkout")
    transcript.append({"type": "ai-title", "aiTitle": "Discount codes"})
    transcript.assistant("**Done.** The codes work.\n\nDetails follow.")
    transcript.user("yes")
    services.capture.catch_up()
    assert services.sessions.recent(None, 1)[0].summary == (
        "Discount codes. Asked: “add discount codes to the checkout” Ended on: “Done. The codes work.”"
    )


def test_a_summary_ends_on_words_and_not_on_code(services, session):
    session().talk("How do I rename the remote?", "```sh\ngit remote rename a b\n```\n\nThat keeps its branches.")
    services.capture.catch_up()
    assert services.sessions.recent(None, 1)[0].summary.endswith("Ended on: “That keeps its branches.”")


def test_the_diff_takes_the_short_id_that_lists_show(services, session):
    transcript = session().talk("Remember that prices are in cents.")
    services.capture.catch_up()
    diff = services.session_diffs.of(None, transcript.id[:8])
    assert (diff.session_id, [fact.text for fact in diff.learned]) == (transcript.id, ["prices are in cents."])
