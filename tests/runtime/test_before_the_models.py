"""What a first run shows while its models are still on their way."""

import threading
from contextlib import closing

import pytest

from tests.support.command import eventually
from tests.support.hub import Hub


@pytest.fixture
def _downloads_hang(models, home, monkeypatch):
    over = threading.Event()
    with closing(Hub(models, home / "models", monkeypatch)) as hub:
        hub.sends = lambda content: over.wait() and b""
        yield
        over.set()


@pytest.mark.usefixtures("_downloads_hang")
def test_search_and_dead_lines_do_not_wait_for_the_download(dormouse, session, repo):
    (repo / "scripts").mkdir()
    (repo / "scripts" / "backup.sh").touch()
    (repo / "CLAUDE.md").write_text("- Load sample products with `scripts/seed-db.sh`.\n- Prices are kept in cents.\n")
    session().talk("Why do uploads crash?", "Each photo is opened and never closed.", "We never mock the database.")
    session().talk("Почему загрузка падает?", "Файлы не закрываются.")

    with dormouse.resident("serve"):
        [finding] = eventually(lambda: dormouse.json("findings", "list"))
        found, again = (dormouse.json("search", "which photo prices") for _ in range(2))

    assert (finding["kind"], finding["line"]) == ("stale", 1)
    assert "never closed" in found["passages"][0]["text"]
    assert [fact["text"] for fact in found["facts"]] == ["Prices are kept in cents."]
    assert all("until its model arrives" in one["warning"] for one in (found, again))


@pytest.mark.parametrize("command", [("search", "photos"), ("findings", "list"), ("working-memory",)])
def test_an_answer_says_that_the_history_is_unread_until_it_is_read(dormouse, session, models, command):
    session().talk("Why do uploads crash?", "Each photo is opened and never closed.")
    assert "has not been read" in dormouse.run(*command).stderr
    dormouse.json("scan")
    assert "has not been read" not in dormouse.run(*command).stderr


@pytest.mark.usefixtures("_downloads_hang")
def test_the_demo_serves_its_history_and_keeps_commands_away_from_real_agents(dormouse, paths, monkeypatch):
    with dormouse.resident("demo") as demo:
        assert "history is in" in demo.stdout.readline()
        monkeypatch.setenv("DORMOUSE_HOME", demo.stdout.readline().partition("=")[2].partition(";")[0].strip(" '"))
        assert eventually(lambda: dormouse.json("search", "DKIM", "--all-projects")["passages"])
        assert dormouse.json("setup", "claude-code", "--yes")["applied"]
    assert not paths.claude.exists()
