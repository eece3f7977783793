"""What happens to the text of a memory folder, with no model involved."""

import codecs
from collections import Counter
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.agents.claude.loaded import unloaded_lines
from app.agents.memory import entries, index, links, own_lines
from app.agents.memory import folder as memory_folder
from app.agents.memory.rewrite import rewritten
from app.domain.actions import Action, ActionKind, Entry
from tests.support.memory import note

NOW = datetime(2026, 1, 2, tzinfo=UTC)
INSIGHTS = Action(ActionKind.INSIGHTS, "", text="First.\nSecond.\nThird.")


def tidied(texts, *actions):
    linking = [Action(ActionKind.LINK, "", entries=(Entry(name),)) for name in links.orphans(texts)]
    after, refused = rewritten(
        texts, dict(enumerate([*actions, *linking, Action(ActionKind.FIT_INDEX, ""), INSIGHTS])), NOW
    )
    assert not refused
    return after


def bullets(count, width=0):
    return "".join(f"- Rule number {number} holds{' always' * width}.\n" for number in range(count))


def said(texts):
    return Counter((memory.note.heading, memory.note.text) for memory in entries.memories(texts))


@pytest.mark.parametrize(
    "text",
    [
        bullets(450),
        bullets(60, width=90),
        "# Notes\n\n" + "".join(f"## Part {part}\n### Detail\n{bullets(12)}\n" for part in range(60)),
        "---\nkept: yes\n---\n# Notes\n## Rules\nNever do any of these:\n" + bullets(300),
        "| file | what |\n|---|---|\n" + "| a | b |\n" * 300,
        "## Code\n```\n" + "# not a heading\n" * 300 + "```\n",
        "- " + "word " * 6000 + "\n",
    ],
    ids=["flat", "wide", "sections", "lead-in", "table", "code", "one line"],
)
def test_an_index_is_made_to_fit_and_says_what_it_said(text):
    after = tidied({"MEMORY.md": text})

    assert (len(after["MEMORY.md"].splitlines()) <= 200, len(after["MEMORY.md"]) <= 25_000) == (True, True)
    assert said(after) == said({"MEMORY.md": text})
    assert not Counter(filter(None, text.splitlines())) - Counter("".join(after.values()).splitlines())
    assert (links.orphans(after), links.dangling(after), tidied(after)) == ([], [], after)


def test_topic_files_stay_within_reach_when_their_lines_move():
    names = [f"note_{number}.md" for number in range(230)]
    texts = {name: note(name, "A thing to keep in mind", "Its body.") for name in names}

    after = tidied(texts | {"MEMORY.md": "".join(f"- [{name}]({name}) — a hook\n" for name in names)})

    assert (unloaded_lines(after["MEMORY.md"]), links.orphans(after)) == (0, [])


@pytest.mark.parametrize(("lines", "shown"), [(100, 3), (192, 2), (199, 0)])
def test_insights_give_way_before_any_entry_moves(lines, shown):
    after = tidied({"MEMORY.md": bullets(lines)})

    assert (list(after), len(index.insights_in(after))) == (["MEMORY.md"], shown)
    assert len(after["MEMORY.md"].splitlines()) <= 200
    assert own_lines.removed(after["MEMORY.md"]) == bullets(lines)


def test_a_line_that_someone_edits_among_the_insights_is_theirs():
    first = tidied({"MEMORY.md": "## Key insights\n- My own insight stays.\n"})["MEMORY.md"]

    second = tidied({"MEMORY.md": first.replace("- Second.", "- Second, as Claude now puts it.")})

    assert {text for _, text in said(second)} == {"My own insight stays.", "Second, as Claude now puts it."}
    assert second["MEMORY.md"].count("- First.") == 1


@pytest.mark.parametrize(
    "line",
    [
        "- [A](feedback_a%20b.md)",
        "- [A [draft]](<./feedback_a b.md#top>)",
        "| [A](feedback_a b.md) | x |",
        "See `memory/feedback_a b.md`.",
        "See [[a-b]].",
        "See [[Its Name|this]].",
    ],
)
def test_every_way_to_name_a_file_reaches_it_and_follows_a_merge(line):
    texts = {"MEMORY.md": line, "feedback_a b.md": note("Its name", "One", "Body."), "c.md": note("C", "Two", "Body.")}
    assert links.orphans(texts) == ["c.md"]

    after = tidied(
        texts, Action(ActionKind.MERGE_DUPLICATES, "Same.", entries=(Entry("c.md"), Entry("feedback_a b.md")))
    )

    assert {link.target for link in links.links_in(after)} == {"c.md"}


def test_a_deleted_file_loses_its_line_though_its_name_ends_in_that_of_another():
    texts = {
        "MEMORY.md": "- [Old data](old_data.md)\n\nSee data.md first.\n",
        "data.md": "---\nname: Data\n---\nThe data is in Postgres.\n",
        "old_data.md": "---\nname: Old data\n---\nThe data is in MySQL.\n",
    }
    after, _ = rewritten(texts, {0: Action(ActionKind.PROPOSE_FORGET, "", entries=(Entry("old_data.md"),))}, NOW)
    assert after["MEMORY.md"] == "\nSee data.md first.\n"


def test_what_leads_outside_the_folder_does_not_dangle():
    text = "See CLAUDE.md, [x](docs/x.md), [y](../y.md), [z](https://example.com/z.md), `[[a]]`.\n```\n[[ -f b ]]\n```"

    assert links.links_in({"MEMORY.md": text}) == []


def test_a_link_in_a_code_block_is_no_place_to_list_a_file():
    after = tidied({"MEMORY.md": "```\n- [A](feedback_a.md)\n```\n", "feedback_b.md": note("B", "One", "Body.")})

    assert links.orphans(after) == []


@pytest.mark.parametrize(
    ("text", "kept", "expected"),
    [
        ("- Keep cents always.\n- Always keep cents.\n", 0, "- Keep cents always.\n  - Always keep cents.\n"),
        ("- Keep cents\n  always.\n- Always keep cents.\n", 1, "- Always keep cents.\n  - Keep cents\n    always.\n"),
        ("- Keep cents always.\n- Always keep\x85cents.\n", 0, "- Keep cents always.\n  - Always keep\x85cents.\n"),
        (
            "- Keep cents always.\n- Keep cents always.\n\t---\n",
            1,
            "- Keep cents always.\n\t---\n",
        ),
    ],
)
def test_a_merged_bullet_goes_under_the_one_that_stays(text, kept, expected):
    pair = [memory.entry for memory in entries.memories({"MEMORY.md": text})]
    merge = Action(ActionKind.MERGE_DUPLICATES, "Same.", entries=(pair[kept], pair[1 - kept]))

    assert rewritten({"MEMORY.md": text}, {0: merge}, NOW)[0]["MEMORY.md"] == expected


LINES = st.sampled_from(
    ["", "# Title", "## Part", "- Use tabs in makefiles.", "- Använd svenska här.", "  - Nested under it.", "```",
     "A paragraph of prose.", "These are banned:", "- [A](a.md) — hook", "<!-- mine -->", "---", "1. First do this."]
)  # fmt: skip


@settings(max_examples=60)
@given(st.lists(st.tuples(LINES, st.sampled_from(["\n", "\r\n"])), min_size=1, max_size=12), st.booleans())
def test_a_file_keeps_its_lines_with_their_own_ends_and_its_byte_order_mark(lines, has_mark):
    original = (codecs.BOM_UTF8 if has_mark else b"") + "".join(line + end for line, end in lines).encode()
    before = {"MEMORY.md": original, "a.md": note("A", "One", "Body.").encode(), "b.md": b"- Another file of notes.\n"}

    after = tidied(memory_folder.as_texts(before))

    written = memory_folder.as_bytes("MEMORY.md", after["MEMORY.md"], before)
    kept = iter(written.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True))
    assert written.startswith(codecs.BOM_UTF8) == has_mark
    assert all((line + end).encode() in kept for line, end in lines if line)
    assert len({end for _, end in lines}) > 1 or written.count(b"\r") in (0, written.count(b"\n"))
    assert (links.orphans(after), tidied(after)) == ([], after)
