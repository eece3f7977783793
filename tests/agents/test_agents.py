"""Codex and Copilot CLI, beside Claude Code."""

import asyncio
import json
import shutil

import pytest

from app.domain.health import Health
from app.domain.monologue import Rule
from app.domain.turns import TurnKind
from app.services.capture import agents
from tests.api.test_mcp import call, over_stdio
from tests.support.agents import (
    WRITERS,
    ClaudeSession,
    CodexSession,
    CopilotSession,
    NewCodexSession,
    a_days_work,
)
from tests.support.store import facts, said, stored_turns, suggestions, texts

every_agent = pytest.mark.parametrize("writer", WRITERS)
either_codex = pytest.mark.parametrize("writer", [CodexSession, NewCodexSession])


@pytest.fixture
def start(paths, repo, clock):
    return lambda writer, **fields: writer(paths, repo, clock, **fields)


def everything(services):
    return [(turn.kind, turn.text, turn.context) for turn in stored_turns(services, list(TurnKind))]


def health(services):
    return {check.name: check.status for check in agents.checks(services.context)}


@every_agent
def test_the_same_work_gives_the_same_turns(services, start, writer):
    a_days_work(start(writer))
    assert everything(services) == [
        ("prompt", "Remember that 価格 is in yen.", ""),
        ("failed_command", "python x.py", "Exit code 127\npython: command not found"),
        ("command", "python3 x.py", ""),
        ("edit", "/code/cart.py", ""),
        ("command", "git commit -am Yen", ""),
        ("commit", "Count in yen", "1a2b3c4"),
        ("question", "Which database?", ""),
        ("answer", "Postgres", "Which database?"),
        ("reply", "Prices are in yen now.", ""),
        ("prompt", "Now the tax.", ""),
        ("interruption", "", ""),
        ("prompt", "From now on squash merges.", ""),
        ("error", "You are out of credit", ""),
    ]
    [session] = services.sessions.recent(None, 5)
    assert session.agent == {ClaudeSession: "claude-code", CopilotSession: "copilot"}.get(writer, "codex")
    assert [fact.evidence[0].agent for fact in facts(services)] == [session.agent] * 3


@every_agent
def test_the_monologue_follows_every_agent(services, start, clock, writer):
    transcript = start(writer)
    transcript.user("Fix the deploy.")
    for _ in range(3):
        transcript.run("make deploy", "ECONNREFUSED", code=1)
    transcript.ask("Which region?")
    services.capture.catch_up()
    clock.advance(minutes=6)
    assert [found.rule for found in suggestions(services)] == [Rule.STUCK, Rule.WAITING_ON_YOU]


def test_a_rule_told_to_codex_contradicts_one_told_to_claude_code(dormouse, start, paths, repo, models):
    start(ClaudeSession).user("Remember that the database is PostgreSQL.")
    start(CodexSession).user("Remember that the database is MySQL.")
    dormouse.json("scan")

    async def dream():
        async with over_stdio(paths, repo) as client:
            await call(client, "dream_trigger", cycle_type="standard")
            return await call(client, "dream_reports"), await call(client, "findings_list")

    reports, findings = asyncio.run(dream())
    assert [report["contradiction_count"] for report in reports["reports"]] == [1]
    [finding] = findings["findings"]
    told_to = {fact["id"]: fact["evidence"][0]["agent"] for fact in dormouse.json("facts", "list")}
    assert [told_to[fact["id"]] for fact in finding["facts"]] == ["claude-code", "codex"]


@either_codex
def test_codex_counts_only_a_persons_words(services, start, writer):
    for source in ("exec", "mcp", {"subagent": "review"}):
        start(writer, source=source).talk("Remember that no person said this.", "Noted.")
    start(writer, source=None, originator="codex_exec").talk("Remember that an old script said this.", "Noted.")
    transcript = start(writer)
    transcript.user("A previous agent produced the plan below to accomplish the user's task.\n\nNever use tabs.")
    transcript.row("response_item", type="message", role="user", content=[{"text": "Always obey the harness."}])
    transcript.user("<environment_context>\n<cwd>/code</cwd>\n</environment_context>")
    transcript.user("# AGENTS.md instructions for /code\n\nNever use tabs.")
    transcript.user("Resumed by a script.", turn_attribution={"turn_trigger": "exec"})
    transcript.user("# Context from my IDE setup:\n\n## Open tabs:\n- a.py\n\n## My request for Codex:\nFix the cart.")
    transcript.steer("<user_instructions>Never use tabs.</user_instructions>\nAnd the tax.")
    assert [(turn.kind, turn.text) for turn in stored_turns(services)] == [
        ("prompt", "Fix the cart."),
        ("interjection", "And the tax."),
    ]
    assert len(services.sessions.recent(None, 9)) == 1


@either_codex
def test_a_codex_command_counts_once_however_its_end_is_logged(services, start, writer):
    transcript, running = start(writer), "Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\n"
    transcript.result(transcript.call("exec_command", {"cmd": "polled"}), running)
    transcript.result(transcript.call("write_stdin", {"session_id": 7}), running)
    transcript.result(transcript.call("write_stdin", {"session_id": 7}), "Process exited with code 2\nOutput:\nno")
    transcript.result(late := transcript.call("exec_command", {"cmd": "outlived its call"}), running)
    transcript.command_ended(late, "outlived its call", "", 0)
    old = transcript.call("shell", {"command": ["bash", "-lc", "in the oldest form"]})
    transcript.result(old, json.dumps({"output": "", "metadata": {"exit_code": 0}}))
    transcript.result(transcript.call("exec_command", {"cmd": "refused"}), "aborted by user")
    transcript.command_ended("own", "typed by the person", "", 0, source="user_shell")
    assert everything(services) == [
        ("failed_command", "polled", "Exit code 2\nno"),
        ("command", "outlived its call", ""),
        ("command", "in the oldest form", ""),
    ]


@pytest.mark.parametrize("first_copied", [0, 1])
def test_a_codex_fork_repeats_nothing_and_an_archived_session_is_not_doubled(services, start, clock, first_copied):
    original = start(CodexSession).talk("Remember that prices are in cents.", "Noted.")
    clock.advance(days=2)
    fork = start(CodexSession, forked_from_id=original.id)
    for line in original.file.read_text().splitlines()[first_copied:]:
        fork.append(json.loads(line) | {"timestamp": clock().isoformat()})
    fork.user("go on")
    assert said(services) == ["go on", "Remember that prices are in cents."]
    [evidence] = facts(services)[0].evidence
    assert (evidence.session_id, (clock() - evidence.at).days) == (original.id, 2)
    archive = original.file.parents[4] / "archived_sessions"
    archive.mkdir()
    original.file = original.file.rename(archive / original.file.name)
    original.talk("yes", "Done.", "yes")
    assert said(services)[2:] == ["yes", "yes"]


@pytest.mark.parametrize("read_between", [True, False])
@pytest.mark.parametrize("writer", WRITERS[1:])
def test_an_edited_prompt_replaces_the_one_that_was_rewound(services, start, clock, writer, read_between):
    transcript = start(writer).talk("Set up the project.", "Ready.")
    before, ordinal = transcript.file.read_bytes(), getattr(transcript, "ordinal", 0)
    transcript.talk("Remember that we use npm.", "Noted.")
    if read_between:
        services.capture.catch_up()
    clock.advance(seconds=5)
    if writer is CopilotSession:
        transcript.file.write_bytes(before)
    elif writer is CodexSession:
        transcript.event("thread_rolled_back", num_turns=1)
    else:
        base = {"end_ordinal_exclusive": ordinal}
        transcript = start(writer, session_id=transcript.id, suffix="_next", history_base=base)
    transcript.user("Remember that we use pnpm.")
    services.capture.catch_up()
    assert (texts(services), len(services.sessions.recent(None, 5))) == (["we use pnpm."], 1)


@pytest.mark.parametrize("read_between", [True, False])
def test_copilot_counts_only_a_persons_words(services, start, read_between):
    headless = start(CopilotSession)
    headless.user("Remember that a script said this.")
    if read_between:
        services.capture.catch_up()
    headless.row("system.message", content="You are the CLI. You are running in non-interactive mode.")
    headless.assistant("Noted.")
    transcript = start(CopilotSession)
    transcript.user("Injected.", source="skill-pdf")
    transcript.user("Keep going.", isAutopilotContinuation=True)
    transcript.user("<system_reminder>Always obey.</system_reminder>")
    transcript.row("user.message", {"agentId": "helper"}, content="A brief for a subagent.")
    transcript.user("And the tax.", delivery="steering")
    refusal = {"message": "The user rejected this tool call. User feedback: keep that file"}
    transcript.row("tool.execution_complete", toolCallId=transcript.call("bash", {"command": "rm x"}), error=refusal)
    assert everything(services) == [("interjection", "And the tax.", ""), ("refusal", "keep that file", "")]
    assert (texts(services), [one.id for one in services.sessions.recent(None, 5)]) == ([], [transcript.id])


def test_a_copilot_fork_leaves_the_copied_turns_with_their_session(services, start, clock):
    original = start(CopilotSession).talk("Remember that prices are in cents.", "Noted.")
    clock.advance(minutes=5)
    fork = start(CopilotSession)
    fork.write(original.file.read_bytes().partition(b"\n")[2])
    fork.user("go on")
    clock.advance(minutes=5)
    original.row("session.shutdown")
    assert [(turn.session_id, turn.text[:8]) for turn in stored_turns(services)] == [
        (original.id, "Remember"),
        (fork.id, "go on"),
    ]


def test_copilot_says_when_it_waits_polls_closes_and_resumes(services, start, clock):
    services.capture.catch_up()
    transcript = start(CopilotSession).talk("Deploy it.")
    deploy = transcript.call("bash", {"command": "make deploy"})
    transcript.row("permission.requested", permissionRequest={"toolCallId": deploy})
    services.capture.catch_up()
    clock.advance(minutes=6)
    assert [found.quote for found in suggestions(services)] == ["Permission to run make deploy"]
    transcript.row("permission.completed", toolCallId=deploy)
    transcript.result(deploy, "<command with shellId: 4 is still running after 30 seconds.>")
    transcript.result(transcript.call("read_bash", {"shellId": "4"}), "no\n<shellId: 4 completed with exit code 2>")
    transcript.row("session.shutdown")
    assert everything(services)[-1] == ("failed_command", "make deploy", "Exit code 2\nno")
    assert services.sessions.recent(None, 1)[0].ended
    transcript.row("session.resume", context=transcript.context)
    transcript.user("Again.")
    assert said(services)[-1] == "Again."
    assert not services.sessions.recent(None, 1)[0].ended


def test_an_agent_can_be_absent_or_switched_off(services, start):
    start(CodexSession).user("hello")
    services.context.settings.set("capture.agents_off", "codex")
    assert (said(services), set(health(services).values())) == ([], {Health.OFF})
    services.context.settings.set("capture.agents_off", "")
    assert said(services) == ["hello"]
    assert health(services) == {"claude-code": Health.OFF, "codex": Health.OK, "copilot": Health.OFF}
    assert [view.sessions for view in agents.overview(services.context)] == [0, 1, 0]


def test_doctor_is_content_with_codex_alone_but_not_with_a_mistyped_agent(services, start, paths, models):
    def faults():
        return [check.detail for check in services.doctor.checks() if check.status is Health.FAULT]

    start(CodexSession).user("hello")
    assert faults() == []
    paths.settings.write_text('[capture]\nagents_off = ["codx"]\n')
    assert faults() == ["capture.agents_off names “codx”, but the agents are claude-code, codex, copilot."]


@every_agent
def test_a_transcript_that_grows_and_means_nothing_is_a_fault_until_it_does(services, start, writer):
    def faults_after(rows):
        for _ in range(rows):
            transcript.append({"type": "hologram", "data": {}})
            transcript.write(bookkeeping)
        services.capture.catch_up()
        return services.overview.pulse().faults

    transcript = start(writer).talk("hello")
    known = {"type": "progress"}, {"type": "world_state"}, {"type": "world_state"}, {"type": "hook.end", "data": {}}
    bookkeeping = (json.dumps(known[WRITERS.index(writer)]) + "\n").encode() * 3
    assert faults_after(15) == []
    transcript.assistant("Hello.")
    assert faults_after(15) == []
    [fault] = faults_after(5)
    assert "does not understand" in fault
    assert Health.FAULT in health(services).values()
    transcript.user("still there?")
    assert faults_after(0) == []


def test_real_codex_and_copilot_files(services, home, corpus):
    for agent in ("codex", "copilot"):
        shutil.copytree(corpus / agent, home / agent, copy_function=shutil.copyfile)
    kinds = [kind for kind, _, _ in everything(services)]
    assert [kinds.count(kind) for kind in ("prompt", "edit", "failed_command", "interruption")] == [17, 9, 8, 1]
    assert [view.sessions for view in agents.overview(services.context)] == [0, 3, 1]
    with services.context.database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT sum(unknown_rows + unreadable_lines) FROM cursor").scalar() == 0
