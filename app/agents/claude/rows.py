"""Turns the rows of one Claude Code transcript into events."""

import hashlib
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from app.agents import calls
from app.agents.claude import layout, tools, words
from app.agents.reader import (
    MAX_PROMPT_CHARACTERS,
    MAX_REPLY_CHARACTERS,
    MAX_TITLE_CHARACTERS,
    MAX_WAITING,
    Reader,
    ReaderState,
    Row,
    UnknownRow,
)
from app.agents.resuming import Resuming
from app.domain.turns import MemoryWrite, Retraction, Title, TurnKind
from app.system.paths import Paths

MAX_ADDED_FILES = 200
BOOKKEEPING = frozenset(
    """progress file-history-snapshot file-history-delta last-prompt permission-mode mode pr-link agent-name
    bridge-session worktree-state agent-setting atis-latch tools-used call-started cost-state api-request
    api-request-route api-request-shape api-request-blob""".split()  # noqa: SIM905
)


@dataclass
class ClaudeState(ReaderState):
    """The reader's state for Claude Code, with the texts that were queued while the agent worked."""

    queue: list[str] = field(default_factory=list)
    stand_ins: dict[str, str] = field(default_factory=dict)
    version: str = ""
    # The instruction files that the client has added since the context last started afresh.
    added_files: list[str] = field(default_factory=list)

    def forget_words(self) -> None:
        super().forget_words()
        self.queue, self.stand_ins = [""] * len(self.queue), {}


class ClaudeReader(Reader[ClaudeState]):
    """The reader of Claude Code's transcripts."""

    name = "claude-code"
    label = "Claude Code"
    patterns = ("projects/*/*.jsonl",)
    state_type = ClaudeState

    @staticmethod
    def folder(paths: Paths) -> Path:
        return paths.claude

    @staticmethod
    def session_of(path: str) -> str:
        name = path.rpartition(os.sep)[2].removesuffix(".jsonl")
        return "" if name.startswith("agent-") else name

    @staticmethod
    def resuming(session_id: str, path: str, state: Row) -> Resuming:
        """The client looks for a session only under the slug of the folder that it is started in."""
        name, visited = Path(path).parent.name, [state.get("first_folder", ""), state.get("folder", "")]
        # A session may have been moved to a worktree, and have gone on into a subfolder of that.
        around = (str(one) for folder in visited for one in (folder, *Path(folder).parents))
        folder = next((one for one in around if layout.slug(one) == name), None) or layout.folder_with_slug(name)
        return Resuming([["claude", "--resume", session_id]], folder or visited[0] or visited[1], needs_folder=True)

    def _read(self, kind: str, row: Row) -> None:
        if kind in BOOKKEEPING or row.get("isSidechain"):
            return
        self.message_id, self.timestamp = row.get("uuid"), row.get("timestamp")
        self.move_to(row.get("relocatedCwd") or row.get("cwd"), row.get("gitBranch"))
        if isinstance(version := row.get("version"), str):
            self.state.version = version[:40]
        if kind not in ("assistant", "user"):
            self._other_row(kind, row)
        elif not (isinstance(message := row.get("message"), dict) and isinstance(message.get("content"), (list, str))):
            raise UnknownRow
        elif kind == "assistant":
            self._assistant(row, message)
        else:
            self._user(row, message["content"])

    def _other_row(self, kind: str, row: Row) -> None:
        match kind, row:
            case "attachment", {"attachment": {"type": "queued_command", "commandMode": "prompt"} as queued}:
                if not words.is_machine_made(queued):
                    self._said(TurnKind.INTERJECTION, queued.get("prompt"))
            case "attachment", {"attachment": {"type": "nested_memory", "path": str(path)}}:
                self.state.added_files = [*self.state.added_files, path[:4096]][-MAX_ADDED_FILES:]
            case "system", {"subtype": "compact_boundary"}:
                self.state.added_files = []
            case "system", {"subtype": "away_summary", "content": str(recap)}:
                self.turn(TurnKind.RECAP, self.clean(recap, MAX_REPLY_CHARACTERS))
            # A `summary` row often describes another session, so it is no title for this one.
            case "attachment" | "system" | "summary" | "relocated", _:
                pass
            case "queue-operation", _:
                self._queue(row)
            case ("ai-title", {"aiTitle": str(title)}) | ("custom-title", {"customTitle": str(title)}):
                self.add(Title(self.session_id, self.clean(title, MAX_TITLE_CHARACTERS)))
            case _:
                raise UnknownRow

    def _user(self, row: Row, content: str | list[Any]) -> None:
        if not words.has_known_block(content):
            raise UnknownRow
        if self.state.was_prompted or words.is_clients_own(row, content):
            self.cued()
        self.state.headless = self.is_left_out(driven=words.is_driven(row))
        if words.is_machine_made(row):
            return
        blocks = content if isinstance(content, list) else ()
        if results := [block for block in blocks if isinstance(block, dict) and block.get("type") == "tool_result"]:
            for result in results:
                self._result(row, result)
            if len(blocks) > len(results):
                self._said(TurnKind.INTERJECTION, content)
            return
        self.state.open_calls.clear()
        if words.text_of(content).startswith(words.INTERRUPTION):
            self.turn(TurnKind.INTERRUPTION, "")
        elif arguments := words.command_arguments(content):
            self._said(TurnKind.ARGUMENTS, arguments)
        else:
            self._said(TurnKind.PROMPT, content, thread=str(row.get("parentUuid") or ""))

    def _said(self, kind: TurnKind, content: object, thread: str = "") -> None:
        text = self.clean(words.typed_text(content), MAX_PROMPT_CHARACTERS)
        if text in self.state.stand_ins:
            self.add(Retraction(self.state.stand_ins.pop(text)))
        if text:
            self.turn(kind, text, thread=thread)

    def _result(self, row: Row, result: Row) -> None:
        call, details = calls.finish(self, result.get("tool_use_id")), row.get("toolUseResult")
        failed, output = bool(result.get("is_error")), words.text_of(result.get("content"))
        if not failed and isinstance(details, dict) and isinstance(details.get("answers"), dict):
            for question, answer in details["answers"].items():
                calls.answered(self, question, answer)
        elif failed and output.startswith(words.REFUSAL_OPENING):
            self._said(TurnKind.REFUSAL, words.refusal_reason(output))
        elif call and call["kind"] == TurnKind.COMMAND and not (failed and tools.never_ran(output)):
            calls.ran(self, call, tools.without_reminders(output), failed=failed)
        elif call and call["reads"] and not failed:
            content, whole = tools.file_content(call["reads"], details, output)
            calls.was_read(self, call, content, whole=whole)

    def _assistant(self, row: Row, message: Row) -> None:
        self.state.stand_ins.clear()
        if (reply_id := str(message.get("id") or row.get("uuid"))) != self.state.reply_id:
            self.answered()
        self.state.reply_id = reply_id
        text = self.clean(words.text_of(message["content"]).strip(), MAX_REPLY_CHARACTERS)
        if words.is_api_error(row):
            self.turn(TurnKind.ERROR, text)
        elif text and message.get("model") != "<synthetic>":
            self.turn(TurnKind.REPLY, text, thread=reply_id, final=message.get("stop_reason") == "end_turn")
        for block in message["content"] if isinstance(message["content"], list) else ():
            if isinstance(block, dict) and block.get("type") == "tool_use":
                self._call(block.get("id"), block.get("name"), block.get("input"))

    def _call(self, call_id: object, name: object, arguments: object) -> None:
        if isinstance(call_id, str) and isinstance(name, str) and isinstance(arguments, dict):
            kind, text = tools.meaning(name, arguments)
            calls.start(self, call_id, kind, text, tools.file_read(name, arguments))
            if kind is TurnKind.EDIT and (slug := tools.memory_slug(text)):
                self.add(MemoryWrite(self.state.folder, slug))

    def _queue(self, row: Row) -> None:
        """Follows the queue of texts typed while the agent works.

        `remove` hands a queued text to the running turn. Older clients leave no other trace of it.
        """
        queue = self.state.queue
        text = self.clean(words.typed_text(row.get("content")), MAX_PROMPT_CHARACTERS)
        match row.get("operation"):
            case "enqueue":
                queue.append(text)
                del queue[:-MAX_WAITING]
            case "dequeue":
                del queue[:1]
            case "popAll":
                queue.clear()
            case "remove" if queue:
                taken = queue.pop(queue.index(text) if "content" in row and text in queue else 0)
                if taken and not taken.startswith("/"):
                    # A fork copies the time and the text, so it arrives at the same id.
                    stand_in = "queued-" + hashlib.sha256(f"{self.timestamp!r}{taken}".encode()).hexdigest()[:24]
                    self.message_id = self.state.stand_ins[taken] = stand_in
                    self.turn(TurnKind.INTERJECTION, taken)
