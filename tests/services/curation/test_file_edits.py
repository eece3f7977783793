import json
import os
import sqlite3
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import event

from app.agents.config_file import plan_edit
from app.agents.text_file import plan_text
from app.domain.errors import BadInput, NotFound, Refused
from app.engines.line_patch import make_patch, taken_back
from app.services.curation.instructions.editing import editing, preview

RULES = b"# Shop\n\n- Use tabs.\n- Write tests.\n- Keep commits small.\n"


def spaces(text):
    return text.replace("tabs", "spaces")


def write(services, *changes):
    with editing(services.context) as change:
        change.write(changes, preview(changes).token, None)
        return change.record("edit")


@pytest.fixture
def rules(repo):
    (repo / "CLAUDE.md").write_bytes(RULES)
    return repo / "CLAUDE.md"


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
        lambda text: text.replace(b"\n", b"\r"),
        lambda text: text.replace(b"\n", b"\r\n").rstrip(),
        lambda text: text.replace(b"\n", b"\r\n", 1),
    ],
)
def test_a_file_keeps_its_form_and_is_restored_byte_for_byte(services, rules, saved):
    rules.write_bytes(saved(RULES))
    rules.chmod(0o640)
    (link := rules.with_name("AGENTS.md")).symlink_to(rules.name)

    write(services, plan_text(link, lambda text: spaces(text) + "- Sign off.\n"))
    assert rules.read_bytes() == saved(RULES.replace(b"tabs", b"spaces") + b"- Sign off.\n")

    assert services.undo.decision().changes == [f"{rules} is restored."]
    assert (rules.read_bytes(), stat.S_IMODE(rules.stat().st_mode), link.is_symlink()) == (saved(RULES), 0o640, True)


def test_a_new_file_has_the_usual_mode_and_undo_removes_its_folders(services, repo, rules):
    new = repo / ".claude" / "rules" / "style.md"
    write(services, plan_text(new, lambda _: "- Use spaces.\n"))
    assert new.stat().st_mode == rules.stat().st_mode

    services.undo.decision()
    assert sorted(os.listdir(repo)) == [".git", "CLAUDE.md"]  # noqa: PTH208


def test_a_file_that_changed_after_the_preview_is_left_alone(services, rules):
    token = preview([plan_text(rules, spaces)]).token
    rules.write_bytes(RULES + b"- Sign off.\n")

    with pytest.raises(Refused, match="has changed"), editing(services.context) as change:
        change.write([plan_text(rules, spaces)], token, None)
    assert rules.read_bytes() == RULES + b"- Sign off.\n"


@pytest.mark.parametrize("edit", [spaces, lambda text: text.replace("- Write tests.\n", "")])
def test_undo_keeps_later_edits_elsewhere(services, rules, edit):
    write(services, plan_text(rules, edit))
    rules.write_bytes(b"Read this first.\n\n" + rules.read_bytes() + b"- Sign off.\n")

    services.undo.decision()
    assert rules.read_bytes() == b"Read this first.\n\n" + RULES + b"- Sign off.\n"


def test_undo_refuses_when_its_line_has_changed_and_can_be_tried_again(services, rules):
    write(services, plan_text(rules, spaces))
    ours = rules.read_bytes()
    rules.write_bytes(theirs := ours.replace(b"spaces", b"four spaces"))

    with pytest.raises(Refused, match="edited since"):
        services.undo.decision()
    assert rules.read_bytes() == theirs

    rules.write_bytes(ours)
    services.undo.decision()
    assert rules.read_bytes() == RULES


def test_a_read_only_or_foreign_file_is_refused(rules):
    rules.chmod(0o444)
    with pytest.raises(Refused, match="read-only"):
        preview([plan_text(rules, spaces)])
    rules.chmod(0o644)
    for encoding in ("latin-1", "utf-16", "utf-16-le"):
        rules.write_bytes("- Use tabs, café.\n".encode(encoding))
        with pytest.raises(BadInput, match="not UTF-8"):
            plan_text(rules, spaces)


def test_a_failed_commit_takes_the_files_back(services, repo, rules):
    def fail(_):
        raise sqlite3.ProgrammingError

    changes = plan_text(rules, spaces), plan_text(repo / "docs" / "new.md", lambda _: "New.\n")
    event.listen(services.context.database.engine, "commit", fail, once=True)
    with pytest.raises(sqlite3.ProgrammingError):
        write(services, *changes)
    assert (rules.read_bytes(), (repo / "docs").exists()) == (RULES, False)


def test_a_failed_write_changes_no_other_file_and_records_nothing(services, repo, rules):
    changes = plan_text(rules, spaces), plan_text(repo / "new.md", lambda _: "New.\n")
    (repo / "new.md").write_text("Theirs.\n")
    with pytest.raises(Refused):
        write(services, *changes)
    assert rules.read_bytes() == RULES
    with pytest.raises(NotFound):
        services.undo.decision()


def test_no_key_of_a_settings_file_is_stored(services, paths, repo):
    before = json.dumps({"env": {"DOOR": "open-sesame-now"}}).encode()
    (settings := repo / "settings.json").write_bytes(before)
    write(services, plan_edit(settings, lambda document: document.update(permissions={"deny": ["Bash(npm:*)"]})))
    assert not any(b"sesame" in file.read_bytes() for file in paths.database.parent.glob("*.db*"))

    services.undo.decision()
    assert settings.read_bytes() == before


TEXTS = st.lists(st.sampled_from([b"a", b"long word", b"\n", b"\r\n", b"\n\n"])).map(b"".join)


@given(TEXTS, TEXTS, st.booleans())
def test_any_change_is_taken_back_exactly(before, after, keys):
    assert taken_back(make_patch(before, after, may_hold_keys=keys), after) == before
