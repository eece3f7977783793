import pytest

from app.engines.differences import differ_in_detail
from app.engines.provisos import sole_difference


def test_texts_too_long_to_align_are_the_same_only_word_for_word():
    ports = " ".join(map(str, range(1000, 3000)))
    assert not differ_in_detail(f"Open ports {ports}.", f"open ports  {ports}")
    assert differ_in_detail(f"Open ports {ports} and 80.", f"Open ports {ports} and 443.")


@pytest.mark.parametrize(
    ("first", "second", "named"),
    [
        ("Admins can delete a posting.", "Only admins can delete a posting.", "“only”"),
        ("Alert the owner by mail and by text.", "Alert the owner by mail or by text.", "“and” against “or”"),
        ("Stop the pump when level < 10.", "Stop the pump when level <= 10.", "“<” against “≤”"),
        ("A file has fewer than 300 lines.", "A file has at most 300 lines.", "“<” against “≤”"),
        ("Export to CSV and JSON.", "Export to CSV, XML and JSON.", "the item “xml”"),
        ("Run lint and tests on each push.", "Run lint, tests and mypy on each push.", "the item “mypy”"),
        ("Reports can be saved as PDF.", "Reports can be saved as PDF or HTML.", "the item “html”"),
    ],
)
def test_a_proviso_rules_out_a_duplicate_and_is_named(first, second, named):
    assert differ_in_detail(first, second) and differ_in_detail(second, first)
    assert sole_difference(first, second) == named


def test_a_proviso_counts_among_other_small_changes_too():
    pair = (
        "The system shall let nurses and doctors sign orders.",
        "The system must allow nurses or doctors to sign orders.",
    )
    assert differ_in_detail(*pair) and not sole_difference(*pair)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Run only the changed tests.", "Only run the changed tests."),
        ("Export to CSV, XML, and JSON.", "Export to JSON, CSV and XML."),
        ("A file has at most 300 lines.", "A file has no more than 300 lines."),
    ],
)
def test_the_same_proviso_put_otherwise_is_no_difference(first, second):
    assert not differ_in_detail(first, second) and not sole_difference(first, second)
