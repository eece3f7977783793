"""Turns the rows of one Claude Code transcript into events."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from app.agents.claude import words
from app.domain.turns import MemoryWrite, Retraction, Title, TranscriptEvent, Turn, TurnKind

MAX_PROMPT_CHARACTERS = 20_000
MAX_REPLY_CHARACTERS = 6_000
MAX_COMMAND_CHARACTERS = 300
# Text is cut after redaction, so that no secret is cut in half; this is how far past the cut redaction looks.
SECRET_MARGIN = 500
MAX_WAITING = 32

BOOKKEEPING = frozenset(
    """progress file-history-snapshot file-history-delta last-prompt permission-mode mode pr-link agent-name
    bridge-session worktree-state agent-setting atis-latch tools-used call-started cost-state api-request
    api-request-route api-request-shape api-request-blob""".split()  # noqa: SIM905
)
_MEMORY_PATH = re.compile(r"[/\\]projects[/\\]([\w-]+)[/\\]memory[/\\]")

Row = dict[str, Any]


class UnknownRow(Exception):
    pass


@dataclass
class ReaderState:
    """What one row tells us about later ones. It is saved with the read offset."""

    folder: str = ""
    branch: str = ""
    headless: bool = False
    queue: list[str] = field(default_factory=list)
    stand_ins: dict[str, str] = field(default_factory=dict)
    running_commands: dict[str, str] = field(default_factory=dict)


class RowReader:
    def __init__(self, session_id: str, state: ReaderState, redact: Callable[[str], str]) -> None:
        self.state = state
        self._session_id = session_id
        self._redact = redact

    def read(self, row: object) -> list[TranscriptEvent]:
        if not isinstance(row, dict) or not isinstance(row.get("type"), str):
            raise UnknownRow
        if row["type"] in BOOKKEEPING or row.get("isSidechain"):
            return []
        self._follow(row)
        events = self._events(row)
        return [] if self.state.headless else events

    def _follow(self, row: Row) -> None:
        cwd = row.get("relocatedCwd") or row.get("cwd")
        if isinstance(cwd, str):
            self.state.folder = cwd.encode(errors="replace").decode()
        if isinstance(branch := row.get("gitBranch"), str):
            self.state.branch = branch.encode(errors="replace").decode()
        if row["type"] == "user":
            self.state.headless = words.is_headless(row)

    def _events(self, row: Row) -> list[TranscriptEvent]:
        match row:
            case {"type": "user", "message": {"content": str() | list() as content}}:
                return list(self._user(row, content))
            case {"type": "assistant", "message": {"content": str() | list()} as message}:
                return list(self._assistant(row, message))
            case {"type": "attachment", "attachment": {"type": "queued_command", "commandMode": "prompt"} as queued}:
                machine_made = words.is_machine_made(queued)
                return [] if machine_made else list(self._said(row, TurnKind.INTERJECTION, queued.get("prompt")))
            case {"type": "queue-operation"}:
                return list(self._queue(row))
            case {"type": "system", "subtype": "away_summary", "content": str(recap)}:
                return [self._turn(row, TurnKind.RECAP, self._clean(recap, MAX_REPLY_CHARACTERS))]
            case {"type": "ai-title", "aiTitle": str(title)} | {"type": "custom-title", "customTitle": str(title)}:
                return [Title(self._session_id, self._clean(title, 200))]
            # A `summary` row often describes another session, so it is no title for this one.
            case {"type": "attachment" | "system" | "summary" | "relocated"}:
                return []
        raise UnknownRow

    def _user(self, row: Row, content: str | list[Any]) -> Iterator[TranscriptEvent]:
        if words.is_machine_made(row):
            return
        results = [b for b in content if isinstance(b, dict) and b.get("type") == "tool_result"]
        if results:
            events = [*self._result(row, results[0]), *self._said(row, TurnKind.INTERJECTION, content)]
            yield from (replace(e, part=part) if isinstance(e, Turn) else e for part, e in enumerate(events))
        elif arguments := words.command_arguments(content):
            yield from self._said(row, TurnKind.ARGUMENTS, arguments)
        else:
            yield from self._said(row, TurnKind.PROMPT, content, thread=str(row.get("parentUuid") or ""))

    def _said(self, row: Row, kind: TurnKind, content: object, thread: str = "") -> Iterator[TranscriptEvent]:
        text = self._clean(words.typed_text(content), MAX_PROMPT_CHARACTERS)
        if text in self.state.stand_ins:
            yield Retraction(self.state.stand_ins.pop(text))
        if text:
            yield self._turn(row, kind, text, thread=thread)

    def _result(self, row: Row, result: Row) -> Iterator[TranscriptEvent]:
        command = self.state.running_commands.pop(str(result.get("tool_use_id")), None)
        failed = bool(result.get("is_error"))
        output = words.text_of(result.get("content")) if failed else ""
        match row.get("toolUseResult"):
            case {"answers": dict(answers)} if not failed:
                for question, answer in answers.items():
                    chosen = ", ".join(map(str, answer)) if isinstance(answer, list) else str(answer)
                    text, asked = (self._clean(part, MAX_PROMPT_CHARACTERS) for part in (chosen, question))
                    yield self._turn(row, TurnKind.ANSWER, text, context=asked)
            case _ if output.startswith(words.REFUSAL_OPENING):
                yield from self._said(row, TurnKind.REFUSAL, words.refusal_reason(output))
            case _ if command and not output.startswith("[Request interrupted"):
                kind = TurnKind.FAILED_COMMAND if failed else TurnKind.COMMAND
                yield self._turn(row, kind, command, context=self._clean(output, MAX_COMMAND_CHARACTERS))

    def _assistant(self, row: Row, message: Row) -> Iterator[TranscriptEvent]:
        self.state.stand_ins.clear()
        text = words.text_of(message["content"]).strip()
        if text and message.get("model") != "<synthetic>":
            thread = str(message.get("id") or row.get("uuid"))
            yield self._turn(row, TurnKind.REPLY, self._clean(text, MAX_REPLY_CHARACTERS), thread=thread)
        running = self.state.running_commands
        for block in message["content"] if isinstance(message["content"], list) else ():
            match block:
                case {"type": "tool_use", "name": "Bash", "id": str(call), "input": {"command": str(command)}}:
                    running[call] = self._clean(command, MAX_COMMAND_CHARACTERS)
                    if len(running) > MAX_WAITING:
                        del running[next(iter(running))]
                case {"type": "tool_use", "name": "Write" | "Edit", "input": {"file_path": str(path)}}:
                    if memory := _MEMORY_PATH.search(path):
                        yield MemoryWrite(self.state.folder, memory[1])

    def _queue(self, row: Row) -> Iterator[TranscriptEvent]:
        """`remove` hands a queued text to the running turn. Older clients leave no other trace of it."""
        queue = self.state.queue
        text = self._clean(words.typed_text(row.get("content")), MAX_PROMPT_CHARACTERS)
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
                    stand_in = "queued-" + hashlib.sha256(f"{row.get('timestamp')!r}{taken}".encode()).hexdigest()[:24]
                    self.state.stand_ins[taken] = stand_in
                    yield self._turn(row | {"uuid": stand_in}, TurnKind.INTERJECTION, taken)

    def _turn(self, row: Row, kind: TurnKind, text: str, *, context: str = "", thread: str = "") -> Turn:
        message_id, state = row.get("uuid"), self.state
        try:
            at = datetime.fromisoformat(row["timestamp"]).astimezone(UTC)
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise UnknownRow from error
        if not (isinstance(message_id, str) and (message_id + thread).isascii() and state.folder):
            raise UnknownRow
        return Turn(kind, text, self._session_id, message_id, at, state.folder, state.branch, 0, context, thread)

    def _clean(self, text: str, limit: int) -> str:
        # JavaScript can cut an emoji in two, and SQLite refuses the half that is left.
        whole = text[: limit + SECRET_MARGIN].encode(errors="replace").decode()
        return self._redact(whole.replace("\r\n", "\n"))[:limit] if whole else ""
