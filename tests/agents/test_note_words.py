"""A note's words are its source text, and what is not the person's current word is in no note."""

import random

import pytest

from app.agents.markdown_notes import parse_notes
from app.domain.markup import abridged, plain
from app.engines.passages import are_other_rows, passages
from app.services.facts.ledger import fact_identity

AWKWARD = [
    *("__init__.py", "_private_", "**bold**", "*.ts", "src/**/*.py", "2*3*4", r"C:\tools\_bin", r"\*", r"\d+\.\d+"),
    *("&amp;", "&copy", "&#35;", "[guide](https://example.com/a_b)", "[ref][1]", "![logo](logo.png)", "<branch>"),
    *("List<int>", "<https://example.com>", "~~old~~", "~/bin", "#412", "#", "key: value", "``a`b``", "`<!--`", "価格"),
    *('"quoted"', "it's", "{id}", "@ana", "->", "100%", "<b>hot</b>"),
]
SHAPES = [
    "- {0}\n  {1}",
    "1. {0}\n   - {1}",
    "{0}\n{1}.",
    "> {0}\n> {1}.",
    "## {0}\n- {1}",
    "{0}:\n- {1}",
    "<important>\n{0}.\n\n{1}.\n</important>",
    "<rules>\n    - {0}\n    - {1}\n</rules>",
    "<rule>{0}</rule>\n<rule>{1}</rule>",
    "<div>{0}\n{1}</div>",
    "<details>\n<summary>{0}</summary>\n{1}.\n</details>",
    "| Key | {0} |\n|---|---|\n| key | {1} |",
    "Key | Value\n--|--\nkey | {0} | {1}",
    "- Limits:\n  | {0} | {1} |",
    "- {0}\n  ```\n  {1}\n  two\n  three\n  ```",
    "{0}.\n\n\t{1}.",
    "{0}.\n---\n{1}.",
]


def read(source, *, topic_file=False):
    return [(note.heading, note.text) for note in parse_notes(source, topic_file=topic_file)]


@pytest.mark.parametrize("seed", range(40))
def test_every_word_of_the_source_is_in_a_note(seed):
    pick, said = random.Random(seed), []

    def phrase():
        said.append(f"keep item{len(said)} as {' '.join(pick.sample(AWKWARD, 3))} here")
        return said[-1]

    body = "\n\n## Next\n\n".join(shape.format(phrase(), phrase()) for shape in pick.sample(SHAPES, len(SHAPES)))
    notes = read(body)
    assert [one for one in said if not any(one in text or one in heading for heading, text in notes)] == []

    name = phrase()
    [(heading, text)] = read(
        f"---\nname: {name}\ndescription: {phrase()}\nwhy: {phrase()}\n---\n{body}", topic_file=True
    )
    assert (heading, [one for one in said if one not in text]) == (name, [name])


def test_a_whole_file_keeps_its_headings_short_lines_and_code_but_the_models_get_its_prose():
    body = (
        "## Steps\n- Lint\n\n| Host | Port |\n|-|-|\n| web | 80 |\n\n```sh\n# stop\n"
        "make stop all\nmake\n```\nThen ship it all."
    )
    [note] = parse_notes(f"---\nname: how_to_ship\ndescription: How we ship it\n---\n{body}", topic_file=True)

    assert note.text.split("\n") == [
        *("How we ship it", "## Steps", "Lint", "Host: web | Port: 80"),
        *("```sh", "# stop", "make stop all", "make", "```", "Then ship it all."),
    ]
    assert abridged(note.text) == "How we ship it\n## Steps\nLint\nThen ship it all."
    assert passages(note.text, note.heading) == [
        f"how to ship: {one}" for one in ("How we ship it", "Then ship it all.", "Host: web | Port: 80")
    ]


@pytest.mark.parametrize(
    ("source", "notes"),
    [
        (
            "<never>\n- mock the database\n</never>\n- Mock the clock.",
            [("", "never: mock the database"), ("", "Mock the clock.")],
        ),
        ('<important if="writing tests">\nMock the clock.\n</important>', [("if writing tests", "Mock the clock.")]),
        ("<details><summary>Old API</summary>\n\nCall it twice.\n</details>", [("Old API", "Call it twice.")]),
        ("<rules>\n## Git\n- Squash before merging.\n</rules>", [("Git", "Squash before merging.")]),
        ("## Never push to main\n## Tests\n", [("", "Never push to main")]),
        ("**Do not:**\n- push to main", [("", "**Do not:** push to main")]),
        ("## Avoid\n```\nx\n```\nCall it once.", [("Avoid", "Call it once.")]),
        (
            "Wrap each query in a transaction, like this:\n```py\na\nb\nc\n```",
            [("", "Wrap each query in a transaction, like this:\n```py\na\nb\nc\n```")],
        ),
        ("---\nname: Carts\n\nThey last a week.", [("", "They last a week.")]),
        ("<!-- Carts last a week.", [("", "<!-- Carts last a week.")]),
    ],
)
def test_what_surrounds_a_note_gives_it_its_sense(source, notes):
    assert read(source) == notes


def test_a_row_is_a_note_unless_it_is_empty_struck_out_or_lists_a_file():
    source = (
        "| Tool | Use |\n|:--|--:|\n| `a | b` | Pipes |\n<!-- x -->\n| lint | One \\| two words |\n\n"
        "| Tool | Use |\n|--|--|\n| ~~npm~~ | Installs all packages |\n| yarn | - |\n"
        "| [Carts](carts.md) | About carts |\n"
    )
    assert [(note.line, note.text) for note in parse_notes(source, topic_file=False)] == [
        (3, "Tool: `a | b` | Use: Pipes"),
        (5, "Tool: lint | Use: One \\| two words"),
    ]


def test_rows_are_rivals_only_if_they_are_about_the_same_thing():
    web, other_port, mail = (
        f"Hosts: Name: {name} | Port: {port}" for name, port in [("web", 80), ("web", 81), ("mail", 25)]
    )
    pairs = [(web, mail), (web, other_port), (web, "Run: `ls | wc` first"), (web, "The port is 81.")]
    assert [are_other_rows(*pair) for pair in pairs] == [True, False, False, False]


@pytest.mark.parametrize(
    "aside",
    [
        "<!-- Use npm for this.\n\n- And for that too. -->",
        "<claude-mem-context>\n# Recent\n\n| 1 | Fixed the old cart |\n</claude-mem-context>",
        "<del>\nUse npm for this.\n</del>",
        "[//]: # (Use npm for this.)",
    ],
)
def test_what_is_not_the_persons_word_is_in_no_note_and_no_quote(aside):
    source = f"## Git\n- Squash before merging.\n{aside}\n- Sign each commit."
    notes = parse_notes(source, topic_file=False)
    assert [(note.heading, note.quote, note.line) for note in notes] == [
        ("Git", "- Squash before merging.", 2),
        ("Git", "- Sign each commit.", source.count("\n") + 1),
    ]
    assert read(f"---\nname: Git\n---\n{source}", topic_file=True) == [
        ("Git", "## Git\nSquash before merging.\nSign each commit.")
    ]


def test_a_comment_on_a_line_is_no_part_of_its_words():
    source = (
        "- Read old/a.py <!-- dormouse-ignore --> first.\n- Sign each commit. <!-- one\n"
        "two -->\n- Write `<!-- x -->` here."
    )
    assert [(note.text, note.last_line) for note in parse_notes(source, topic_file=False)] == [
        ("Read old/a.py first.", 1),
        ("Sign each commit.", 3),
        ("Write `<!-- x -->` here.", 4),
    ]


def test_struck_out_words_keep_their_marks_and_state_nothing():
    source = (
        "Do not:\n- ~~push to main~~\n\n~~Always use npm.~~ (old)\n\n<s>Always use npm.</s>\n"
        "\n~~Use `npm`.~~ Use pnpm here."
    )
    [note] = parse_notes(source, topic_file=False)
    assert (note.text, passages(note.text)) == ("~~Use `npm`.~~ Use pnpm here.", ["Use pnpm here."])


@pytest.mark.parametrize(
    ("written", "stated"),
    [
        ("**Never** *ever* _do_ ***this*** __at all__.", "Never ever do this at all."),
        ("**app/**, **`x`** and **.env**", "app/, `x` and .env"),
        ("Read [**the** guide](https://example.com/a_(b)) ![x](y.png)", "Read the guide"),
        ("<important>Use <b>List<int></b></important>", "Use List<int>"),
        ("__init__.py, __all__, _a_.py, snake_case_name, src/**/*.ts, **/*.js, *.py or *.pyi, 2*3*4, a[0][1]", ""),
        ("f(*args, **kwargs) and g(*more, **rest) in `**x**` at <branch>", ""),
    ],
)
def test_the_models_get_no_marks_but_every_name(written, stated):
    assert plain(written) == (stated or written)


def test_emphasis_makes_no_other_fact_but_a_name_or_a_target_does():
    assert fact_identity("**Never** use *tabs*.", "**Style**") == fact_identity("Never use tabs.", "Style")
    assert len({fact_identity(text, "") for text in ("__init__.py", "init.py", "[a](b)", "[a](c)")}) == 4


def test_a_description_that_is_the_first_sentence_too_is_said_once():
    source = "---\nname: cents\ndescription: Prices are in cents.\n---\nPrices are in cents.\n\nRound at the end.\n"
    assert [note.text for note in parse_notes(source, topic_file=True)] == ["Prices are in cents.\nRound at the end."]
