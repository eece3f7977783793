"""A project with capture switched off."""

from contextlib import closing

import pytest

from app.domain.projects import Switch
from app.main import build_services
from app.services.admin import backup
from tests.support.agents import WRITERS
from tests.support.state import files_holding
from tests.support.store import facts, said, texts
from tests.support.transcript import project_folder


@pytest.fixture
def capture(services, project):
    services.context.settings.set("tool_capture.enabled", "true")
    return lambda on: services.projects.set_switch(project, Switch.CAPTURE, on=on)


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
    assert files_holding(paths.home, "zeppelin") == []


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
    assert files_holding(paths.home, "zeppelin") == []


def test_its_facts_count_towards_no_proposal_for_user_scope(services, capture, session, home, models):
    rule = "Remember: never put emoji in commit messages"
    session().user(rule)
    services.capture.catch_up()
    capture(on=False)
    for name in ("blog", "game"):
        session(home / name).user(rule)
    services.capture.scan()
    assert [fact.scope for fact in facts(services)] == ["project"] * 3


def test_its_plans_are_not_checked(services, capture, session, project, models):
    services.fact_entry.add(project, "We use pnpm here, never npm.")
    session().talk("Go on.", "Let me add the date library with `npm install dayjs`.")
    services.capture.catch_up()
    found = []
    for on in (False, True):
        capture(on=on)
        services.breaches.check_all()
        found.append(len(services.inbox.open_findings(project)))
    assert found == [0, 1]


def test_restoring_an_earlier_backup_keeps_exclusions_and_pauses(services, capture, session, paths, home, clock):
    (client := home / "client").mkdir()
    saved = backup.back_up(paths, None)
    capture(on=False)
    services.projects.set_switch(services.projects.identify(str(client)), Switch.CAPTURE, on=False)
    session().talk("The zeppelin leaves at noon.")
    session(client).talk("The zeppelin is blue.")
    services.pause.set(True)
    session(home / "blog").talk("The zeppelin is late.")
    services.pause.set(False)
    clock.advance(minutes=1)
    session(home / "blog").talk("after")
    services.close()

    backup.restore(paths, saved)

    with closing(build_services(paths, clock)) as restored:
        assert said(restored) == ["after"]
