"""A project with capture switched off."""

from contextlib import closing

import pytest

from app.domain.projects import Switch
from app.main import build_services
from app.services.admin import backup
from tests.support.agents import WRITERS
from tests.support.state import files_holding
from tests.support.store import facts, hook, said, texts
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


def repository(folder):
    (folder / ".git").mkdir(parents=True)
    return folder


def switch(services, folder, on):
    services.projects.set_switch(services.projects.identify(str(folder)), Switch.CAPTURE, on=on)


def read_projects(services):
    return sorted(one.name for one in services.projects.overview() if one.switches[Switch.CAPTURE])


@pytest.mark.parametrize("read_meanwhile", [True, False])
@pytest.mark.parametrize("goes_to", ["notes/docs", "notes/vendor/kit", "blog", "linked/vendor/kit"])
def test_a_session_that_began_there_stays_unread_wherever_it_moves(
    services, session, paths, home, goes_to, read_meanwhile
):
    (home / "notes" / "docs").mkdir(parents=True)
    (home / "linked").symlink_to(home / "notes")
    for folder in ("notes/vendor/kit", "blog"):
        repository(home / folder)
    switch(services, home / "notes", on=False)
    transcript = session(home / "notes").talk("Have a look round.")
    if read_meanwhile:
        services.capture.catch_up()
    transcript.fields["cwd"] = str(home / goes_to)
    transcript.talk("Remember that the zeppelin leaves at noon.", "The zeppelin it is.")
    session(home / "blog").talk("elsewhere")
    assert said(services) == ["elsewhere"]
    services.fact_entry.add(None, "Whatever leaves at noon is boarded by eleven.")
    assert hook(services, "UserPromptSubmit", home / goes_to, transcript.id, prompt="zeppelin leaves at noon") == {}
    assert files_holding(paths.home, "zeppelin") == []


@pytest.mark.parametrize("known_before", [True, False])
def test_a_nested_repository_is_excluded_until_it_is_switched_on(services, session, repo, clock, known_before):
    kit = repository(repo / "vendor" / "kit")
    if known_before:
        services.projects.identify(str(kit))
    switch(services, repo, on=False)
    (kit / "CLAUDE.md").write_text("- The zeppelin is blue.\n")
    session(kit).talk("The zeppelin leaves at noon.")
    assert (said(services), texts(services), read_projects(services)) == ([], [], [])
    switch(services, kit, on=True)
    session(repository(kit / "deeper")).talk("after")
    assert (said(services), read_projects(services)) == (["after"], ["deeper", "kit"])


def test_nested_projects_come_back_with_their_parent_unless_they_were_switched_off(services, session, repo):
    kit, private = repository(repo / "kit"), repository(repo / "private")
    services.projects.identify(str(kit))
    switch(services, private, on=False)
    switch(services, repo, on=False)
    session(repository(repo / "seen-later")).talk("The zeppelin leaves at noon.")
    switch(services, repo, on=True)
    assert (said(services), read_projects(services)) == ([], ["kit", "seen-later", "shop"])


def test_excluding_the_home_folder_excludes_nothing_in_it(services, session, home, repo):
    switch(services, home, on=False)
    session(home).talk("The zeppelin leaves at noon.")
    session(repo).talk("in the shop")
    assert said(services) == ["in the shop"]


def test_what_was_stored_before_is_not_sent_from_wherever_the_session_moved(services, session, repo, home, clock):
    transcript = session().talk("before")
    transcript.fields["cwd"] = str(repository(home / "blog"))
    transcript.talk("The zeppelin leaves at noon.")
    clock.advance(hours=1)
    services.capture.catch_up()
    assert services.distiller.queued() == [transcript.id]
    switch(services, repo, on=False)
    assert services.distiller.queued() == []


@pytest.mark.parametrize("begins_in", ["", "work"])
def test_a_session_from_further_up_is_unread_in_a_plain_sub_folder(services, session, paths, home, begins_in):
    for folder in ("client/docs", "blog"):
        (home / "work" / folder).mkdir(parents=True)
    switch(services, home / "work" / "client", on=False)
    transcript = session(home / begins_in).talk("before")
    for folder, words in (("client/docs", "The zeppelin leaves at noon."), ("blog", "after")):
        transcript.fields["cwd"] = str(home / "work" / folder)
        transcript.talk(words)
    assert (said(services), files_holding(paths.home, "zeppelin")) == (["before", "after"], [])


def test_excluding_reaches_through_a_project_that_is_off_already(services, repo):
    deep = repository(repository(repo / "middle") / "deep")
    switch(services, repo / "middle", on=False)
    switch(services, deep, on=True)
    switch(services, repo, on=False)
    assert read_projects(services) == []


@pytest.mark.parametrize(("switched_off", "read"), [("", ["kit", "shop"]), ("kit", ["shop"])])
def test_a_restore_keeps_why_a_nested_project_is_off(services, repo, paths, clock, switched_off, read):
    services.projects.identify(str(repository(repo / "kit")))
    switch(services, repo, on=not switched_off)
    saved = backup.back_up(paths, None)
    switch(services, repo, on=True)
    switch(services, repo / switched_off, on=False)
    services.close()
    backup.restore(paths, saved)
    with closing(build_services(paths, clock)) as restored:
        switch(restored, repo, on=True)
        assert read_projects(restored) == read
