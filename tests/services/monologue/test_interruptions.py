"""Which suggestions may interrupt. Delivery to a real daemon is in test_desktop.py."""

from contextlib import closing
from datetime import timedelta

import pytest

from app.desktop.tray_state import icon_and_line
from app.domain.monologue import Rule
from app.engines.monologue import interruptions as why
from app.main import build_services
from tests.support.store import suggestions


@pytest.fixture
def sent(services):
    quotes = []
    services.interruptions.deliver = lambda suggestion: not quotes.append(suggestion.quote)
    return quotes


def held_back(services):
    return [one.held_back for one in suggestions(services)]


def test_one_a_session_three_a_day_and_never_the_same_twice(services, session, sent, clock):
    session().fail("make a", 3).fail("make b", 3)
    for command in ("make a", "make c", "make d", "make e"):
        session().fail(command, 3)
    assert held_back(services) == ["", why.SESSION_LIMIT, why.SAID_BEFORE, "", "", why.DAY_LIMIT]
    clock.advance(hours=25)
    session().fail("make f", 3)
    assert (
        [one.quote for one in suggestions(services) if one.notified] == sent == ["make a", "make c", "make d", "make f"]
    )


def test_history_and_low_priorities_never_interrupt(services, session, sent, clock):
    clock.advance(minutes=-1)
    session().fail("make before-the-app-started", 3)
    clock.advance(minutes=2)
    transcript = session().fail("make during-sleep", 3)
    call = transcript.call("ExitPlanMode", {"plan": "# Split the importer"})
    clock.advance(minutes=11)
    transcript.result(call, "Approved.")
    transcript.talk("fix it", "Not sure. It might be the cache, or maybe the proxy.")
    assert held_back(services) == [why.OLD_HISTORY, why.OLD_HISTORY, why.ALREADY_ANSWERED, why.LOW_PRIORITY]
    assert (sent, icon_and_line(services.overview.status())[0]) == ([], "watching")


def test_a_snooze_and_a_mute_survive_a_restart(services, session, paths, clock):
    services.interruptions.snooze(timedelta(hours=1))
    services.interruptions.mute(Rule.WAITING_ON_YOU)
    with closing(build_services(paths, clock)) as restarted:
        restarted.interruptions.deliver = lambda _: True
        session().fail("make a", 3)
        assert held_back(restarted) == [why.SNOOZED]
        clock.advance(minutes=61)
        session().api_error("API Error: 500")
        session().fail("make b", 3)
        assert held_back(restarted) == [why.SNOOZED, why.MUTED, ""]


def test_with_no_daemon_it_shows_on_the_tray_icon_until_dismissed(services, session):
    session().fail("make seed", 3)
    [stuck] = suggestions(services)
    assert (stuck.notified, stuck.held_back) == (False, why.UNDELIVERED)
    assert (icon_and_line(status := services.overview.status())[0], status.attention) == ("suggestion", [stuck])
    services.suggestions.dismiss(stuck.id)
    assert icon_and_line(services.overview.status())[0] == "watching"
