"""However a transcript's bytes arrive, and whatever they are."""

import json
import random
import shutil
from contextlib import closing
from copy import deepcopy

import pytest

from app.agents import tail
from app.domain.turns import TurnKind
from app.main import build_services
from app.services.capture import ingest
from app.system.paths import Paths
from tests.support.agents import WRITERS, ClaudeSession, a_days_work
from tests.support.store import said, stored_turns, texts

every_agent = pytest.mark.parametrize("writer", WRITERS)
ODD_VALUES = [
    *(None, True, -1, 10**30, 1.5, "", " ", "\x00", "\ud83d", "é" * 5000, "/" + "a" * 5000, "/\x00"),
    *("0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59Z", "2026-03-01", "{", '{"answers": {"q": 1}}'),
    *([], [None], [[]], [{}], ["\ud83d"], {}, {"\ud83d": "\ud83d"}, {"type": []}),
]


@pytest.fixture
def work(paths, repo, clock, writer):
    transcript = a_days_work(writer(paths, repo, clock))
    if writer is ClaudeSession:
        ready = transcript.assistant("Ready.")
        transcript.user("Remember that we use npm.")
        transcript.user("Remember that we use pnpm.", parentUuid=ready)
        transcript.queue("enqueue", "Never push on Fridays.")
        transcript.queue("remove")
    return transcript


def outcome(services):
    turns = [(turn.kind, turn.text, turn.context, turn.rewound) for turn in stored_turns(services, list(TurnKind))]
    with services.context.database.engine.connect() as connection:
        skipped = connection.exec_driver_sql("SELECT unreadable_lines, unknown_rows FROM cursor").all()
    return turns, texts(services), [session.summary for session in services.sessions.recent(None, 5)], skipped


@every_agent
def test_the_result_does_not_depend_on_appends_restarts_or_chunks(services, paths, work, home, monkeypatch):
    work.write(b"not json\n12345\n")
    work.user("The end.")
    whole = work.file.read_bytes().replace(json.dumps("価格")[1:-1].encode(), "価格".encode())
    work.file.write_bytes(whole)
    empty = shutil.copytree(paths.home, home / "empty")
    expected = outcome(services)
    assert (len(expected[0]) >= 14, expected[3]) == (True, [(1, 1)])
    for seed, chunk in enumerate([700, 4 << 20]):
        chance = random.Random(seed)
        for module in (tail, ingest):
            monkeypatch.setattr(module, "CHUNK_BYTES", chunk)
        ends = [*sorted(chance.sample(range(len(whole)), 11)), len(whole)]
        state = shutil.copytree(empty, home / f"pieces-{seed}")
        for run in (ends[:4], ends[4:8], ends[8:]):
            with closing(build_services(Paths(state, paths.claude))) as restarted:
                for end in run:
                    work.file.write_bytes(whole[:end])
                    result = outcome(restarted)
        assert result == expected


def places(value, trail=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield (*trail, key)
        yield from places(child, (*trail, key))


def damaged(rows, chance):
    rows = deepcopy(rows)
    for _ in range(3):
        holder = chance.choice(rows)
        *trail, last = chance.choice(list(places(holder)))
        for key in trail:
            holder = holder[key]
        holder[last] = deepcopy(chance.choice(ODD_VALUES))
    return rows


@every_agent
def test_no_value_in_any_field_stops_the_reading(services, paths, repo, clock, work, writer):
    services.context.settings.set("tool_capture.enabled", "true")
    for seed in range(60):
        transcript = a_days_work(writer(paths, repo, clock))
        rows = [json.loads(line) for line in transcript.file.read_bytes().splitlines()]
        transcript.file.write_text("".join(json.dumps(row) + "\n" for row in damaged(rows, random.Random(seed))))
    work.user("The end.")
    assert "The end." in said(services)
    assert services.recent_work.working_memory(services.projects.identify(str(repo))).brief


@pytest.mark.parametrize("text", ["<command-args>" * 200_000, "token:" * 4000], ids=["open tags", "chained labels"])
def test_texts_that_once_hung_or_overflowed_the_reader(services, session, text):
    session().talk(text, text, "after")
    assert said(services)[-1] == "after"


@every_agent
def test_a_file_as_windows_saves_it(services, work):
    work.user("half an emoji \ud83d")
    work.file.write_bytes(b"\xef\xbb\xbf" + work.file.read_bytes().replace(b"\n", b"\r\n\r\n").strip())
    turns, _, _, skipped = outcome(services)
    assert (turns[0][1], turns[-1][1], skipped) == ("Remember that 価格 is in yen.", "half an emoji ?", [(0, 0)])


@every_agent
def test_a_transcript_that_is_cut_short_or_deleted_loses_and_doubles_nothing(services, work):
    expected, whole = outcome(services), work.file.read_bytes()
    for content in (whole[: whole.index(b"\n", len(whole) // 2) + 1], b"", None, whole):
        work.file.unlink(missing_ok=True)
        if content is not None:
            work.file.write_bytes(content)
        assert outcome(services) == expected
