import pytest

from app.domain.errors import BadInput, Refused
from app.domain.facts import Scope, Status
from app.services.curation.instructions.promoting import Promotion
from tests.support.instructions import fact_with, state, write_files
from tests.support.memory import note, write_memory
from tests.support.store import facts, hook
from tests.support.system import program

RULE = "Never mock the database in tests."
RULES = "# Shop\n\n## Testing\n\n- Run the suite with care.\n"
NEW = f"## Conventions\n\n- {RULE}\n"


def promote(services, fact_id, **wish):
    shown = services.promoting.preview(fact_id, Promotion(**wish))
    services.promoting.write(fact_id, Promotion(**wish), shown.token)
    return " ".join(shown.warnings)


def given(services, repo, session_id):
    return str(hook(services, "UserPromptSubmit", repo, session_id, prompt="Should I mock the database in tests?"))


@pytest.fixture
def fact(services, project, session):
    session().user(f"Remember: {RULE}")
    services.capture.catch_up()
    return fact_with(services, RULE)


def test_a_rule_from_the_middle_of_a_sentence_is_written_with_a_capital(services, project, repo, session):
    session().user("Remember: we keep all prices in integer cents.")
    services.capture.catch_up()
    earlier = fact_with(services, "integer cents")
    promote(services, earlier.id)
    assert "- We keep all prices in integer cents.\n" in (repo / "CLAUDE.md").read_text()
    assert [fact.id for fact in facts(services)] == [earlier.id]


@pytest.mark.parametrize("text", ["", "Tests use a real database, never a mock."])
def test_a_fact_stays_one_fact_with_its_quotes_and_is_not_given_again(services, repo, fact, text):
    write_files(services, repo, {"CLAUDE.md": RULES})
    earlier = state(services)
    assert "database" in given(services, repo, "first")

    promote(services, fact.id, text=text)
    assert (repo / "CLAUDE.md").read_text() == f"{RULES}- {text or RULE}\n"
    services.capture.catch_up()
    after = fact_with(services, "database")
    assert (after.id, after.text, after.in_file, after.evidence[0]) == (fact.id, text or RULE, True, fact.evidence[0])
    assert "database" not in given(services, repo, "second")

    services.undo.decision()
    assert ((repo / "CLAUDE.md").read_text(), state(services)) == (RULES, earlier)


def test_a_candidate_becomes_active(services, project, repo):
    fact_id = services.fact_entry.propose(project, RULE)
    promote(services, fact_id)
    assert [(one.id, one.status) for one in facts(services)] == [(fact_id, Status.ACTIVE)]
    services.undo.decision()
    assert ([one.status for one in facts(services)], (repo / "CLAUDE.md").exists()) == ([Status.CANDIDATE], False)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, "CLAUDE.md"),
        ({"AGENTS.md": RULES}, "AGENTS.md"),
        ({"AGENTS.md": RULES, "CLAUDE.md": "@AGENTS.md\n"}, "AGENTS.md"),
        ({"AGENTS.md": RULES, "CLAUDE.md": "# Mine\n"}, "CLAUDE.md"),
        ({".claude/CLAUDE.md": RULES}, ".claude/CLAUDE.md"),
    ],
)
def test_it_goes_into_the_file_that_the_project_uses(services, repo, fact, files, expected):
    write_files(services, repo, files)
    promote(services, fact.id)
    assert [path for path in repo.rglob("*.md") if RULE in path.read_text()] == [repo / expected]


def test_a_new_local_file_keeps_agents_md_loaded_and_is_named_if_git_would_take_it(services, repo, fact):
    program("git")
    write_files(services, repo, {"AGENTS.md": RULES})
    assert "Git does not ignore" in promote(services, fact.id, to="local")
    assert (repo / "CLAUDE.local.md").read_text() == f"@AGENTS.md\n\n{NEW}"
    services.undo.decision()
    (repo / ".gitignore").write_text("*.local.md\n")
    assert "Git does not ignore" not in promote(services, fact.id, to="local")


def test_in_the_users_file_it_holds_everywhere(services, paths, fact):
    earlier = state(services)
    assert "every project" in promote(services, fact.id, to="user")
    assert (paths.claude / "CLAUDE.md").read_text() == NEW
    assert [(one.id, one.scope) for one in facts(services)] == [(fact.id, Scope.USER)]
    services.undo.decision()
    assert state(services) == earlier


def test_a_fact_for_every_project_goes_into_the_users_file_or_stays_one_in_a_projects(services, paths, repo):
    fact_id = services.fact_entry.add(None, RULE)
    promote(services, fact_id, to="project", folder=str(repo))
    promote(services, fact_id, folder=str(repo))
    assert (paths.claude / "CLAUDE.md").read_text() == (repo / "CLAUDE.md").read_text() == NEW
    assert [(one.id, one.scope) for one in facts(services)] == [(fact_id, Scope.USER)]


def test_a_memory_entry_is_summed_up_and_stays_one_fact(services, paths, repo, project):
    write_memory(paths, repo, {"mocks.md": note("no_mocks", RULE, "**Why:** They hid a bug.")})
    services.capture.catch_up()
    promote(services, fact_with(services, RULE).id)
    assert ((repo / "CLAUDE.md").read_text(), len(facts(services))) == (NEW, 1)


def test_a_file_that_no_agent_loads_is_named_and_the_fact_is_still_given(services, repo, fact):
    assert "No agent loads" in promote(services, fact.id, to="docs/rules.md")
    assert RULE in given(services, repo, "next")


def test_a_link_out_of_the_repository_needs_consent(services, home, repo, fact):
    (home / "other.md").write_text(RULES)
    (repo / "CLAUDE.md").symlink_to(home / "other.md")
    with pytest.raises(Refused, match="leads out"):
        promote(services, fact.id)
    services.context.settings.set("capture.outside_paths", str(home / "other.md"))
    promote(services, fact.id)
    assert RULE in (home / "other.md").read_text() and (repo / "CLAUDE.md").is_symlink()


def test_what_cannot_be_promoted_is_refused(services, fact):
    with pytest.raises(BadInput, match="not a Markdown file"):
        promote(services, fact.id, to="package.json")
    with pytest.raises(Refused, match="secret"):
        promote(services, fact.id, text="Log in with [redacted].")
    promote(services, fact.id)
    with pytest.raises(Refused, match="already says"):
        promote(services, fact.id)


def test_with_no_model_like_words_are_named(services, repo, fact):
    write_files(services, repo, {"CLAUDE.md": "- Always mock the database in tests.\n"})
    warnings = promote(services, fact.id)
    assert "much like" in warnings and "models are not available" in warnings


@pytest.mark.parametrize(
    ("line", "warning"),
    [("Always mock the database in tests.", "conflict"), ("Do not use database mocks in tests.", "duplicate")],
)
def test_the_judge_warns_of_a_conflict_or_a_duplicate(services, repo, fact, models, line, warning):
    write_files(services, repo, {"CLAUDE.md": f"- Prices are kept in cents.\n- {line}\n"})
    [shown] = services.promoting.preview(fact.id, Promotion()).warnings
    assert warning in shown and "CLAUDE.md, line 2" in shown
