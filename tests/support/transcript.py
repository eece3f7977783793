import json
import os
import re
import uuid

REFUSED = "The user doesn't want to proceed with this tool use. The tool use was rejected."


def project_folder(claude, folder):
    return claude / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(folder))


class Transcript:
    """Appends rows in the shapes that Claude Code writes."""

    def __init__(self, claude, folder, clock, **fields):
        self.id = str(uuid.uuid4())
        self.file = project_folder(claude, folder) / f"{self.id}.jsonl"
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.fields = {"cwd": str(folder), "sessionId": self.id, "gitBranch": "main", "entrypoint": "cli", **fields}
        self.parent = None
        self._clock = clock

    def user(self, content, **fields):
        return self.row("user", message={"role": "user", "content": content}, **fields)

    def assistant(self, text, reply_id=None):
        return self._block({"type": "text", "text": text}, reply_id)

    def tool(self, name, arguments, output, *, failed=False, beside=(), **fields):
        return self.result(self.call(name, arguments), output, failed=failed, beside=beside, **fields)

    def call(self, name, arguments):
        call = f"toolu_{uuid.uuid4().hex}"
        self._block({"type": "tool_use", "id": call, "name": name, "input": arguments})
        return call

    def result(self, call, output, *, failed=False, beside=(), **fields):
        result = {"type": "tool_result", "tool_use_id": call, "content": output, "is_error": failed}
        return self.user([result, *beside], **fields)

    def talk(self, *turns):
        """Prompts and replies, in turn."""
        for place, text in enumerate(turns):
            (self.user, self.assistant)[place % 2](text)
        return self

    def fail(self, command, times=1, output="Exit code 1\nECONNREFUSED"):
        for _ in range(times):
            self.tool("Bash", {"command": command}, output, failed=True)
        return self

    def api_error(self, text):
        message = {"model": "<synthetic>", "content": [{"type": "text", "text": text}]}
        return self.row("assistant", message=message, isApiErrorMessage=True)

    def answer(self, answers):
        return self.tool("AskUserQuestion", {}, "Answered.", toolUseResult={"questions": [], "answers": answers})

    def queue(self, operation, content=None):
        row = {"type": "queue-operation", "operation": operation, "timestamp": self._clock().isoformat()}
        self.append(row | ({"content": content} if content else {}))

    def row(self, kind, **fields):
        row_id = str(uuid.uuid4())
        stamps = {"type": kind, "uuid": row_id, "parentUuid": self.parent, "timestamp": self._clock().isoformat()}
        self.append(stamps | self.fields | fields)
        self.parent = row_id
        return row_id

    def append(self, row):
        self.write(json.dumps(row).encode() + b"\n")

    def write(self, content):
        with self.file.open("ab") as file:
            file.write(content)
        os.utime(self.file, (self._clock().timestamp(),) * 2)

    def _block(self, block, reply_id=None):
        return self.row("assistant", message={"id": reply_id or f"msg_{uuid.uuid4().hex}", "content": [block]})
