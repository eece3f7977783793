"""What is off the record, taken back, forgotten or expired is in no result and no index."""

import pytest

from app.domain.projects import Switch
from app.services.admin.backup import back_up
from app.services.curation.topic_dream import TopicRequest
from tests.support.forgetting import forget_fact, forget_project, forget_session
from tests.support.record import REASON, a_history, found, quoted
from tests.support.state import files_holding, rows
from tests.support.store import facts, texts


def test_secrets_are_redacted_even_if_they_were_stored(services, project, session):
    session().talk("Log in to the mirror with password=hunter2!x", "Logged in to the mirror.")
    services.capture.catch_up()
    with services.context.database.write() as db:
        db.connection().exec_driver_sql("UPDATE turn SET text = 'The mirror has token=hunter3!y' WHERE kind = 'reply'")

    shown = quoted(services, project, "mirror")

    assert (len(shown), "hunter" in "".join(shown)) == (2, False)


def test_a_pause_and_an_exclusion_hide_passages(services, project, session, clock):
    a_history(session)
    services.capture.catch_up()
    clock.advance(minutes=1)
    services.pause.set(True)
    clock.advance(minutes=1)
    session().talk("The wombat merger is secret", "Understood.")
    clock.advance(minutes=1)
    services.pause.set(False)
    assert (quoted(services, None, "wombat"), quoted(services, None, "Meilisearch")[0]) == ([], REASON)

    services.projects.set_switch(project, Switch.CAPTURE, on=False)

    assert quoted(services, project, "Meilisearch") == quoted(services, None, "Meilisearch") == []


def test_a_session_that_was_resumed_with_dormouse_disabled_is_hidden(services, project, paths, session):
    _, choice, _ = a_history(session)
    assert quoted(services, project, "Meilisearch")

    paths.excluded.mkdir(exist_ok=True)
    (paths.excluded / choice.id).touch()

    assert quoted(services, project, "Meilisearch") == []


def test_a_rewind_takes_back_all_that_followed_but_commits(services, project, session):
    talk = session().talk("Hello", "Hello.")
    start = talk.parent
    talk.talk("Port it to Zig", "The Zig port is done.", "Remember that Zig builds need a flag.", "Noted.")
    talk.tool("Bash", {"command": "git commit -am x"}, "[main 1a2b3c4] Port to Zig")
    assert len(quoted(services, project, "Zig")) > 3

    talk.parent = start
    talk.talk("Port it to Go", "The Go port is done.")

    assert [text for text in quoted(services, project, "Zig") if "Zig" in text] == ["Port to Zig"]
    assert texts(services) == ["Zig builds need a flag."]


@pytest.mark.parametrize("what", ["fact", "session", "project"])
def test_forgetting_erases_passages_from_every_index_and_report(services, project, repo, paths, session, what, models):
    told = session().talk(
        "Remember that the quokkapass vault opens at dawn.", "Noted: the quokkapass vault opens at dawn."
    )
    services.capture.scan()
    assert len(found(services, project, "quokkapass")) == 2
    assert services.topic_dream.run(TopicRequest("vault", str(repo), persist=True)).passages
    hashes = [key for (key,) in rows(paths.database, "SELECT text_hash FROM turn_passage")]

    forget, which = {
        "fact": (forget_fact, facts(services)[0].id),
        "session": (forget_session, told.id),
        "project": (forget_project, project),
    }[what]
    forget(services, which)

    assert files_holding(paths.home, "quokkapas", *hashes) == []
    assert quoted(services, None, "when does the quokkapass vault open") == []


def test_by_default_the_record_is_kept_and_a_setting_lets_it_expire(services, project, paths, session, clock):
    old = session().talk("Remember that we deploy on Mondays.", "The wombat cluster is ready for that.")
    old.call("Bash", {"command": "ssh wombat"})
    going_on = session().talk("Is the wombat queue empty?", "Yes.")
    services.capture.catch_up()
    back_up(paths, None)
    clock.advance(days=400)
    going_on.talk("Is the wallaby queue empty?", "The wallaby queue is empty.")
    services.retention.apply()
    assert quoted(services, project, "wombat")

    services.context.settings.set("record.keep_days", "30")
    services.retention.apply()

    fork = session()
    fork.write(old.file.read_bytes().replace(old.id.encode(), fork.id.encode()))
    assert {passage.session_id for passage in found(services, project, "wombat or wallaby")} == {going_on.id}
    assert files_holding(paths.home, "wombat") == []
    assert [fact.evidence[0].quote for fact in facts(services)] == ["Remember that we deploy on Mondays."]
    forget_session(services, old.id)
    assert facts(services) == []


def test_the_app_and_scan_both_apply_that_setting(dormouse, paths, session, clock, models):
    for days_ago, name in ((400, "wombat"), (100, "numbat"), (0, "wallaby")):
        clock.advance(days=-days_ago)
        session().talk(f"Is the {name} queue empty?", "Yes.")
        clock.advance(days=days_ago)
    dormouse.json("scan")

    dormouse.run("config", "set", "record.keep_days", 200)
    assert dormouse.json("scan")["sessions"] == 2

    dormouse.run("config", "set", "record.keep_days", 30)
    with dormouse.resident("serve"):
        assert any(len(dormouse.json("sessions")) == 1 for _ in range(100))
