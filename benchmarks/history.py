"""Writes an invented Claude Code history, with the mix of rows and the line sizes of real ones."""

import json
import random
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from app.agents.claude.layout import slug

PROJECTS = 20
# Sessions differ in their ids and times, but their words come from this many.
DRAFTS = 200
ID_MARK, DAY_MARK = "ffffffff", "2000-01-01"

_WORDS = """the a to of and in is that it for this with we now on not all are be when so but each after before only
cart order price parcel locker route test build branch config handler request response cache queue worker schema field
index retry error message file folder change update check read write passes fails returns needs uses calls looks keeps
first last empty missing stale new old **done** `main` 42 1.5 -- | it's don't →""".split()  # noqa: SIM905
_NAMES = [
    "key",
    "src/orders/checkout_summary.py",
    "`recalculateParcelWeight()`",
    "https://example.com/docs/lockers#limits",
]
_COMMANDS = ["pytest tests/test_{}.py -q 2>&1 | tail -20", "git log --oneline -5 -- src/{}", "grep -rn {} src/orders/"]


class Mix(NamedTuple):
    """The mean shape of a session: its prompts, the tool calls to a prompt, and the size of a tool's output."""

    prompts: int
    steps_per_prompt: int
    output_characters: int


# Means for one session. The first is as in 174 transcripts chosen for their many prompts: 130 turns to the megabyte.
TALKATIVE = Mix(prompts=4, steps_per_prompt=4, output_characters=2200)
# As in all 1,196 that those were chosen from: 14 tool calls to a prompt, 3 KB to a line and 1 MB to a file.
TYPICAL = Mix(prompts=5, steps_per_prompt=14, output_characters=4500)


class _Draft:
    def __init__(self, seed: int, folder: str, mix: Mix) -> None:
        self._mix = mix
        self._random = random.Random(seed)
        self._folder = folder
        self._parent = None
        self._at = datetime.fromisoformat(f"{DAY_MARK}T08:00:00")

    def rows(self) -> Iterator[dict[str, Any]]:
        chance = self._random.random
        for _ in range(self._random.randint(1, 2 * self._mix.prompts - 1)):
            yield {"type": "file-history-snapshot", "messageId": self._id(), "snapshot": {"files": self._text(300)}}
            yield self._row("user", message={"role": "user", "content": self._text(234)})
            for _ in range(self._random.randint(0, 2 * self._mix.steps_per_prompt)):
                if chance() < 0.42:
                    yield self._reply({"type": "thinking", "thinking": self._text(800), "signature": "x" * 1400})
                if chance() < 0.4:
                    yield self._reply({"type": "text", "text": self._text(200)})
                yield from self._tool()
            yield self._reply({"type": "text", "text": self._text(1050)})
            yield self._row("system", subtype="stop_hook_summary", hookInfos=[{"command": self._text(100)}])
            yield {"type": "permission-mode", "permissionMode": "default", "sessionId": ID_MARK}
            if chance() < 0.7:
                yield self._row("attachment", attachment={"type": "hook_success", "stdout": self._text(2200)})

    def _tool(self) -> Iterator[dict[str, Any]]:
        path, word, call = f"{self._folder}/{_NAMES[1]}", self._random.choice(_WORDS), f"toolu_{self._id()}"
        tools = {
            "Bash": {"command": f"cd {self._folder} && {self._random.choice(_COMMANDS).format(word)}"},
            "Read": {"file_path": path},
            "Edit": {"file_path": path, "old_string": self._text(500), "new_string": self._text(700)},
            "Grep": {"pattern": self._text(400)},
        }
        [name] = self._random.choices(list(tools), [42, 18, 14, 26])
        yield self._reply({"type": "tool_use", "id": call, "name": name, "input": tools[name]})
        for _ in range(self._random.choice([0, 1, 1, 3])):
            yield self._row("progress", data={"type": "hook_progress", "command": self._text(450)}, toolUseID=call)
        output, failed = self._text(self._mix.output_characters), self._random.random() < 0.05
        result = {"type": "tool_result", "tool_use_id": call, "content": output, "is_error": failed}
        yield self._row("user", message={"role": "user", "content": [result]}, toolUseResult={"stdout": output})

    def _reply(self, block: dict[str, Any]) -> dict[str, Any]:
        counts = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
        usage = dict.fromkeys(counts, 1234) | {"cache_creation": dict.fromkeys(counts[:2], 0), "service_tier": "usual"}
        message = {"model": "large", "id": f"msg_{self._id()}", "type": "message", "role": "assistant"}
        message |= {"content": [block], "stop_reason": None, "stop_sequence": None, "usage": usage}
        return self._row("assistant", message=message, requestId=f"req_{self._id()}")

    def _row(self, kind: str, **fields: Any) -> dict[str, Any]:
        parent, self._parent, self._at = self._parent, self._id(), self._at + timedelta(seconds=5)
        place = {"cwd": self._folder, "sessionId": ID_MARK, "version": "2.1.100", "gitBranch": "main"}
        stamps = {"type": kind, "uuid": self._parent, "timestamp": f"{self._at.isoformat()}.000Z"}
        return {"parentUuid": parent, "isSidechain": False, "userType": "external"} | place | fields | stamps

    def _id(self) -> str:
        return ID_MARK + str(uuid.UUID(int=self._random.getrandbits(128)))[8:]

    def _text(self, mean: int) -> str:
        """Returns random words of about `mean` characters on average.

        Most texts are far shorter than the mean, and a few far longer.
        """
        count = 1 + int(self._random.lognormvariate(-0.72, 1.2) * mean / 5.8)
        words = self._random.choices(_WORDS + _NAMES, k=count)
        return "".join(
            word + (" " if place % 12 else "\n" if place % 24 else ". ") for place, word in enumerate(words, 1)
        )


def write_history(
    claude: Path, mix: Mix = TALKATIVE, *, megabytes: float = float("inf"), files: int = 10**9, rows: int | None = None
) -> None:
    """Writes sessions until it reaches the size or the number of files; `rows` cuts each short."""
    drafts, written, ids = {}, 0, random.Random(0)
    for number in range(files):
        folder = f"/invented/code/project-{number % PROJECTS}"
        if (seed := number % DRAFTS) not in drafts:
            lines = [
                json.dumps(row, separators=(",", ":"), ensure_ascii=False) for row in _Draft(seed, folder, mix).rows()
            ]
            drafts[seed] = "".join(f"{line}\n" for line in lines[:rows]).encode()
        day = (datetime.now(UTC) - timedelta(days=30 + number % 300)).date().isoformat()
        mark = f"{ids.getrandbits(32):08x}"
        file = claude / "projects" / slug(folder) / f"{mark}-{number}.jsonl"
        file.parent.mkdir(parents=True, exist_ok=True)
        written += file.write_bytes(
            drafts[seed].replace(ID_MARK.encode(), mark.encode()).replace(DAY_MARK.encode(), day.encode())
        )
        if written >= megabytes * 1e6:
            return
