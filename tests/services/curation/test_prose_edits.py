import pytest

from app.agents.instructions.documents import imports_in
from app.domain.errors import BadInput, Refused
from app.services.curation.instructions.prose.outline import Outline
from app.services.curation.instructions.prose.pieces import pieces_in, said_in
from app.services.curation.instructions.prose.placing import with_rule
from app.services.curation.instructions.prose.replacing import removed, replaced
from app.services.curation.instructions.prose.rewriting import without_line
from app.services.curation.instructions.prose.wording import as_sentence, inert, wrapped

LONG = "Indent every file with two spaces, whatever the editor or the language would do by itself."


def tabs(text):
    return [piece for piece in pieces_in(Outline(text), range(99)) if "tabs" in piece.text]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("* Use tabs\n* Be kind\n", "* Use spaces.\n* Be kind\n"),
        ("1. Be kind\n2)  Use tabs\n", "1. Be kind\n2)  Use spaces.\n"),
        ("- [ ] Use tabs\n", "- [ ] Use spaces.\n"),
        ("> Use tabs.\n", "> Use spaces.\n"),
        ("- Style:\n\t- Use tabs\n\t- Be brief\n", "- Style:\n\t- Use spaces.\n\t- Be brief\n"),
        ("Be kind. Use tabs. Be brief.  \nSign off.\n", "Be kind. Use spaces. Be brief.  \nSign off.\n"),
        ("Indent: tabs\nQuotes: single\n", "Use spaces.\nQuotes: single\n"),
        ("<rules>\n- Use tabs\n</rules>\n", "<rules>\n- Use spaces.\n</rules>\n"),
        ("| a | b |\n|---|---|\n| Indent | Use tabs |\n", "| a | b |\n|---|---|\n| Indent | Use spaces |\n"),
        ("Set tabs with:\n\n```\nfmt -t\n```\n\nBe kind.\n", "Use spaces.\n\nBe kind.\n"),
        (
            "## Rules\n\n- Be kind\n\nNever:\n- tabs\n- eval\n",
            "## Rules\n\n- Be kind\n- Use spaces.\n\nNever:\n- eval\n",
        ),
        ("## Don't\n- Use tabs\n- Use eval\n", "## Don't\n- Use eval\n\n## Conventions\n\n- Use spaces.\n"),
        ("- Avoid:\n  - tabs\n- Be kind\n", "- Be kind\n- Use spaces.\n"),
        ("- **Use tabs.** Be kind.\n", "- **Use spaces.** Be kind.\n"),
        ("縮排用 tabs。保持簡短。\n", "Use spaces. 保持簡短。\n"),
        ("- **Be kind.** Use tabs.\n", "- **Be kind.** Use spaces.\n"),
        ("- _Use tabs. Really._ Be kind.\n", "- Use spaces. Be kind.\n"),
        ("Use tabs (they are good. Very good). Be kind.\n", "Use spaces. Be kind.\n"),
        ("- Indent it with tabs; keep all lines short.\n", "- Use spaces; keep all lines short.\n"),
        ("- Indent it with tabs; they are much shorter.\n", "- Use spaces.\n"),
        ("- Indent it with `tabs; or so we once said`.\n", "- Use spaces.\n"),
        (
            "| What   | How             |\n|--------|-----------------|\n| Indent | Always use tabs |\n",
            "| What   | How             |\n|--------|-----------------|\n| Indent | Use spaces      |\n",
        ),
    ],
)
def test_new_words_take_the_place_and_the_style_of_the_old(before, after):
    assert replaced(before, tabs(before), "Use spaces.") == after


def test_wrapped_prose_is_wrapped_again_at_its_width():
    before = "- Keep every function short enough to read on a screen at once. Use\n  tabs. Be kind.\n"
    assert replaced(before, tabs(before), LONG) == (
        "- Keep every function short enough to read on a screen at once.\n"
        "  Indent every file with two spaces, whatever the editor or the\n"
        "  language would do by itself. Be kind.\n"
    )


def test_lines_that_still_fit_are_not_wrapped_again():
    before = (
        "- Indent with tabs. Keep every function short enough to read at once, and\n"
        "  give each of them a name that says what it is there for, in\n"
        "  plain words.\n"
    )
    assert replaced(before, tabs(before), "Use spaces.") == before.replace("Indent with tabs", "Use spaces")


def test_words_keep_what_they_need_of_their_context_and_no_more():
    text = "## Style\n\n- **Indent**: tabs\n\nNever:\n- commit tabs\n"
    first, second = tabs(text)
    assert "- **Indent**: Indent with spaces\n" in replaced(text, [first], "Indent with spaces", "Code style")
    assert "- Backend: Use spaces\n" in replaced(text, [first], "Use spaces", "Rules / Backend")
    assert text.replace("commit tabs", "commit keys") == replaced(text, [second], "Never: commit keys")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1. A b\n2. Use tabs\n3. C d\n", "1. A b\n2. C d\n"),
        ("1. A b\n1. Use tabs\n1. C d\n", "1. A b\n1. C d\n"),
        ("One.\n\nUse tabs.\n\nTwo.\n", "One.\n\nTwo.\n"),
        ("One.\n\nUse tabs.\n", "One.\n"),
        ("- Use tabs. Be kind.\n", "- Be kind.\n"),
        ("- Keep all lines short; indent them with tabs. Be kind.\n", "- Keep all lines short. Be kind.\n"),
        ("- Use tabs.\n  - Be kind.\n    Always.\n", "- Be kind.\n  Always.\n"),
        ("- Use tabs.\n\n  Be kind.\n", "- Be kind.\n"),
        ("Never:\n- tabs\n\n## Next\n", "## Next\n"),
        ("| a | b |\n|---|---|\n| x | tabs |\n| y | z |\n", "| a | b |\n|---|---|\n| y | z |\n"),
    ],
)
def test_a_removal_leaves_the_rest_whole(before, after):
    assert removed(before, tabs(before)) == after


def test_a_lead_in_that_goes_with_its_list_takes_nothing_else():
    text = "Set tabs in:\n\n- the tabs menu\n- the tabs file\n\nBe kind.\n"
    assert removed(text, tabs(text)) == "Be kind.\n"
    assert replaced(text, tabs(text), "Use spaces.") == "Use spaces.\n\nBe kind.\n"


def test_a_line_of_code_goes_alone_and_a_wrapped_sentence_whole():
    assert without_line("```\nmake a\nmake b\n```\n", 1) == "```\nmake b\n```\n"
    assert without_line("Be kind. The cart is in\n`cart.py`, by\nitself. Be brief.\n", 1) == "Be kind. Be brief.\n"


def test_a_passage_is_found_without_its_markup():
    text = "- Be kind. See **the** [guide](docs/a.md) first.\n"
    [piece] = said_in("See the guide first.", pieces_in(Outline(text), range(1)))
    assert piece.text == "See **the** [guide](docs/a.md) first."


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("- **Never push to main.** Robots do that for us every night.", "**Never push to main.**"),
        ("- **Never push to main. Robots do that.**", "**Never push to main. Robots do that.**"),
        ("<Note>Never push to main.</Note>", "<Note>Never push to main.</Note>"),
    ],
)
def test_a_passage_is_found_inside_markup(line, expected):
    found = said_in("Never push to main.", pieces_in(Outline(f"{line}\n"), range(1)))
    assert [piece.text for piece in found] == [expected]


RULE = "Never mock the database in tests."
NEW = f"\n## Conventions\n\n- {RULE}\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", NEW[1:]),
        ("# Shop\n## Testing\n* Be quick\n## Git\n", f"# Shop\n## Testing\n* Be quick\n* {RULE}\n## Git\n"),
        ("## Build and test\n```\nmake\n```\n## Git\n", f"## Build and test\n```\nmake\n```\n\n- {RULE}\n\n## Git\n"),
        ("## Tests\n\nAvoid:\n- sleep\n", f"## Tests\n\n- {RULE}\n\nAvoid:\n- sleep\n"),
        ("## Cart\n- Tests reset the database.\n", f"## Cart\n- Tests reset the database.\n- {RULE}\n"),
        ("## Rules\n\n- One a\n\n- Two b\n", f"## Rules\n\n- One a\n\n- Two b\n\n- {RULE}\n"),
        ("* One a\n* Two b\n", f"* One a\n* Two b\n* {RULE}\n"),
        ("# Shop\n\n- One a\n\nThe end.\n", f"# Shop\n\n- One a\n- {RULE}\n\nThe end.\n"),
        ("## Rules\n1. One a\n2. Two b\n", f"## Rules\n1. One a\n2. Two b\n3. {RULE}\n"),
        ("## Rules\n1) One a\n1) Two b\n", f"## Rules\n1) One a\n1) Two b\n1) {RULE}\n"),
        ("## Tests\n1. One a\n2. Two b\n", f"## Tests\n\n- {RULE}\n\n1. One a\n2. Two b\n"),
        (
            "## Build and test\n- One a\n## Testing\n- Two b\n",
            f"## Build and test\n- One a\n## Testing\n- Two b\n- {RULE}\n",
        ),
        ("# Guidelines\n\n## Layout\n- One a\n", None),
        ("# Never\n- One a\n", f"# Never\n- One a\n{NEW.replace('##', '#')}"),
        ("## Reporting on builds and tests\n- One a\n", None),
        ("## Fixing builds and tests\n- One a\n", None),
        ("## Frontend tests\n- Be quick\n", None),
        ("## Don't\n### Testing\n- Sleep\n", None),
        ("```\n## Testing\n```\n", None),
        ("<claude-mem-context>\n## Testing\n- a\n</claude-mem-context>\n", None),
        ("<!-- BEGIN:kit -->\n## Testing\n- a\n<!-- END:kit -->\n", None),
    ],
)
def test_a_rule_goes_under_a_heading_that_fits(before, after):
    assert with_rule(before, RULE)[0] == (after or before + NEW)


def test_a_rule_is_not_added_inside_an_open_fence():
    with pytest.raises(Refused, match="never closed"):
        with_rule("```\nmake\n", RULE)


@pytest.mark.parametrize(
    "text",
    [
        "# Big",
        "a\n## b",
        "see @docs/a.md.",
        "(@~/x)",
        "`a @b",
        "1. one",
        "- two",
        "<!-- c",
        "```",
        "> q",
        "---",
        "<div>",
    ],
)
def test_text_stays_text(text):
    written = f"- {inert(text)}\n- Next one.\n"
    [block] = Outline(written).blocks
    assert [[part.type for part in item.children] for item in block.children] == [["paragraph"]] * 2
    assert not imports_in(written)


@pytest.mark.parametrize("text", ["pnpm only", "make test first", "use_cache stays off", "i18n keys are flat", ""])
def test_a_name_gets_no_capital(text):
    assert as_sentence(text) == text


def test_code_and_addresses_are_left_alone_and_no_wrapped_line_starts_a_block():
    assert inert("Mail a@b.org about `@scope/x`.") == "Mail a@b.org about `@scope/x`."
    assert wrapped("aaaa bbbb - c `d e`", "- ", "  ", 11) == ["- aaaa", "  bbbb - c", "  `d e`"]


@pytest.mark.parametrize("text", [" \n", "The key is [redacted].", "Use ghp_" + "a1B2c3D4e5F6" * 3])
def test_nothing_and_secrets_are_not_written(text):
    with pytest.raises((BadInput, Refused)):
        inert(text)
