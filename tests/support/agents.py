"""Writers of each agent's transcripts that take the same calls, so that one test can be told to them all."""

import json
import time
import uuid

from tests.support.transcript import Transcript


def time_ordered_id():
    stamp = f"{time.time_ns() // 1000:014x}"
    return f"{stamp[:8]}-{stamp[8:12]}-7{stamp[12:]}0-{str(uuid.uuid4())[19:]}"


class ClaudeSession(Transcript):
    def __init__(self, paths, folder, clock):
        super().__init__(paths.claude, folder, clock)

    def run(self, command, output="", code=0):
        self.tool("Bash", {"command": command}, f"Exit code {code}\n{output}" if code else output, failed=bool(code))

    def edit(self, path):
        self.tool("Edit", {"file_path": path}, "Edited.")

    def ask(self, question):
        return self.call("AskUserQuestion", {"questions": [{"question": question}]}), question

    def choose(self, asked, answer):
        self.result(asked[0], "Answered.", toolUseResult={"answers": {asked[1]: answer}})

    def interrupt(self):
        self.user("[Request interrupted by user]")


class CodexSession(Transcript):
    """As clients up to about 0.145 write."""

    def __init__(self, paths, folder, clock, session_id=None, suffix="", **meta):
        self.id, self._clock, self.ordinal = session_id or time_ordered_id(), clock, 0
        day = paths.agent_folder("CODEX_HOME", ".codex") / "sessions" / "2026" / "03" / "01"
        day.mkdir(parents=True, exist_ok=True)
        self.file = day / f"rollout-2026-03-01T09-00-00-{self.id}{suffix}.jsonl"
        self.row(
            "session_meta", **{"id": self.id, "cwd": str(folder), "source": "cli", "git": {"branch": "main"}} | meta
        )

    def row(self, kind, **payload):
        self.append({"timestamp": self._clock().isoformat(), "type": kind, "payload": payload})

    def event(self, kind, **payload):
        self.row("event_msg", type=kind, **payload)

    def user(self, text, **started):
        self.event("task_started", turn_id=time_ordered_id(), **started)
        self.steer(text)

    def steer(self, text):
        self.row("response_item", type="message", role="user", content=[{"type": "input_text", "text": text}])
        self._message("user_message", "UserMessage", text)

    def assistant(self, text):
        self._message("agent_message", "AgentMessage", text, phase="final_answer")
        self.row("response_item", type="message", role="assistant", content=[{"type": "output_text", "text": text}])
        self.event("task_complete", last_agent_message=text)

    def call(self, name, arguments):
        call = f"call_{uuid.uuid4().hex}"
        self.row("response_item", type="function_call", name=name, arguments=json.dumps(arguments), call_id=call)
        return call

    def result(self, call, output):
        self.row("response_item", type="function_call_output", call_id=call, output=output)

    def run(self, command, output="", code=0):
        call = self.call("exec_command", {"cmd": command})
        self.command_ended(call, command, output, code)
        self.result(call, f"Wall time: 0.1 seconds\nProcess exited with code {code}\nOutput:\n{output}")

    def command_ended(self, call, command, output, code, **fields):
        ran = {"command": ["/bin/sh", "-lc", command], "aggregated_output": output, "exit_code": code}
        self._ended("exec_command_end", "CommandExecution", call, **ran, **fields)

    def edit(self, path):
        call, patch = f"call_{uuid.uuid4().hex}", f"*** Begin Patch\n*** Update File: {path}\n-a\n+b\n*** End Patch"
        self.row("response_item", type="custom_tool_call", name="apply_patch", input=patch, call_id=call)
        self._ended("patch_apply_end", "FileChange", call, changes={path: {"type": "update"}})
        self.row("response_item", type="custom_tool_call_output", call_id=call, output="Success.")

    def ask(self, question):
        return self.call("request_user_input", {"questions": [{"id": "q", "question": question}]})

    def choose(self, asked, answer):
        self.result(asked, json.dumps({"answers": {"q": {"answers": [answer]}}}))

    def interrupt(self):
        self.event("turn_aborted", reason="interrupted")

    def api_error(self, text):
        self.event("task_complete", error={"message": json.dumps({"error": {"message": text}})})

    def _message(self, event, _item, text, **fields):
        self.event(event, message=text, **fields)

    def _ended(self, event, _item, call, **fields):
        self.event(event, call_id=call, **fields)


class NewCodexSession(CodexSession):
    """As 0.177 writes: numbered rows, and completed items in place of most events."""

    def append(self, row):
        super().append(row | {"ordinal": self.ordinal})
        self.ordinal += 1

    def _message(self, _event, item, text, **fields):
        self._ended("", item, str(uuid.uuid4()), content=[{"type": "text", "text": text}], **fields)

    def _ended(self, _event, item, call, **fields):
        self.event("item_completed", item={"type": item, "id": call, **fields})


class CopilotSession(Transcript):
    def __init__(self, paths, folder, clock):
        self.id, self._clock = str(uuid.uuid4()), clock
        self.file = paths.agent_folder("COPILOT_HOME", ".copilot") / "session-state" / self.id / "events.jsonl"
        self.file.parent.mkdir(parents=True)
        self.context = {"cwd": str(folder), "branch": "main"}
        self.row("session.start", sessionId=self.id, startTime=clock().isoformat(), context=self.context)

    def row(self, kind, beside=None, /, **data):
        stamps = {"id": str(uuid.uuid4()), "timestamp": self._clock().isoformat()}
        self.append({"type": kind, "data": data} | stamps | (beside or {}))

    def user(self, text, **data):
        self.row("user.message", content=text, transformedContent=f"<current_datetime/>\n{text}", **data)

    def assistant(self, text):
        self.row("assistant.message", content=text, toolRequests=[])
        self.row("assistant.turn_end")

    def call(self, name, arguments):
        call = f"call_{uuid.uuid4().hex}"
        self.row("assistant.message", content="", toolRequests=[{"toolCallId": call, "name": name}])
        self.row("tool.execution_start", toolCallId=call, toolName=name, arguments=arguments)
        return call

    def result(self, call, output):
        self.row("tool.execution_complete", toolCallId=call, success=True, result={"content": output})

    def run(self, command, output="", code=0):
        self.result(self.call("bash", {"command": command}), f"{output}\n<shellId: 0 completed with exit code {code}>")

    def edit(self, path):
        self.result(self.call("edit", {"path": path}), "Edited.")

    def ask(self, question):
        return self.call("ask_user", {"message": question})

    def choose(self, asked, answer):
        self.result(asked, f"User responded: {answer}")

    def interrupt(self):
        self.row("abort", reason="user_abort")

    def api_error(self, text):
        self.row("session.error", message=text)


WRITERS = (ClaudeSession, CodexSession, NewCodexSession, CopilotSession)


def a_days_work(transcript):
    """One turn of every kind that all agents have."""
    transcript.user("Remember that 価格 is in yen.")
    transcript.run("python x.py", "python: command not found", code=127)
    transcript.run("python3 x.py", "ok")
    transcript.edit("/code/cart.py")
    transcript.run("git commit -am Yen", "[main 1a2b3c4] Count in yen")
    transcript.choose(transcript.ask("Which database?"), "Postgres")
    transcript.assistant("Prices are in yen now.")
    transcript.user("Now the tax.")
    transcript.interrupt()
    transcript.user("From now on squash merges.")
    transcript.api_error("You are out of credit")
    return transcript
