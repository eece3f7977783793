import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.domain.actions import Approval
from app.domain.errors import NotFound, Unavailable
from app.domain.facts import Status
from app.domain.findings import Resolution
from app.engines.text import text_hash
from app.services.admin import backup
from app.services.curation.topic_dream import TopicRequest
from app.store.database import Database
from tests.support.forgetting import forget_fact, forget_project, forget_session
from tests.support.memory import note, write_memory
from tests.support.state import files_holding, rows
from tests.support.store import dream, facts, hook, import_facts, said, texts

SECRET = "the staging host is called quokkabridge"


def fork(session, original):
    copy = session()
    for line in original.file.read_text().splitlines():
        copy.append(json.loads(line) | {"sessionId": copy.id})
    return copy


def read_again(services, transcript):
    """As when the client writes the file anew."""
    transcript.file.write_bytes(b"\n" + transcript.file.read_bytes())
    services.capture.catch_up()


@pytest.fixture
def told(services, session):
    services.context.settings.set("tool_capture.enabled", "true")
    transcript = session()
    transcript.append({"type": "ai-title", "aiTitle": "Naming quokkabridge"})
    transcript.talk(f"Remember that {SECRET}. Now fix the cart total.", "Noted: staging is Quokkabridge.")
    transcript.tool("Bash", {"command": "cat hosts.txt"}, f"note: {SECRET}")
    transcript.talk("Remember that prices are kept in cents.", "Understood.")
    services.capture.catch_up()
    return transcript


def test_a_fact_goes_from_everywhere_and_stays_gone(services, told, session, project, repo, paths, models):
    early = backup.back_up(paths, None)
    import_facts(services, project, "The staging host is called wombatgate.")
    assert (
        "quokka"
        in hook(services, "UserPromptSubmit", repo, prompt="Is the staging host called quokkabridge?")[
            "additionalContext"
        ]
    )
    hook(services, "SessionStart", repo, session_id="next", source="startup")
    services.search.find(project, "staging host", 5)
    [conflict] = dream(services, project).findings
    services.topic_dream.run(TopicRequest("staging host", str(repo), persist=True))
    services.review.resolve(conflict.id, Resolution.KEEP_NEWER)
    backup.back_up(paths, None)
    vectors = rows(paths.database, "SELECT count(*) FROM passage")

    done = forget_fact(services, conflict.fact_ids[0])

    assert (done.facts, done.deleted_backups, files_holding(paths.home, "quokka")) == (1, [], [])
    assert (paths.index.exists(), rows(paths.database, "SELECT count(*) FROM passage") < vectors) == (False, True)
    assert rows(early, "SELECT text FROM fact") == [("prices are kept in cents.",)]
    assert "Now fix the cart total." in said(services)[0]
    assert "quokka" not in services.recent_work.working_memory(project).brief
    fork(session, told).user("Now the checkout page.")
    read_again(services, told)
    services.capture.scan()
    assert texts(services) == ["The staging host is called wombatgate.", "prices are kept in cents."]
    assert files_holding(paths.home, "quokka") == []
    assert services.search.find(project, "staging host", 5).facts[0].text.endswith("wombatgate.")


def test_a_session_takes_the_facts_that_rest_on_it_alone(services, told, session, paths, repo):
    session().talk("Remember that prices are kept in cents.")
    services.capture.catch_up()
    hook(services, "SessionStart", repo, source="startup")

    forget_session(services, told.id[:8])

    told.talk("Remember that quokkabridge has moved.")
    fork(session, told)
    read_again(services, told)
    assert [(fact.text, len(fact.evidence)) for fact in facts(services) if "moved" not in fact.text] == [
        ("prices are kept in cents.", 1)
    ]
    assert files_holding(paths.home, "cart total", "staging") == []
    assert told.id not in [row.id for row in services.sessions.recent(None, 9)]
    with pytest.raises(NotFound):
        forget_session(services, told.id)


def test_a_project_goes_and_its_neighbour_stays(services, told, session, project, paths, repo, home):
    (repo / "CLAUDE.md").write_text("- Wallabies sign each release.\n")
    (home / "other").mkdir()
    session(home / "other").talk("Remember that prices are kept in cents.")
    services.capture.catch_up()

    done = forget_project(services, project)

    (repo / "CLAUDE.md").write_text("- Wallabies sign each release.\n\n")
    read_again(services, told)
    assert (done.still_in_files, files_holding(paths.home, "quokka", "wallabies")) == ([str(repo / "CLAUDE.md")], [])
    assert [(fact.project, fact.evidence[0].quote) for fact in facts(services)] == [
        (str(home / "other"), "Remember that prices are kept in cents.")
    ]


def test_a_fact_in_a_memory_file_is_not_read_again_and_the_file_is_left_alone(services, paths, repo, project, models):
    folder = write_memory(paths, repo, {"MEMORY.md": "# Notes\n", "hosts.md": f"- Always check that {SECRET}.\n"})
    services.memory_dream.run(str(folder), Approval(confirm=True))
    services.capture.catch_up()

    forget_fact(services, facts(services)[0].id)

    (folder / "hosts.md").rename(folder / "moved.md")
    services.capture.catch_up()
    assert (facts(services), files_holding(paths.home, "quokka")) == ([], [])
    assert SECRET in (folder / "moved.md").read_text()


def test_it_stays_gone_as_its_file_is_edited_and_tidied(services, paths, repo, project, models):
    text = note("Staging", f"Always check that {SECRET}", "Nobody outside may learn of quokkabridge.")
    folder = write_memory(paths, repo, {"MEMORY.md": "# Notes\n", "feedback_hosts.md": text})
    services.capture.catch_up()

    forget_fact(services, facts(services)[0].id)

    services.memory_dream.run(str(folder), Approval(confirm=True))
    (folder / "feedback_hosts.md").write_text(text + "\nProduction is another matter.\n")
    services.capture.catch_up()
    assert (texts(services), files_holding(paths.home, "quokka")) == (["Production is another matter."], [])


def test_the_agents_retellings_go_too(services, told, session, paths, repo):
    told.tool("Write", {"file_path": str(repo / "feedback_quokkabridge.md")}, "Done.")
    session().talk("Where do I deploy?", "You told me that quokkabridge is what the staging host is called.")
    session().talk("Is it up?", "The staging run passed.")
    services.capture.catch_up()

    forget_fact(services, next(fact.id for fact in facts(services) if "quokka" in fact.text))

    assert (files_holding(paths.home, "quokka"), files_holding(paths.home, "staging run passed")) == (
        [],
        ["dormouse.db"],
    )


def test_a_fact_that_outlives_a_session_loses_its_wording(services, session, paths, project, clock):
    early, late = session(), session()
    said_in = [(late, "Always squash wombat commits."), (early, "Squash the commits, always.")]
    evidence = [
        {
            "speaker": "user",
            "quote": quote,
            "at": clock().isoformat(),
            "session_id": one.id,
            "message_id": one.user(quote),
        }
        for one, quote in said_in
    ]
    import_facts(services, project, {"text": "Always squash wombat commits.", "evidence": evidence})

    forget_session(services, late.id)

    assert (texts(services), files_holding(paths.home, "wombat")) == (["Squash the commits, always."], [])


def test_a_written_fact_is_named_and_leaves_its_file_at_the_next_dream(services, project, repo, models):
    import_facts(services, project, SECRET, "Orders have a uuid.")
    services.memory_dream.run(str(repo), Approval(confirm=True), write_facts=True)

    [file] = forget_fact(services, 1).still_in_files

    services.memory_dream.run(str(repo), Approval(confirm=True))
    assert [word in Path(file).read_text() for word in ("quokka", "uuid")] == [False, True]


def test_a_short_fact_takes_no_other_fact_with_it(services, project):
    import_facts(services, project, "Use pnpm.", "Use pnpm workspaces for the apps.", "Misuse pnpmx at your peril.")

    assert forget_fact(services, 1).still_in_facts == [2]
    assert texts(services, Status.ACTIVE) == ["Misuse pnpmx at your peril.", "Use pnpm workspaces for the apps."]


def test_a_fact_that_was_moved_goes_from_an_earlier_backup_too(services, project, paths):
    import_facts(services, project, SECRET)
    backup.back_up(paths, None)
    services.review.move(1, None)

    forget_fact(services, 1)

    assert files_holding(paths.home, "quokka") == []


def test_an_earlier_wording_loses_its_vector(services, project, paths, models):
    import_facts(services, project, SECRET)
    services.search.find(project, "staging host", 5)
    services.review.edit(1, "The staging host has no name.")

    forget_fact(services, 1)

    assert rows(paths.database, "SELECT count(*) FROM passage") == [(0,)]


def test_a_passage_loses_the_vector_that_it_had_without_its_heading(services, project, paths, models):
    import_facts(
        services, project, {"text": f"Know that {SECRET}.\nNobody outside may learn of it.", "heading": "Hosts"}
    )
    bare = {text_hash(line): line for line in facts(services)[0].text.splitlines()}
    services.index.neighbours("notes", bare, bare, 1)

    forget_fact(services, 1)

    assert rows(paths.database, "SELECT count(*) FROM passage") == [(0,)]


def test_a_sessions_output_goes_from_what_another_was_given(services, session, paths, repo):
    services.context.settings.set("tool_capture.enabled", "true")
    transcript = session().talk("Make the thumbnails.")
    transcript.fail(
        "make quokkathumbs", output="Exit code 1\nthumbnail_worker cannot load libvips_bindings at wombatgate"
    )
    services.capture.catch_up()
    given = hook(services, "UserPromptSubmit", repo, prompt="thumbnail_worker can't load libvips_bindings")
    assert "wombat" in given["additionalContext"]

    forget_session(services, transcript.id)

    assert files_holding(paths.home, "quokka", "wombat") == []


def test_it_goes_from_what_a_killed_restore_left_behind(services, project, paths):
    import_facts(services, project, SECRET)
    backup.back_up(paths, paths.restoring)
    backup.back_up(paths, paths.restoring.with_suffix(".db.draft"))

    forget_fact(services, 1)

    assert files_holding(paths.home, "quokka") == []


def test_only_a_damaged_backup_is_deleted(services, project, paths, monkeypatch):
    import_facts(services, project, SECRET)
    damaged, busy = backup.back_up(paths, None), backup.back_up(paths, None)
    damaged.write_bytes(b"\xff" * 100 + damaged.read_bytes()[100:])
    Database(busy).close()
    monkeypatch.setattr("app.store.database.READERS_SECONDS", 0)

    with closing(sqlite3.connect(busy)) as another_program:
        another_program.executescript("BEGIN; SELECT * FROM fact")
        with pytest.raises(Unavailable, match=busy.name):
            forget_fact(services, 1)
    assert (busy.exists(), texts(services)) == (True, [SECRET])

    assert forget_fact(services, 1).deleted_backups == [str(damaged)]
    assert (busy.exists(), files_holding(paths.home, "quokka")) == (True, [])


def test_the_command_asks_first(dormouse, paths):
    fact = dormouse.json("facts", "add", SECRET)

    assert "--yes" in dormouse.run("facts", "forget", fact["id"]).stderr
    assert dormouse.json("facts", "forget", fact["id"], "--yes")["facts"] == 1
    assert files_holding(paths.home, "quokka") == []
