import re
import shutil
import subprocess

import pytest

from tests.support.command import PROGRAM, Command


def test_with_the_models_cached_and_no_provider_nothing_leaves_the_machine(session, repo, home, monkeypatch, models):
    if not shutil.which("strace") or subprocess.run(["strace", "true"], capture_output=True).returncode:
        pytest.skip("needs strace")
    session().talk("Remember that the database is PostgreSQL.", "Noted.", "No, we always use MySQL here.")
    for name in ("ANTHROPIC_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, "not-a-key")
    # Native code too: every address that the app or a helper connects or sends to.
    tracing = ("-D", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmsg,sendmmsg,bind", "-o", home / "trace")
    dormouse = Command(repo)

    with Command(repo, "strace").resident(*tracing, PROGRAM, "serve") as app:
        for request in ("scan", "dream run deep", "recall database", "dream preview --topic database", "llm status"):
            dormouse.json(*request.split())

    [port] = re.findall(r":(\d+)/", app.sign_in)
    trace = (home / "trace").read_text()
    addressed = [line for line in trace.splitlines() if "sa_family=AF_INET" in line]
    assert any("bind(" in line for line in addressed)
    assert [line for line in addressed if "bind(" not in line and f"htons({port})" not in line] == []
