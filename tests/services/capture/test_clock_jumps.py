from app.domain.dreams import Depth
from app.services.dreams.schedule import due_dreams
from tests.services.projects.test_sessions import ended
from tests.support.store import said


def test_a_session_still_ends_after_the_clock_is_set_back(services, session, clock):
    services.capture.catch_up()
    session().user("hello")
    assert ended(services) == [False]
    clock.advance(days=-3)
    assert ended(services) == [False]
    clock.advance(seconds=901)
    assert ended(services) == [True]


def test_a_session_ended_by_a_jump_forward_goes_on_and_is_dreamed_about_once(services, session, project, clock):
    services.capture.catch_up()
    transcript = session().talk("one")
    services.capture.catch_up()
    clock.advance(days=3)
    assert ended(services) == [True]
    clock.advance(days=-3)
    transcript.user("two")
    assert (said(services), ended(services)) == (["one", "two"], [False])
    services.dreamer.start(project, Depth.MICRO).result()
    with services.context.database.read() as db:
        assert due_dreams(db, clock()) == []


def test_a_pause_holds_whichever_way_the_clock_jumps_in_it(services, session, clock):
    transcript = session()
    for days in (-3, 30):
        services.pause.set(True)
        transcript.user("private")
        clock.advance(days=days)
        transcript.user("private too")
        services.pause.set(False)
        transcript.user("after")
        services.capture.catch_up()
    assert said(services) == ["after", "after"]
