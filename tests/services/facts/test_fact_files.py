from datetime import UTC, datetime

import pytest

from app.domain.errors import BadInput
from app.domain.findings import Finding, FindingKind, Resolution
from app.services.dreams.review import Ruling
from app.store import findings
from tests.support.store import dream, facts, import_facts, texts

LINES = '{"text": "Prices are in €."}\n{"text": "Tests run with pytest.", "external_id": 7, "strength": 0.25}\n'


@pytest.mark.parametrize(
    "content",
    [
        LINES.encode(),
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        LINES.replace("\n", "\r\n\r\n").encode(),
        LINES.strip().encode(),
    ],
)
def test_a_file_however_it_was_saved(services, project, content):
    services.fact_entry.import_file(project, content)
    assert sorted((fact.text, fact.external_id, fact.strength, fact.status) for fact in facts(services)) == [
        ("Prices are in €.", None, 1, "active"),
        ("Tests run with pytest.", "7", 0.25, "active"),
    ]


@pytest.mark.parametrize(
    "written",
    ["2025-03-14", "2025-03-14T01:00:00+01:00", "2025/03/14", "14 March 2025", "14.03.2025", "3/14/2025", 1741910400],
)
def test_dates_as_people_write_them_and_strength_is_todays(services, project, written):
    import_facts(services, project, {"text": "Prices are in cents.", "created_at": written, "strength": 0.6})
    [fact] = facts(services)
    assert (fact.created_at, fact.strength) == (datetime(2025, 3, 14, tzinfo=UTC), 0.6)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "a", "created_at": "01/02/2025"}', "Line 2: created_at: .*more than one day"),
        (b'{"text": "a", "strength": 2}', "Line 2: strength"),
        (b'{"text": " "}', "Line 2: text"),
        (b'{"txet": "a"}', "Line 2: text"),
        (b'["a"]', "Line 2: it is not a JSON object"),
        (b'{"text": ', "Line 2: it is not valid JSON"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
    ],
)
def test_a_bad_line_is_named_and_nothing_is_imported(services, project, line, cause):
    with pytest.raises(BadInput, match=cause):
        services.fact_entry.import_file(project, b'{"text": "Good."}\n' + line)
    assert texts(services) == []


def test_only_identical_texts_merge(services, project):
    lines = ["Use port 80.", "Use port 80.", "use port 80", "Use port 81."]
    assert import_facts(services, project, *lines).imported == 3
    before = facts(services)
    assert import_facts(services, project, *lines).imported == 0
    assert facts(services) == before


def test_export_then_import_loses_nothing(services, project, dormouse, session, home, clock, monkeypatch):
    other = home / "code" / "blog"
    other.mkdir()
    clock.advance(days=-30)
    session().user("Remember that 価格 is in yen.")
    services.capture.catch_up()
    add, review = services.fact_entry.add, services.review
    review.reject(add(None, "Use tabs."))
    old, new = (add(services.projects.identify(str(other)), f"Use port {port}.") for port in (80, 81))
    with services.context.database.write() as db:
        findings.save(db, project, [Finding(FindingKind.CONTRADICTION, (old, new), 1, ("", ""))], (), clock())
    review.resolve(1, Resolution.KEEP_NEWER)
    review.edit(new, "Use port 8080.")
    review.rule_on([new], Ruling.PIN)
    services.fact_entry.vote(old, up=False)
    before = dormouse.json("facts", "export", home / "facts.jsonl")

    monkeypatch.setenv("DORMOUSE_HOME", str(home / "other"))
    dormouse.json("facts", "add", "This takes the first id.")
    assert dormouse.json("facts", "import", home / "facts.jsonl") == {"imported": 4, "merged": 0}
    moved_up = [f | {"id": f["id"] + 1, "superseded_by": f["superseded_by"] and new + 1} for f in before]
    [decided] = moved_up[old - 1]["settled"]
    decided["fact_ids"] = [old + 1, new + 1]
    after = dormouse.json("facts", "export")[1:]
    assert after == [fact | {"strength": pytest.approx(fact["strength"], abs=0.002)} for fact in moved_up]
    assert dormouse.json("facts", "import", home / "facts.jsonl", "--project", other) == {"imported": 1, "merged": 3}


def test_a_decided_pair_is_not_raised_again_after_export_and_import(services, project, repo, dormouse, home, models):
    import_facts(services, project, "The database is PostgreSQL.", "The database is MySQL.")
    services.review.resolve(dream(services, project).findings[0].id, Resolution.DISMISS)
    dormouse.json("facts", "export", home / "all.jsonl")
    (home / "copy").mkdir()
    copy = services.projects.identify(str(home / "copy"))

    assert services.fact_entry.import_file(copy, (home / "all.jsonl").read_bytes()).imported == 2

    assert dream(services, copy).findings == []
