import os
import time

from app.services.record import index as record_index
from tests.support.record import CAUSE, a_history, quoted
from tests.support.state import rows

IN_OTHER_WORDS = "picture leak exhausting handles"


def chatter(count):
    return (f"Parcel {number} went to locker {number * 7}." for number in range(count))


def test_the_newest_are_indexed_first_with_progress_and_keywords_do_not_wait(
    services, project, paths, session, clock, models
):
    session().talk(*chatter(200))
    clock.advance(days=1)
    a_history(session)
    services.capture.catch_up()
    assert services.search.find(project, "EMFILE", 5).unindexed == 210
    seen = []

    def stop_after_a_few():
        seen.extend(one.done for one in services.context.activity.progress() if one.total == 210)
        return max(seen, default=0) >= 16

    services.record_index.catch_up(stop_after_a_few)

    result = services.search.find(project, IN_OTHER_WORDS, 5)
    assert (result.passages[0].text, result.unindexed, seen) == (CAUSE, 194, [0, 16])


def test_a_live_session_leaves_its_passages_to_the_next_search(services, project, paths, session, clock, models):
    services.capture.scan()
    a_history(session)
    services.capture.catch_up()
    assert not services.record_index.is_behind()

    clock.advance(hours=1)
    services.capture.catch_up()
    assert services.record_index.is_behind()
    services.record_index.catch_up()

    assert (services.record_index.is_behind(), paths.record_index.exists()) == (False, False)


def test_search_goes_on_whatever_happens_to_the_index(services, project, paths, session, monkeypatch, models):
    def truncate(file):
        os.truncate(file, file.stat().st_size // 2)

    def zero(file):
        file.write_bytes(bytes(file.stat().st_size))

    monkeypatch.setattr(record_index, "ADDED_BY_SEARCH", 1100)
    # Chroma writes its graph to disk only from a thousand vectors up.
    session().talk(*chatter(1050))
    a_history(session)
    services.capture.catch_up()
    services.record_index.catch_up()
    assert quoted(services, project, IN_OTHER_WORDS)[0] == CAUSE

    for harm, pattern in ((truncate, "*/*.*"), (zero, "*/data_level0.bin"), (zero, "*.sqlite3"), (os.unlink, "**/*.*")):
        services.record_index.child.stop()
        assert [harm(file) for file in list(paths.record_index.glob(pattern))]
        assert quoted(services, project, IN_OTHER_WORDS)[0] == CAUSE, pattern


def test_the_running_app_indexes_unasked(dormouse, paths, session, models):
    session().talk(*chatter(200))

    with dormouse.resident("serve"):
        for _ in range(600):
            if rows(paths.database, "SELECT count(vector) FROM turn_passage") == [(200,)]:
                break
            time.sleep(0.5)

        assert dormouse.json("search", "parcel")["unindexed"] == 0
