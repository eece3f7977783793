"""Turns the rows of one Claude Code transcript into events."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any

from app.agents.claude import tools, words
from app.domain.turns import MemoryWrite, OpenCall, Retraction, Title, ToolOutput, TranscriptEvent, Turn, TurnKind

MAX_PROMPT_CHARACTERS = 20_000
MAX_REPLY_CHARACTERS = 6_000
MAX_COMMAND_CHARACTERS = 300
# Text is cut after redaction, so that no secret is cut in half; this is how far past the cut redaction looks.
SECRET_MARGIN = 500
MAX_WAITING = 32
SHORTEST_WAIT = timedelta(minutes=1)

BOOKKEEPING = frozenset(
    """progress file-history-snapshot file-history-delta last-prompt permission-mode mode pr-link agent-name
    bridge-session worktree-state agent-setting atis-latch tools-used call-started cost-state api-request
    api-request-route api-request-shape api-request-blob""".split()  # noqa: SIM905
)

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
    reply_id: str = ""
    open_calls: dict[str, dict[str, Any]] = field(default_factory=dict)


class RowReader:
    def __init__(
        self, session_id: str, state: ReaderState, redact: Callable[[str], str], *, with_outputs: bool = False
    ) -> None:
        self.state = state
        self._session_id = session_id
        self._redact = redact
        self._with_outputs = with_outputs

    def read(self, row: object) -> list[TranscriptEvent]:
        if not isinstance(row, dict) or not isinstance(row.get("type"), str):
            raise UnknownRow
        if row["type"] in BOOKKEEPING or row.get("isSidechain"):
            return []
        self._follow(row)
        events = self._events(row)
        return [] if self.state.headless else events

    def open_call(self) -> dict[str, Any]:
        """The call that the agent is held up by after the rows read so far, in the form that OpenCall is saved in."""
        # A later reply means that the agent went on, whatever became of the call.
        latest = (call for call in self.state.open_calls.values() if call["reply"] == self.state.reply_id)
        return {} if self.state.headless else next(latest, {})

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
                return _numbered(self._user(row, content))
            case {"type": "assistant", "message": {"content": str() | list()} as message}:
                return _numbered(self._assistant(row, message))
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
            for result in results:
                yield from self._result(row, result)
            yield from self._said(row, TurnKind.INTERJECTION, content)
            return
        self.state.open_calls.clear()
        if words.text_of(content).startswith(words.INTERRUPTION):
            yield self._turn(row, TurnKind.INTERRUPTION, "")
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
        call = self.state.open_calls.pop(str(result.get("tool_use_id")), None)
        failed, output = bool(result.get("is_error")), words.text_of(result.get("content"))
        if call and (held := OpenCall.from_saved(call)).needs_person:
            wait = self._turn(row, TurnKind.WAIT, held.request, context=call["at"], thread=held.message_id)
            if wait.at - held.at >= SHORTEST_WAIT:
                yield wait
        if (
            call
            and self._with_outputs
            and (returned := tools.returned(call, row.get("toolUseResult"), output, failed=failed))
        ):
            subject, text, whole = returned
            yield ToolOutput(subject, text.encode(errors="replace").decode(), datetime.fromisoformat(call["at"]), whole)
        match row.get("toolUseResult"):
            case {"answers": dict(answers)} if not failed:
                for question, answer in answers.items():
                    chosen = ", ".join(map(str, answer)) if isinstance(answer, list) else str(answer)
                    text, asked = (self._clean(part, MAX_PROMPT_CHARACTERS) for part in (chosen, question))
                    yield self._turn(row, TurnKind.ANSWER, text, context=asked)
            case _ if failed and output.startswith(words.REFUSAL_OPENING):
                yield from self._said(row, TurnKind.REFUSAL, words.refusal_reason(output))
            case _ if call and call["kind"] == TurnKind.COMMAND and not (failed and tools.never_ran(output)):
                kind = TurnKind.FAILED_COMMAND if failed else TurnKind.COMMAND
                error = self._clean(output, MAX_COMMAND_CHARACTERS) if failed else ""
                yield self._turn(row, kind, call["text"], context=error, thread=call["tail"])
                for commit, subject in tools.commits(call["text"], output):
                    yield self._turn(row, TurnKind.COMMIT, self._clean(subject, 200), context=commit)

    def _assistant(self, row: Row, message: Row) -> Iterator[TranscriptEvent]:
        self.state.stand_ins.clear()
        text = self._clean(words.text_of(message["content"]).strip(), MAX_REPLY_CHARACTERS)
        self.state.reply_id = str(message.get("id") or row.get("uuid"))
        if words.is_api_error(row):
            yield self._turn(row, TurnKind.ERROR, text)
        elif text and message.get("model") != "<synthetic>":
            reply = self._turn(row, TurnKind.REPLY, text, thread=self.state.reply_id)
            yield replace(reply, final=message.get("stop_reason") == "end_turn")
        for block in message["content"] if isinstance(message["content"], list) else ():
            match block:
                case {"type": "tool_use", "name": str(name), "id": str(call_id), "input": dict(arguments)}:
                    yield from self._call(row, call_id, name, arguments)

    def _call(self, row: Row, call_id: str, name: str, arguments: Row) -> Iterator[TranscriptEvent]:
        kind, text = tools.meaning(name, arguments)
        turn = self._turn(row, kind or TurnKind.COMMAND, self._clean(text, MAX_REPLY_CHARACTERS))
        # Long commands often begin alike, so what is cut off them still has to tell them apart.
        cut = turn.text[MAX_COMMAND_CHARACTERS:]
        calls = self.state.open_calls
        calls[call_id] = {
            "kind": kind,
            "text": turn.text[:MAX_COMMAND_CHARACTERS],
            "tail": cut and hashlib.sha256(cut.encode()).hexdigest()[:12],
            "reads": self._clean(tools.file_read(name, arguments), 1000),
            "reply": self.state.reply_id,
            "message_id": turn.message_id,
            "at": turn.at.isoformat(),
        }
        if len(calls) > MAX_WAITING:
            del calls[next(iter(calls))]
        if kind not in (None, TurnKind.COMMAND) and turn.text:
            yield turn
        if kind is TurnKind.EDIT and (slug := tools.memory_slug(text)):
            yield MemoryWrite(self.state.folder, slug)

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


def _numbered(events: Iterator[TranscriptEvent]) -> list[TranscriptEvent]:
    return [replace(event, part=part) if isinstance(event, Turn) else event for part, event in enumerate(events)]
