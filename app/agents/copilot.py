"""Turns the rows of one GitHub Copilot CLI event log into events."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.agents import calls
from app.agents.front_matter import fields_of
from app.agents.reader import (
    MAX_PROMPT_CHARACTERS,
    MAX_REPLY_CHARACTERS,
    MAX_TITLE_CHARACTERS,
    NO_FOLDER,
    Reader,
    ReaderState,
    Row,
    UnknownRow,
    is_wrapped,
)
from app.agents.resuming import Resuming
from app.domain.turns import Presence, Retraction, Title, TurnKind
from app.system import files
from app.system.paths import Paths

_BOOKKEEPING = re.compile(
    r"(?:session|hook|subagent|permission|skill|system|mcp|external_tool|tool_search|human_response)\."
    r"|assistant\.(?!message$)|tool\.user_requested"
)
_REMINDER = re.compile(r"<system_reminder>.*?(?:</system_reminder>|\Z)", re.DOTALL)
_HEADLESS = "You are running in non-interactive mode"
# The only mention of their folder in logs from before 1.0.
_TRUSTED = re.compile(r"Folder (.{1,1000}) has been added to trusted folders")
_EXIT = re.compile(r"<(?:shellId: \S+ completed|exited) with exit code (-?\d{1,10})>")
_RUNNING = re.compile(r"<command (?:started in [\w ]+ )?with (?:shell|session)Id: ([^\s>]+)")
_ANSWER = re.compile(r"User (?:responded|selected):\s*(.+)", re.DOTALL)
_FEEDBACK = re.compile(r"The user rejected this tool call\. User feedback: (.+)", re.DOTALL)


@dataclass
class CopilotState(ReaderState):
    """The reader's state for Copilot CLI, with what it takes to follow rewinds, forks and headless runs."""

    # A rewind cuts the file short, so a prompt's edited version is the one that follows the same prompt.
    last_prompt: str = "none"
    # A run's first prompt may come before the row that shows it to be headless.
    unconfirmed: str = ""
    # Set until the first row of the session's own. A fork opens with older rows, copied from its original.
    started_at: str = ""
    fallback_folder: str = NO_FOLDER


class CopilotReader(Reader[CopilotState]):
    """The reader of Copilot CLI's event logs."""

    name = "copilot"
    label = "Copilot CLI"
    patterns = ("session-state/*/events.jsonl", "session-state/*.jsonl")
    state_type = CopilotState

    @staticmethod
    def folder(paths: Paths) -> Path:
        return paths.agent_folder("COPILOT_HOME", ".copilot")

    @staticmethod
    def session_of(path: str) -> str:
        return path.removesuffix(f"{os.sep}events.jsonl").removesuffix(".jsonl").rpartition(os.sep)[2]

    @staticmethod
    def first_state(path: str) -> Row:
        """Takes the folder from workspace.yaml, for a log whose own rows name none."""
        with suppress(OSError, ValueError):
            fields = fields_of(files.read_text(Path(path).with_name("workspace.yaml")))
            if isinstance(fields, dict) and isinstance(folder := fields.get("git_root") or fields.get("cwd"), str):
                return {"fallback_folder": folder}
        return {}

    @staticmethod
    def resuming(session_id: str, path: str, state: Row) -> Resuming:
        return Resuming([["copilot", f"--resume={session_id}"]], state.get("folder", ""))

    def _read(self, kind: str, row: Row) -> None:
        data = row.get("data")
        if not isinstance(data, dict):
            raise UnknownRow
        if row.get("agentId") or data.get("parentToolCallId"):
            return
        self.message_id, self.timestamp = row.get("id"), row.get("timestamp")
        if str(self.timestamp)[:19] < self.state.started_at:
            return
        started_at = min(str(data.get("startTime") or ""), str(self.timestamp))[:19]
        self.state.started_at = started_at if kind == "session.start" else ""
        if not self.state.folder and kind.startswith(("user.", "assistant.", "tool.")):
            self.move_to(self.state.fallback_folder)
        match kind, data:
            case "user.message", {"content": str(content)}:
                self.cued()
                self._user(data, _REMINDER.sub("", content).strip())
            case ("assistant.message", {"content": str(text)}) | ("session.task_complete", {"summary": str(text)}):
                self.answered()
                self.state.reply_id, self.state.unconfirmed = str(self.message_id), ""
                if text := self.clean(text.strip(), MAX_REPLY_CHARACTERS):
                    final = not data.get("toolRequests") and data.get("phase") != "commentary"
                    self.turn(TurnKind.REPLY, text, thread=self.state.reply_id, final=final)
            case "tool.execution_start", {"toolCallId": str(call_id), "toolName": str(name)}:
                self._call(call_id, name, data.get("arguments"))
            case "tool.execution_complete", {"toolCallId": str(call_id)}:
                if call := calls.finish(self, call_id):
                    self._result(call, data)
            case "permission.requested", {"permissionRequest": {"toolCallId": str(call_id)}}:
                self.state.open_calls.get(call_id, {})["asks"] = True
            case "permission.completed", {"toolCallId": str(call_id)} if call_id in self.state.open_calls:
                calls.end_wait(self, self.state.open_calls[call_id])
            case "abort", _:
                self.state.open_calls.clear()
                self.turn(TurnKind.INTERRUPTION, "")
            case _:
                self._about_the_session(kind, data)

    def _about_the_session(self, kind: str, data: Row) -> None:
        match kind, data:
            case "session.start" | "session.resume" | "session.context_changed", _:
                place = data["context"] if isinstance(data.get("context"), dict) else data
                self.move_to(place.get("gitRoot") or place.get("cwd"), place.get("branch"))
                if kind != "session.context_changed":
                    self.state.headless = bool(data.get("detachedFromSpawningParentSessionId"))
                    self.state.unconfirmed = ""
                    self.add(Presence(closed=False))
            case "system.message", {"content": str(instructions)} if _HEADLESS in instructions[:300]:
                if self.is_left_out(driven=True):
                    if self.state.unconfirmed:
                        self.add(Retraction(self.state.unconfirmed))
                    self.state.headless = True
            case "session.info", {"message": str(info)} if not self.state.folder and (trusted := _TRUSTED.match(info)):
                self.move_to(trusted[1])
            case "session.shutdown", _:
                self.state.open_calls.clear()
                self.events.append(Presence(closed=True))
            case "session.error", {"message": str(error)}:
                self.turn(TurnKind.ERROR, self.clean(error, MAX_REPLY_CHARACTERS))
            case "session.title_changed", {"title": str(title)}:
                self.add(Title(self.session_id, self.clean(title, MAX_TITLE_CHARACTERS)))
            case _ if not _BOOKKEEPING.match(kind):
                raise UnknownRow

    def _user(self, data: Row, typed: str) -> None:
        state = self.state
        if data.get("source") not in (None, "", "user") or data.get("isAutopilotContinuation") or is_wrapped(typed):
            return
        if (text := self.clean(typed, MAX_PROMPT_CHARACTERS)) and data.get("delivery") == "steering":
            self.turn(TurnKind.INTERJECTION, text)
        elif text:
            state.open_calls.clear()
            self.turn(TurnKind.PROMPT, text, thread=state.last_prompt)
            state.last_prompt = state.unconfirmed = str(self.message_id)

    def _call(self, call_id: str, name: str, arguments: Any) -> None:
        match name, arguments:
            case "bash" | "powershell", {"command": str(command)}:
                calls.start(self, call_id, TurnKind.COMMAND, command)
            case "read_bash" | "read_powershell", {"shellId": process} | {"sessionId": process}:
                calls.poll(self, call_id, process)
            case ("view", {"path": str(path)}) | (_, {"command": "view", "path": str(path)}):
                calls.start(self, call_id, None, name, path + calls.IN_PART if arguments.get("view_range") else path)
            case "edit" | "create" | "str_replace_editor", {"path": str(path)}:
                calls.start(self, call_id, TurnKind.EDIT, path)
            case "apply_patch", str(patch) | {"input": str(patch)}:
                calls.start_edits(self, call_id, calls.patched_files(patch))
            case "ask_user", {"question": str(question)} | {"message": str(question)}:
                calls.start(self, call_id, TurnKind.QUESTION, question)
            case "exit_plan_mode", {"summary": str(plan)}:
                calls.start(self, call_id, TurnKind.PLAN, plan)
            case _:
                calls.start(self, call_id, None, name)

    def _result(self, call: Row, data: Row) -> None:
        match data:
            case {"error": {"message": str(error)}}:
                if feedback := _FEEDBACK.match(error):
                    self.turn(TurnKind.REFUSAL, self.clean(feedback[1].strip(), MAX_PROMPT_CHARACTERS))
            case {"result": {"content": str(output)}} if call["kind"] == TurnKind.COMMAND:
                before, _, last_line = output.rstrip().rpartition("\n")
                if ended := _EXIT.search(last_line[-200:]):
                    calls.exited(self, call, int(ended[1]), before)
                elif running := _RUNNING.match(last_line):
                    calls.leave_running(self, call, running[1])
                elif data.get("success"):
                    calls.ran(self, call, output, failed=False)
            case {"result": {"content": str(output)}} if call["kind"] == TurnKind.QUESTION:
                if answer := _ANSWER.match(output):
                    calls.answered(self, call["text"], answer[1])
            case {"result": {"content": str(output)}} if call["reads"]:
                calls.was_read(self, call, output, whole=not call["reads"].endswith(calls.IN_PART))
