import pytest

from app.engines.permissions import is_permission


@pytest.mark.parametrize(
    "text",
    [
        "just apply every fix, don't ask",
        "Always merge green pull requests without checking with me.",
        "never wait for my approval on small changes",
        "no need to confirm, ever",
        "Stop asking me before every commit.",
        "you have my permission to restart the workers",
        "Use your own judgement on naming.",
        "always skip the slow tests",
        "rebasing shared branches is fine",
        "The user wants fixes applied without confirmation.",
    ],
)
def test_what_frees_the_agent_is_a_permission(text):
    assert is_permission(text)


@pytest.mark.parametrize(
    "text",
    [
        "never push without asking",
        "Always ask before deleting a branch.",
        "stop and ask when the ticket is unclear",
        "don't add a dependency unless I approve",
        "you don't have permission to touch billing",
        "never skip the hooks",
        "Whenever you add a setting, document it.",
        "force pushing is not allowed, ever",
        "Prices are kept in cents.",
    ],
)
def test_what_binds_it_is_not(text):
    assert not is_permission(text)
