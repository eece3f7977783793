"""A project with capture switched off."""

import pytest

from app.domain.projects import Switch
from tests.support.agents import WRITERS
from tests.support.store import said, texts
from tests.support.transcript import project_folder


@pytest.fixture
def capture(services, project):
    services.context.settings.set("tool_capture.enabled", "true")
    return lambda on: services.projects.set_switch(project, Switch.CAPTURE, on=on)


def is_stored(paths, word):
    return any(word.encode() in file.read_bytes() for file in paths.home.rglob("*") if file.is_file())


@pytest.mark.parametrize("read_meanwhile", [True, False])
@pytest.mark.parametrize("writer", WRITERS)
def test_what_is_said_meanwhile_is_never_stored(services, capture, paths, repo, home, clock, writer, read_meanwhile):
    transcript = writer(paths, repo, clock).talk("before", "Ready.")
    services.capture.catch_up()
    capture(on=False)
    transcript.user("Remember that the zeppelin leaves at noon.")
    transcript.run("cat zeppelin.txt", "zeppelin")
    transcript.ask("Which zeppelin?")
    writer(paths, repo / "deleted-since", clock).user("the other zeppelin")
    writer(paths, home / "code" / "shop-admin", clock).user("elsewhere")
    if read_meanwhile:
        services.capture.catch_up()
    capture(on=True)
    services.capture.catch_up()
    transcript.user("after")
    services.capture.catch_up()
    transcript.file.write_bytes(b"\n" + transcript.file.read_bytes())
    assert said(services) == ["before", "elsewhere", "after"]
    assert not is_stored(paths, "zeppelin")


def test_nor_are_its_titles_queued_prompts_or_notes(services, capture, session, paths, repo):
    (repo / "CLAUDE.md").write_text("- Prices are in cents.\n")
    transcript = session().talk("before")
    services.capture.catch_up()
    capture(on=False)
    transcript.talk("About the zeppelin.").queue("enqueue", "a zeppelin")
    transcript.append(title := {"type": "ai-title", "aiTitle": "The zeppelin"})
    (repo / "CLAUDE.md").write_text("- The zeppelin leaves at noon.\n")
    (memory := project_folder(paths.claude, repo) / "memory").mkdir()
    (memory / "MEMORY.md").write_text("- The zeppelin is blue.\n")
    services.capture.catch_up()
    assert [fact.status for fact in services.fact_list.matching(None, ["active", "retired"])] == ["active"]
    (memory / "MEMORY.md").unlink()
    (repo / "CLAUDE.md").write_text("- Prices are in cents.\n- Carts last a week.\n")
    capture(on=True)
    transcript.append(title)
    services.capture.catch_up()
    assert texts(services) == ["Carts last a week.", "Prices are in cents."]
    assert not is_stored(paths, "zeppelin")
