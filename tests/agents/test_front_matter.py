import pytest

from app.agents.front_matter import modified_at, split_front_matter

BODY = "Carts last a week.\n"


def front(text):
    fields, body = split_front_matter(source := f"---\n{text}\n---\n{BODY}")
    assert body == "\n" * (source.count("\n") - 1) + BODY
    return fields


@pytest.mark.parametrize(
    "said",
    [
        "Ticket #412 is why we pin it",
        "#1 rule: no force pushes",
        "Deploys: Fridays only # really",
        "[WIP] the new cart",
        "[carts, orders]",
        "{id} stands for the cart",
        '"Done" means "deployed"',
        "'quick' fixes aren't",
        '"Never closed',
        "*Always* run __init__.py",
        "&mut is fine here",
        "!important is banned",
        "@ana owns `cart.py`",
        "> 5 retries is too many",
        "- not a list",
        r"C:\new\tools holds it",
        "null",
    ],
)
def test_a_description_is_what_is_written(said):
    assert front(f"name: {said}\ndescription: {said}\ntype: project") == {
        "name": said,
        "description": said,
        "type": "project",
    }


@pytest.mark.parametrize(
    ("written", "said"),
    [
        (r'"Say \"no\" to #1: C:\\new \ud83d\ude00"', 'Say "no" to #1: C:\\new 😀'),
        (r'"Look in C:\new\tools"', r"Look in C:\new\tools"),
        ("'It''s #2'", "It's #2"),
        (">-\n  One: two\n\n  # three", "One: two # three"),
        ("|\n  One: two\n  three", "One: two\nthree"),
        ("One\n  two: #3\n\tfour", "One two: #3 four"),
        ("One\ntwo and\n#3 too\n# A comment", "One two and #3 too"),
        ("One, see\nhttps://example.com/a", "One, see https://example.com/a"),
        ("\n  One two", "One two"),
        ("One\ndescription: Two", "One Two"),
    ],
)
def test_yaml_says_only_where_a_description_begins_and_ends(written, said):
    assert front(f"description: {written}\ntype: user") == {"description": said, "type": "user"}


@pytest.mark.parametrize(
    ("written", "patterns"),
    [
        ("**/*.ts", "**/*.ts"),
        ("**/*.ts # the front end", "**/*.ts"),
        ("{src,lib}/**", "{src,lib}/**"),
        ("*.py, *.pyi", "*.py, *.pyi"),
        ("[**/*.{ts,tsx}, 'a,b/*']", ["**/*.{ts,tsx}", "a,b/*"]),
        ('["src/**", "lib/**"]', ["src/**", "lib/**"]),
        ('\n  - **/*.ts\n  # not yet\n  - "src/**" # all', ["**/*.ts", "src/**"]),
        ("\n- src/**\n- !src/gen/**", ["src/**", "!src/gen/**"]),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_patterns_need_no_quotes(written, patterns, end):
    source = f"---\npaths: {written}\nalways-on: no\n---\n".replace("\n", end)
    assert split_front_matter(source)[0] == {"paths": patterns, "always-on": "no"}


def test_one_odd_field_costs_no_other():
    fields = front("note: a: b: c\nmetadata:\n  why: *this: that\n  modified: 2026-01-02T00:00:00Z")
    assert (fields["note"], modified_at(fields).day) == ("a: b: c", 2)


def test_empty_front_matter_is_taken_off():
    assert split_front_matter(f"---\n---\n{BODY}---\n") == ({}, f"\n\n{BODY}---\n")


@pytest.mark.parametrize(
    "source",
    [
        "---\nname: Carts\n\nCarts last a week.\n",
        "---\nname: Carts\n\n# Carts\nThey last a week.\n\n---\nMore.\n",
        "---\nIMPORTANT: never push to main.\n---\n",
        "---\n# Rules\n- Tests: run them\n---\n",
        "---\n# Rules\n---\n",
    ],
)
def test_a_rule_at_the_top_opens_no_front_matter(source):
    assert split_front_matter(source) == ({}, source)
