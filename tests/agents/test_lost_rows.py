"""What is in a transcript is read, or else counted where doctor shows it."""

import json
import sys

import pytest

from app.domain.health import Health
from app.domain.projects import Switch
from app.services.capture import agents
from tests.support.agents import WRITERS, ClaudeSession, CodexSession, CopilotSession
from tests.support.store import said

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

TALK = ("[Image #1] why is the total off by one?", "no, look at the cart first", "ok that's it, thanks")


def health(services, name="claude-code"):
    services.capture.catch_up()
    return next(check for check in agents.checks(services.context) if check.name == name)


@pytest.mark.parametrize("before", [b'{"type":"pr-link","prNu', b"\0" * 300, b'{"type":"mode"}', b'{"a":[{"b":1},'])
@pytest.mark.parametrize("read_between", [True, False])
def test_a_whole_row_after_damage_on_its_line(services, session, before, read_between):
    transcript = session().talk("first")
    transcript.write(before)
    if read_between:
        services.capture.catch_up()
    transcript.user("second")

    assert said(services) == ["first", "second"]
    assert services.capture.scan().unreadable_lines == (before != b'{"type":"mode"}')


@pytest.mark.parametrize("writer", WRITERS)
def test_carriage_returns_alone_end_lines(services, paths, repo, clock, writer):
    transcript = writer(paths, repo, clock).talk("first", "Ready.", "second")
    whole = transcript.file.read_bytes().replace(b"\n", b"\r")
    transcript.file.write_bytes(whole[:-30])
    assert said(services)[0] == "first"
    transcript.write(whole[-30:])

    assert (said(services), services.capture.scan().unreadable_lines) == (["first", "second"], 0)


@pytest.mark.parametrize("read_before", [True, False])
def test_a_rollout_that_is_compressed(services, paths, repo, clock, read_before):
    transcript = CodexSession(paths, repo, clock).talk("first", "Ready.")
    if read_before:
        services.capture.catch_up()
    earlier = transcript.file.read_bytes()
    transcript.user("second")
    packed = transcript.file.with_suffix(".jsonl.zst")
    content = zstd.compress(earlier) + zstd.compress(transcript.file.read_bytes().removeprefix(earlier))
    transcript.file.unlink()
    packed.write_bytes(content[:-9])
    assert said(services) == ["first"]
    assert [packed.name in fault for fault in services.overview.faults()] == [True]

    packed.write_bytes(content)
    assert (said(services), services.overview.faults()) == (["first", "second"], [])


@pytest.fixture
def folderless(paths, repo, clock):
    transcript = CopilotSession(paths, repo, clock)
    transcript.file.write_bytes(b"")
    transcript.row("session.start", sessionId=transcript.id)
    return transcript


@pytest.mark.parametrize("hint", ["workspace", "trust", None])
def test_a_copilot_log_with_no_folder(services, folderless, repo, hint):
    if hint == "workspace":
        folderless.file.with_name("workspace.yaml").write_text(f"id: {folderless.id}\ncwd: {repo}\n")
    elif hint == "trust":
        folderless.row("session.info", message=f"Folder {repo} has been added to trusted folders.")
    folderless.talk("first", "Ready.")

    assert said(services) == ["first"]
    assert [one.root for one in services.projects.overview()] == [str(repo) if hint else "(no folder)"]


def test_one_that_may_have_been_in_an_excluded_project_is_not_read(services, folderless, project):
    services.projects.set_switch(project, Switch.CAPTURE, on=False)
    folderless.talk("first", "Ready.")

    assert said(services) == []


@pytest.mark.parametrize("sessions", [1, 3])
@pytest.mark.parametrize(
    ("writer", "name", "old", "new"),
    [
        (ClaudeSession, "claude-code", '"type": "user"', '"type": "human"'),
        (ClaudeSession, "claude-code", '"content": "Go on."', '"content": [{"type": "input", "value": "Go on."}]'),
        (ClaudeSession, "claude-code", '"content": "Go on."', '"content": "<user_query>Go on.</user_query>"'),
        (ClaudeSession, "claude-code", '"type": "user"', '"type": "user", "origin": {"kind": "person"}'),
        (ClaudeSession, "claude-code", '"type": "user"', '"type": "attachment"'),
        (CodexSession, "codex", '"user_message"', '"person_message"'),
        (CopilotSession, "copilot", '"user.message"', '"user.prompt"'),
    ],
)
def test_doctor_sees_a_format_that_hides_only_the_prompts(
    services, paths, repo, clock, writer, name, old, new, sessions
):
    writer(paths, repo, clock).talk("From before the change.", "Done.")
    for _ in range(sessions):
        clock.advance(minutes=1)
        transcript = writer(paths, repo, clock).talk(*["Go on.", "Done."] * (3 // sessions))
        transcript.file.write_text(transcript.file.read_text().replace(old, new))
        transcript.write(b"")
    assert "prompts that Dormouse cannot find" in health(services, name).detail

    transcript.talk("Understood again.", "Done.")
    assert health(services, name).status is Health.OK


def test_a_session_of_slash_commands_alone_is_no_fault(services, session):
    session().talk(*["<command-name>/review</command-name>", "Reviewed."] * 5)

    assert health(services).status is Health.OK


def test_new_bookkeeping_in_a_long_run_is_no_fault(services, session):
    transcript = session().talk("Fix them all.")
    for _ in range(30):
        transcript.append({"type": "hologram"})
        transcript.tool("Bash", {"command": "make"}, "ok")

    assert health(services).status is Health.OK


def converse(transcript, clock, prompts, pauses):
    for prompt, seconds in zip(prompts, pauses, strict=True):
        clock.advance(seconds=seconds)
        transcript.talk(prompt, "Done.")


def test_a_person_in_an_sdk_editor_is_read_from_their_first_prompt(services, session, clock):
    transcript = session(entrypoint="sdk-ts")
    converse(transcript, clock, TALK[:2], (0, 40))
    assert (said(services), "Left out as a program's: 1." in health(services).detail) == ([], True)

    converse(transcript, clock, TALK[2:], (15,))
    assert (said(services), "Left out" in health(services).detail) == (list(TALK), False)
    transcript.user("# and one more")
    assert len(said(services)) == 4


def test_a_person_in_an_editor_built_on_codex(services, paths, repo, clock):
    converse(CodexSession(paths, repo, clock, source="exec", originator="codex_sdk_ts"), clock, TALK, (0, 40, 15))

    assert said(services) == list(TALK)


@pytest.mark.parametrize(
    ("prompts", "pauses"),
    [
        (TALK, (0, 0, 1)),
        (TALK, (0, 600, 600)),
        (["You are a review bot.", *TALK], (0, 40, 15, 90)),
        ([f"Check whether build {n} passed." for n in range(4)], (0, 40, 15, 90)),
        ([f"{tool}: {json.dumps('x' * 5000)}" for tool in ("Read", "Edit", "Bash")], (0, 40, 15)),
        (["Hello memory agent, keep watching.", *TALK], (0, 40, 15, 90)),
    ],
    ids=["at once", "on a timer", "given a role", "from a template", "too long to type", "an observer"],
)
def test_a_script_is_left_out_until_the_setting_lets_it_in(services, session, clock, prompts, pauses):
    converse(transcript := session(entrypoint="sdk-py"), clock, prompts, pauses)
    assert (said(services), "capture.sdk_sessions" in health(services).remedy) == ([], True)

    services.context.settings.set("capture.sdk_sessions", "all")
    assert said(services) == list(prompts)

    services.context.settings.set("capture.sdk_sessions", "interactive")
    transcript.user("And again.")
    assert said(services) == list(prompts)


def test_the_setting_can_keep_them_all_out(services, session, clock):
    services.context.settings.set("capture.sdk_sessions", "none")
    converse(session(entrypoint="sdk-ts"), clock, TALK, (0, 40, 15))

    assert said(services) == []
