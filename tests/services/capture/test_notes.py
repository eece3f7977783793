import pytest

from app.agents.markdown_notes import parse_notes
from app.domain.facts import Status
from app.engines.passages import passages
from app.store.sql import run
from tests.support.store import facts, texts
from tests.support.transcript import project_folder

INSTRUCTIONS = """# CLAUDE.md

This file provides guidance to Claude Code.

## Git
- **Squash** commits before
  merging a branch.

Do not:
- push to `main`
- commit secrets

## Never
- edit generated files

## Testing
- Avoid:
  - mocking the database
  - sleeping in tests
- [Test notes](testing.md) — more about tests

Run the tests with:

```sh
make test
```

<!-- a comment about nothing -->
@docs/more.md
"""


def read(services, *statuses):
    services.capture.catch_up()
    return texts(services, *statuses)


def test_a_bullet_keeps_its_heading_its_wrapped_lines_and_its_lead_in():
    assert [(note.heading, note.text, note.line) for note in parse_notes(INSTRUCTIONS, topic_file=False)] == [
        ("Git", "**Squash** commits before merging a branch.", 6),
        ("Git", "Do not: push to `main`", 10),
        ("Git", "Do not: commit secrets", 11),
        ("", "Never: edit generated files", 14),
        ("Testing", "Avoid: mocking the database\nAvoid: sleeping in tests", 17),
        ("Testing", "Run the tests with: `make test`", 22),
    ]


def test_no_break_spaces_are_spaces():
    typed = INSTRUCTIONS.replace(" ", "\N{NO-BREAK SPACE}")
    assert parse_notes(typed, topic_file=False) == parse_notes(INSTRUCTIONS, topic_file=False)


@pytest.mark.parametrize(
    "front",
    [
        "name: Carts\ndescription: Carts last a week\ntype: project",
        "name: Carts\ndescription: Carts last a week\nmetadata:\n  type: project\n  modified: 2026-01-02T00:00:00Z",
        "name: Carts\ndescription: Carts last a week\nnote: not: valid: yaml",
    ],
)
def test_a_file_with_front_matter_is_one_note_compared_by_its_sentences(front):
    body = "Delete old carts at night. Never delete a paid one.\n\n**Why:** They were once kept for ever.\n"
    [note] = parse_notes(f"---\n{front}\n---\n\n{body}", topic_file=True)
    assert passages(note.text, note.heading) == [
        "Carts: Carts last a week",
        "Carts: Delete old carts at night.",
        "Carts: Never delete a paid one.",
    ]


def test_facts_follow_edits_and_deletions(services, project, repo, clock):
    file = repo / "CLAUDE.md"
    file.write_text("- Prices are in cents.\n- Tests run with jest.\n")
    assert read(services, Status.ACTIVE) == ["Prices are in cents.", "Tests run with jest."]
    ids = {fact.text: fact.id for fact in facts(services)}

    file.write_text("- Tests run with vitest.\n\n- Prices are in cents.\n")
    assert read(services, Status.ACTIVE) == ["Prices are in cents.", "Tests run with vitest."]
    clock.advance(days=400)
    kept = services.fact_list.one(ids["Prices are in cents."])
    assert (kept.strength, kept.evidence[0].line) == (1, 3)

    file.unlink()
    assert read(services, Status.ACTIVE) == []
    file.write_text("- Tests run with jest.\n")
    services.capture.catch_up()
    assert [fact.id for fact in facts(services, Status.ACTIVE)] == [ids["Tests run with jest."]]


def test_a_line_that_returns_is_active_again_however_its_history_is_worded(services, project, repo):
    file = repo / "CLAUDE.md"
    file.write_text("- Prices are in cents.\n")
    assert read(services, Status.ACTIVE) == ["Prices are in cents."]
    file.unlink()
    assert read(services, Status.ACTIVE) == []
    with services.context.database.write() as db:
        run(db, "UPDATE change SET reason = 'aus der Datei entfernt'")
    file.write_text("- Prices are in cents.\n")
    assert read(services, Status.ACTIVE) == ["Prices are in cents."]


def test_a_rejected_note_stays_rejected_when_its_file_changes(services, project, repo):
    file = repo / "AGENTS.md"
    file.write_text("- Prices are in cents.\n")
    services.capture.catch_up()
    services.review.reject(facts(services)[0].id)
    file.write_text("- Prices are in cents.\n- Tests run with jest.\n")
    assert read(services, Status.ACTIVE) == ["Tests run with jest."]


def test_a_note_under_a_new_heading_keeps_what_was_decided_about_it(services, project, repo):
    file = repo / "CLAUDE.md"
    file.write_text("## Shop\n#### Money\n- Prices are in cents.\n- Tests run with jest.\n")
    services.capture.catch_up()
    ids = {fact.text: fact.id for fact in facts(services)}
    services.review.reject(ids["Tests run with jest."])

    file.write_text("## Shop\n### v2\n#### Money\n- Prices are in cents.\n## Testing\n- Tests run with jest.\n")
    assert read(services, Status.ACTIVE) == ["Prices are in cents."]
    assert {fact.id: fact.heading for fact in facts(services)} == {
        ids["Prices are in cents."]: "v2 / Money",
        ids["Tests run with jest."]: "Testing",
    }


@pytest.mark.parametrize(
    ("files", "headings"),
    [
        (["CLAUDE.md"], ["Orders", "Refunds"]),
        (["CLAUDE.md", "AGENTS.md"], ["Money", "Orders", "Refunds"]),
    ],
)
def test_the_same_words_under_several_headings_are_a_fact_each(services, project, repo, files, headings):
    for name in files:
        (repo / name).write_text("## Money\n- Prices are in cents.\n")
    services.capture.catch_up()
    (repo / "CLAUDE.md").write_text("## Orders\n- Prices are in cents.\n## Refunds\n- Prices are in cents.\n")
    assert read(services) == read(services, Status.ACTIVE)
    assert sorted(fact.heading for fact in facts(services)) == headings


def test_a_linked_file_is_read_once_and_nothing_is_written(services, project, repo, paths):
    (repo / "AGENTS.md").write_text("- Prices are in cents.\n")
    (repo / "CLAUDE.md").symlink_to("AGENTS.md")
    memory = project_folder(paths.claude, repo) / "memory"
    memory.mkdir(parents=True)
    (memory / "carts.md").write_text("---\nname: Carts\n---\nCarts last a week.\n")
    (paths.claude / "CLAUDE.md").write_text("- Answer in British English.\n")

    def snapshot():
        return {path: path.stat().st_mtime_ns for root in (repo, paths.claude) for path in root.rglob("*")}

    before = snapshot()
    services.capture.catch_up()
    assert sorted((fact.text, fact.scope, len(fact.evidence)) for fact in facts(services)) == [
        ("Answer in British English.", "user", 1),
        ("Carts last a week.", "project", 1),
        ("Prices are in cents.", "project", 1),
    ]
    assert snapshot() == before


def test_a_file_as_windows_saves_it(services, project, repo):
    (repo / "CLAUDE.md").write_text(INSTRUCTIONS, encoding="utf-8-sig", newline="\r\n")
    assert read(services) == sorted(note.text for note in parse_notes(INSTRUCTIONS, topic_file=False))


@pytest.mark.parametrize(
    ("content", "cause"),
    [("- Café is spelled so.".encode("utf-16"), "not UTF-8"), (b"x" * 2**21, "larger than")],
    ids=["encoding", "size"],
)
def test_an_unreadable_file_is_named_and_its_facts_are_kept(services, project, repo, content, cause):
    (repo / "CLAUDE.md").write_text("- Prices are in cents.\n")
    services.capture.catch_up()
    (repo / "CLAUDE.md").write_bytes(content)
    assert read(services, Status.ACTIVE) == ["Prices are in cents."]
    [message] = services.overview.status().skipped_files
    assert "CLAUDE.md" in message
    assert cause in message
