"""What a forgotten session's file still holds does not come back when it, or a fork of it, is read."""

import pytest

from tests.support.agents import WRITERS
from tests.support.forgetting import forget_fact, forget_session
from tests.support.state import files_holding
from tests.support.store import hook, import_facts


@pytest.mark.parametrize("writer", WRITERS)
def test_its_branch_does_not_come_back_with_the_read_offset(services, paths, repo, clock, writer):
    transcript = writer(paths, repo, clock).talk("Fix the cart total.", "Done.")
    transcript.file.write_text(transcript.file.read_text().replace('"main"', '"fix/quokkabridge"'))
    services.capture.catch_up()
    assert services.sessions.recent(None, 1)[0].branch == "fix/quokkabridge"

    forget_session(services, transcript.id)

    transcript.write(b"\n")
    services.capture.catch_up()
    assert files_holding(paths.home, "quokka") == []


def test_a_fork_brings_back_neither_its_branch_nor_output_that_was_not_kept(services, session, paths):
    original = session(gitBranch="fix/quokkabridge").talk("What are the hosts?")
    original.tool("Read", {"file_path": "/code/hosts.txt"}, "1\twombatgate")
    services.capture.catch_up()
    forget_session(services, original.id)
    services.context.settings.set("tool_capture.enabled", "true")

    copy = session()
    copy.write(original.file.read_bytes())
    services.capture.catch_up()
    assert files_holding(paths.home, "quokka") == []

    other = session()
    other.write(original.file.read_bytes())
    other.talk("And the ports?").tool("Read", {"file_path": "/code/ports.txt"}, "1\tnumbatport")
    services.capture.catch_up()
    assert (files_holding(paths.home, "wombat"), bool(files_holding(paths.home, "numbat"))) == ([], True)


@pytest.mark.parametrize("writer", WRITERS)
def test_a_session_that_loses_one_fact_keeps_its_branch(services, paths, repo, clock, writer):
    transcript = writer(paths, repo, clock).talk("Remember that prices are in cents.")
    services.capture.catch_up()
    forget_fact(services, 1)
    transcript.write(b"\n")
    services.capture.catch_up()

    transcript.talk("Now the tax.")
    services.capture.catch_up()

    assert services.sessions.recent(None, 1)[0].branch == "main"


def test_the_hook_keeps_no_prompt_of_one_that_is_still_running(services, session, project, paths, repo):
    import_facts(services, project, "Orders go through `till_sync`.")
    transcript = session().talk("Fix the cart total.")
    forget_session(services, transcript.id)

    assert hook(services, "UserPromptSubmit", repo, transcript.id, prompt="Does till_sync reach quokkabridge?")
    assert files_holding(paths.home, "quokka") == []
