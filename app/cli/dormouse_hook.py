"""The Claude Code hook: python -I -S dormouse_hook.py STATE_FOLDER.

It runs before every prompt, so it imports next to nothing and passes its input on unparsed.
Whatever goes wrong, it prints nothing and exits 0.
"""

import _socket
import sys
import time

PATIENCE_SECONDS = 1.5
# The app records an answer as given only if it has this long left to arrive.
WAY_BACK_SECONDS = 0.25
MAX_BYTES = 1 << 20
ANSWER_MARK = b"\r\nx-dormouse-answer: 1\r\n"
ANSWER_START = b'{"hookSpecificOutput":{"hookEventName":"'


def is_disabled() -> bool:
    # The os module takes longer to import than the rest takes to run, and its counterpart in C has the environment too.
    system = sys.modules["nt" if sys.platform == "win32" else "posix"]
    return system.environ.get("DORMOUSE_DISABLE" if sys.platform == "win32" else b"DORMOUSE_DISABLE") in ("1", b"1")


def keep_out_of_capture(home: str, event: bytes) -> None:
    """Leaves a marker that keeps the event's session out of capture, whether or not the app is running."""
    import json
    from pathlib import Path

    session_id = json.loads(event)["session_id"]
    if session_id.replace("-", "").isalnum():
        for folder in (Path(home), Path(home, "excluded")):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        Path(home, "excluded", session_id).touch(mode=0o600)


def app_is_running(home: str) -> bool:
    """Says whether an app holds the lock, which only a live one does. On Windows it always says yes.

    After a crash the port may be anyone's, and must not be sent the prompt.
    """
    if sys.platform == "win32":
        return True
    import fcntl

    with open(f"{home}/owner.lock", "rb") as lock:  # noqa: PTH123
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def ask(home: str, event: bytes) -> bytes:
    """Sends the event to the app, and returns its answer, or nothing if that is cut short or not the app's."""
    with open(f"{home}/server.port", "rb") as port_file, open(f"{home}/server.token", "rb") as token_file:  # noqa: PTH123
        port, token = int(port_file.read()), token_file.read().strip()
    deadline = time.monotonic() + PATIENCE_SECONDS
    head = b"POST /api/hook?deadline=%.3f HTTP/1.0\r\n" % (time.time() + PATIENCE_SECONDS - WAY_BACK_SECONDS)
    head += b"Host: 127.0.0.1:%d\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n" % (port, token, len(event))
    connection = _socket.socket()
    connection.settimeout(PATIENCE_SECONDS)
    connection.connect(("127.0.0.1", port))
    connection.sendall(head + event)
    reply = b""
    while len(reply) < MAX_BYTES and (piece := connection.recv(1 << 16)):
        reply += piece
        connection.settimeout(max(deadline - time.monotonic(), 0))
    headers, _, body = reply.partition(b"\r\n\r\n")
    whole = b"\r\ncontent-length: %d\r\n" % len(body) in headers + b"\r\n"
    return body if whole and ANSWER_MARK in headers + b"\r\n" and body.startswith(ANSWER_START) else b""


def main() -> None:
    home, event = sys.argv[1], sys.stdin.buffer.read()
    if is_disabled():
        keep_out_of_capture(home, event)
    elif app_is_running(home):
        sys.stdout.buffer.write(ask(home, event))
        sys.stdout.flush()


if __name__ == "__main__":
    try:  # noqa: SIM105 - contextlib is slow to import
        main()
    except BaseException:  # noqa: BLE001 - any failure must look as if we were not installed
        pass
