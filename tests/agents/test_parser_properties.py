"""Whatever the parsers are given, they do not crash, and a bad item never costs its neighbours.

How their time grows is measured by `python -m benchmarks patterns`.
"""

import io
import json

from hypothesis import given
from hypothesis import strategies as st

from app.agents.front_matter import modified_at, split_front_matter
from app.agents.markdown_notes import parse_notes
from app.agents.tail import Position, Tail
from app.domain.errors import BadInput
from app.services.facts.fact_file import FactLine, as_notes, parse_fact_file

SCRAPS = [
    *"*_~`[]()<>{}!#-+|:&\\\"'@% \t\n",
    *(
        "- ",
        "> ",
        "```",
        "---",
        "<!--",
        "-->",
        "&a ",
        "*a",
        "!!python/x ",
        "? ",
        ": ",
        "\\ud83d",
        "\\U",
        "\x00",
        "é",
        "価",
    ),
    *(
        "name: ",
        "description: ",
        "modified: ",
        "metadata:\n  ",
        "0001-01-01",
        "9999-12-31T23:59:59-14:00",
        "use tabs here",
    ),
]
markup = st.lists(st.tuples(st.sampled_from(SCRAPS), st.sampled_from([1, 1, 1, 2, 3, 400])), max_size=30).map(
    lambda parts: "".join(scrap * times for scrap, times in parts)
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from([*SCRAPS, "\ud83d", "1/2/3"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=8,
)


def row(number, text):
    return {"type": "user", "uuid": str(number), "message": {"content": [{"type": "text", "text": text}]}}


@given(st.data(), st.lists(markup | st.text(), min_size=1, max_size=5))
def test_whole_rows_survive_any_tear_between_them(data, texts):
    rows, content = [row(number, text) for number, text in enumerate(texts)], b""
    for whole in rows:
        torn = json.dumps(row("torn", data.draw(markup)), ensure_ascii=False).encode()
        content += torn[: data.draw(st.integers(0, len(torn) - 1))] + b"\0" * data.draw(st.integers(0, 2))
        content += json.dumps(whole).encode() + data.draw(st.sampled_from([b"", b"\n", b"\r", b"\r\n"]))

    read = list(Tail(io.BytesIO(content + b"\n"), Position()).rows())

    assert [one for one in read if isinstance(one, dict) and "uuid" in one] == rows


@given(st.binary() | markup.map(str.encode))
def test_any_bytes_cost_only_their_own_line(damage):
    first, last = row(1, "first"), row(2, "last")
    content = b"\n".join([json.dumps(first).encode(), damage, json.dumps(last).encode(), b""])

    read = list(Tail(io.BytesIO(content), Position()).rows())

    assert (read[0], read[-1]) == (first, last)


@given(markup)
def test_front_matter_is_storable_no_larger_than_its_text_and_leaves_the_body(text):
    source = f"---\nname: x\n{text}\n---\nWe release on Fridays.\n"

    front, body = split_front_matter(source)

    assert len(json.dumps(front, ensure_ascii=False).encode()) <= 8 * len(source)
    assert (body.count("\n"), body.endswith("We release on Fridays.\n")) == (source.count("\n"), True)
    assert (at := modified_at(front)) is None or at.year >= 1970


@given(markup, st.booleans())
def test_an_odd_bullet_leaves_the_others_or_the_file_is_refused_with_a_cause(text, topic_file):
    odd = text.replace("\n", "\n  ")
    try:
        notes = parse_notes(
            f"- Prices are in cents.\n- Odd: {odd}\n\n- Squash before merging.\n", topic_file=topic_file
        )
    except BadInput as error:
        assert "nested" in error.title
        return
    assert (notes[0].text, notes[-1].text) == ("Prices are in cents.", "Squash before merging.")


@given(st.dictionaries(st.sampled_from(list(FactLine.model_fields)), values, max_size=3))
def test_a_facts_file_is_taken_whole_or_its_bad_line_is_named(fields):
    lines = [{"text": "First."}, {"text": "Odd."} | fields, {"text": "Last."}]
    content = "\n".join(map(json.dumps, lines)).encode()
    try:
        parsed = parse_fact_file(content)
    except BadInput as error:
        assert error.title.encode().startswith(b"Line 2: ")
        followed, faults = as_notes(content)
        assert ([note.text for note in followed], faults) == (["First.", "Last."], [error.title])
        return
    assert (parsed[0].text, parsed[2].text) == ("First.", "Last.")
    assert parsed[1].model_dump_json(include={"text", "heading", "external_id"})
