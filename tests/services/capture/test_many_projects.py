"""A pass that file events start looks at some projects only, and still misses nothing."""

import pytest

from app.services.capture import focus
from tests.support.memory import write_memory
from tests.support.store import texts

COUNT = 50


@pytest.fixture
def folders(services, session, home, clock):
    made = [home / "code" / f"p{number}" for number in range(COUNT)]
    for folder in made:
        folder.mkdir(parents=True)
        clock.advance(seconds=1)
        session(folder).user("Hello there.")
    services.capture.catch_up()
    return made


def test_recent_projects_are_read_at_once_and_the_rest_in_turn(services, folders):
    for folder in folders:
        (folder / "CLAUDE.md").write_text(f"- {folder.name} logs in JSON.\n")

    services.capture.catch_up([])
    assert f"p{COUNT - 1} logs in JSON." in texts(services)
    assert len(texts(services)) <= focus.RECENT_PROJECTS + focus.OTHERS_PER_PASS

    for _ in range(COUNT // focus.OTHERS_PER_PASS):
        services.capture.catch_up([])
    assert len(texts(services)) == COUNT


def test_a_touched_memory_folder_is_read_at_once_known_or_not(services, folders, paths, home):
    for number, owner in enumerate((folders[0], home / "new"), 1):
        folder = write_memory(paths, owner, {"MEMORY.md": f"- {owner.name} logs in JSON.\n"})
        services.capture.catch_up([str(folder / "MEMORY.md")])
        assert len(texts(services)) == number
