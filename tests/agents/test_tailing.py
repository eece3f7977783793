from contextlib import closing

import pytest

from app.agents import tail
from app.main import build_services
from tests.support.store import facts, said, texts
from tests.support.transcript import project_folder


def test_half_a_line_waits(services, session):
    transcript = session()
    transcript.user("first")
    transcript.user("zweite Grüße")
    whole = transcript.file.read_bytes()
    transcript.file.write_bytes(whole[:-20])
    assert said(services) == ["first"]
    transcript.write(whole[-20:])
    assert said(services) == ["first", "zweite Grüße"]
    assert services.capture.scan().unreadable_lines == 0


def test_bad_lines_and_unknown_rows_are_counted_once_and_skipped(services, session):
    transcript = session()
    transcript.user("before")
    transcript.write(b'{"type": "user", oops\n\n\xff\xfe\x00\n' + b"[" * 100_000 + b"\n")
    for row in ({"type": "hologram"}, [1, 2], {"type": "user", "message": 7}, {"type": []}):
        transcript.append(row)
    transcript.user("undated", timestamp="soon")
    transcript.user("after")
    totals = services.capture.scan()
    assert (totals.prompts, totals.unreadable_lines, totals.unknown_rows) == (2, 3, 5)
    transcript.assistant("More.")
    assert services.capture.scan() == totals


def test_an_oversized_line_is_skipped(services, session, monkeypatch):
    monkeypatch.setattr(tail, "MAX_LINE_BYTES", 1000)
    transcript = session()
    transcript.user("x" * 5000)
    transcript.user("after")
    assert said(services) == ["after"]
    assert services.capture.scan().unreadable_lines == 1


def test_only_new_bytes_are_read_even_after_a_move_and_a_restart(paths, session, home):
    transcript = session()
    transcript.user("first")
    transcript.assistant("Padding. " * 200)
    with closing(build_services(paths)) as services:
        services.capture.catch_up()
    transcript.file.write_bytes(b"!" + transcript.file.read_bytes()[1:])
    moved = project_folder(paths.claude, home / "elsewhere")
    moved.mkdir()
    transcript.file = transcript.file.rename(moved / transcript.file.name)
    transcript.user("second")
    with closing(build_services(paths)) as services:
        assert said(services) == ["first", "second"]
        assert services.capture.scan().unreadable_lines == 0


def test_a_replaced_file_is_read_from_its_start_and_a_deleted_one_keeps_its_facts(services, session):
    transcript = session()
    transcript.user("Remember that prices are in cents.")
    services.capture.catch_up()
    transcript.file.write_bytes(b"")
    transcript.user("A longer prompt than the one that stood here before it was replaced?")
    assert len(said(services)) == 2
    transcript.file.unlink()
    services.capture.catch_up()
    assert facts(services)[0].evidence[0].quote == "Remember that prices are in cents."


@pytest.mark.parametrize("original_read_first", [True, False])
def test_a_fork_repeats_nothing(services, session, clock, original_read_first):
    original, fork = session(), session()
    original.user("Remember that prices are in cents.")
    original.queue("enqueue", "typed meanwhile")
    original.queue("remove")
    if original_read_first:
        services.capture.catch_up()
    clock.advance(minutes=5)
    fork.write(original.file.read_bytes().replace(original.id.encode(), fork.id.encode()))
    fork.user("go on")
    assert sorted(said(services)) == ["Remember that prices are in cents.", "go on", "typed meanwhile"]
    assert [evidence.session_id for evidence in facts(services)[0].evidence] == [original.id]


@pytest.mark.parametrize("read_between", [True, False])
def test_an_edited_prompt_replaces_the_one_that_was_rewound(services, session, read_between):
    transcript = session()
    branch_point = transcript.assistant("Ready.")
    transcript.user("Remember that we use npm.")
    transcript.assistant("Noted.")
    if read_between:
        services.capture.catch_up()
    transcript.user("Remember that we use pnpm.", parentUuid=branch_point)
    services.capture.catch_up()
    assert texts(services) == ["we use pnpm."]


def test_history_is_read_newest_first_with_progress(services, session, clock):
    for text in ("old", "middle", "new"):
        session().user(text)
        clock.advance(hours=1)
    activity, seen = services.context.activity, set()
    with activity.listening(lambda: seen.update((task.done, task.total) for task in activity.progress())):
        assert said(services) == ["new", "middle", "old"]
    assert seen == {(0, 3), (1, 3), (2, 3)}


def test_what_is_said_during_a_pause_is_never_read(services, session):
    transcript = session()
    transcript.user("before")
    services.pause.set(True)
    transcript.user("private")
    assert said(services) == []
    services.pause.set(False)
    transcript.user("after")
    assert said(services) == ["before", "after"]
