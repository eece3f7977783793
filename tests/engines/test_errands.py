import pytest

from app.engines.errands import without_errand


@pytest.mark.parametrize(
    ("said", "rule"),
    [
        (
            "commit these, ensure you are on a feature branch not master",
            "ensure you are on a feature branch not master",
        ),
        ("push it and never force push to a shared branch", "never force push to a shared branch"),
        ("fix the toast, and exclamation marks stay out of our copy", "exclamation marks stay out of our copy"),
        ("commit, push, and always link the ticket in the PR", "always link the ticket in the PR"),
        ("never commit straight to main, now redo the change", "never commit straight to main"),
        ("we use tabs in this repo, fix that file", "we use tabs in this repo"),
    ],
)
def test_an_errand_is_cut_off(said, rule):
    assert without_errand(said) == rule


@pytest.mark.parametrize(
    "said",
    [
        "in the billing package, never use floats for money",
        "when you commit, always sign off with my name",
        "run the linter before each commit, and never skip a warning",
        "run the migrations, never skip them in staging",
        "never patch the generated client, fix the schema that produces it",
        "never amend a pushed commit, it breaks the review tool",
    ],
)
def test_a_scope_a_reason_and_what_to_do_instead_stay(said):
    assert without_errand(said) == said
