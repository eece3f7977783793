import shutil
from contextlib import closing

import pytest

from app.runtime.watcher import Watcher
from app.services.capture import transcripts
from tests.support.command import eventually
from tests.support.store import said


@pytest.mark.parametrize("remove", [shutil.rmtree, lambda root: root.rename(root.with_name("old"))])
def test_a_root_that_is_made_again_is_watched_again(home, remove):
    root, seen = home / "link" / "projects", set()
    (home / "real").mkdir()
    root.parent.symlink_to(home / "real")

    def noticed(name):
        watcher.watch([root])
        (root / name).write_text("{}\n")
        seen.update(watcher.take_touched() or ())
        return str(root / name) in seen

    with closing(Watcher(lambda: None)) as watcher:
        watcher.watch([root])
        root.mkdir()
        assert eventually(lambda: noticed("first.jsonl"))
        remove(root)
        root.mkdir()
        assert eventually(lambda: noticed("second.jsonl"))


def test_between_sweeps_only_named_and_recent_files_are_looked_at(services, session, clock, monkeypatch):
    monkeypatch.setattr(transcripts, "RECENT_FILES", 1)
    monkeypatch.setattr(transcripts, "SWEEP_SHARE", 1e-12)
    forgotten, named = session().talk("one"), session().talk("two")
    clock.advance(minutes=1)
    recent = session().talk("three")
    services.capture.catch_up()
    services.capture.catch_up(set())
    for transcript in (forgotten, named, recent):
        transcript.user("more")
    services.capture.catch_up({str(named.file)})
    assert {one.id for one in services.sessions.recent(None, 5) if one.prompts == 2} == {named.id, recent.id}
    assert said(services).count("more") == 3


def test_the_status_tells_the_backlog_and_the_last_capture(services, session, clock):
    for _ in range(3):
        session().user("hello")
    backlog = []
    with services.context.activity.listening(lambda: backlog.append(services.overview.status().transcripts_waiting)):
        services.capture.catch_up()
    assert list(dict.fromkeys(backlog)) == [3, 2, 1, 0]
    clock.advance(hours=1)
    assert (clock() - services.overview.status().last_capture_at).seconds // 60 == 60
