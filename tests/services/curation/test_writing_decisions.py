import pytest

from app.domain.errors import BadInput, NotFound, Refused
from app.domain.facts import Status
from app.domain.findings import FindingKind, LineFinding, Resolution
from app.services.curation.instructions.cases import Choice
from app.services.forgetting import target
from app.store import line_findings
from tests.support.instructions import fact_with, finding_between, state, write_files
from tests.support.memory import contents, note, write_memory
from tests.support.store import dream, facts, texts

TABS, SPACES = "Always indent with tabs.", "Never indent with tabs; use spaces."
RULES = f"# Shop\n\n## Style\n\n* {TABS}\n* Prices are kept in cents.\n"


def settle(services, finding, resolution, text="", fact_id=None):
    choice = Choice(finding, resolution, text, fact_id)
    return services.settling.write(choice, services.settling.preview(choice).token)


def keeping(services, finding, words):
    [found] = (one for one in services.inbox.open_findings(None) if one.id == finding)
    return Resolution.KEEP_NEWER if words in found.facts[1].text else Resolution.KEEP_OLDER


def on_disk(repo):
    return {name: content.decode() for name, content in contents(repo).items() if not name.startswith(".git/")}


@pytest.fixture
def said(services, project, repo, clock):
    """Writes files, says the newer rule, and returns the finding between the two."""

    def start(files, owner=project):
        write_files(services, repo, files)
        clock.advance(seconds=60)
        services.fact_entry.add(owner, SPACES)
        return finding_between(services, project, TABS[:-1], SPACES)

    return start


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"CLAUDE.md": RULES}, {"CLAUDE.md": RULES.replace(TABS, SPACES)}),
        ({"CLAUDE.md": f"- {TABS}\n- Be kind to all.\n- {TABS}\n"}, {"CLAUDE.md": f"- {SPACES}\n- Be kind to all.\n"}),
        ({"CLAUDE.md": f"Prices are in cents. {TABS}\n"}, {"CLAUDE.md": f"Prices are in cents. {SPACES}\n"}),
        (
            {"CLAUDE.md": f"- Mind the style of the code here.\n  - {TABS}\n  - Keep all lines short.\n"},
            {"CLAUDE.md": f"- Mind the style of the code here.\n  - {SPACES}\n  - Keep all lines short.\n"},
        ),
        (
            {"CLAUDE.md": f"- {TABS}\n", "AGENTS.md": f"- {TABS}\n"},
            {"CLAUDE.md": f"- {SPACES}\n", "AGENTS.md": f"- {SPACES}\n"},
        ),
        (
            {"CLAUDE.md": f"@AGENTS.md\n\n# Shop\n\n- {TABS}\n", "AGENTS.md": f"- {TABS}\n"},
            {"CLAUDE.md": "@AGENTS.md\n\n# Shop\n", "AGENTS.md": f"- {SPACES}\n"},
        ),
    ],
)
@pytest.mark.parametrize("everywhere", [False, True])
def test_the_winner_takes_the_losers_place_as_one_fact_until_undone(
    services, project, repo, said, before, after, everywhere
):
    finding = said(before, None if everywhere else project)
    earlier, winner = state(services), fact_with(services, SPACES)

    settle(services, finding, Resolution.KEEP_NEWER)
    services.capture.catch_up()
    assert on_disk(repo) == after
    now = fact_with(services, "use spaces")
    assert (now.id, now.text, now.scope, now.in_file) == (winner.id, SPACES, winner.scope, True)
    assert not fact_with(services, TABS).in_file
    assert services.review.unwritten(project) == []

    services.undo.decision()
    assert (on_disk(repo), state(services)) == (before, earlier)


def test_the_other_words_of_a_note_stay_a_fact_and_both_follow_the_file(services, repo, said):
    settle(services, said({"CLAUDE.md": f"Prices are in cents. {TABS}\n"}), Resolution.KEEP_NEWER)
    assert texts(services, Status.ACTIVE) == [SPACES, "Prices are in cents."]

    write_files(services, repo, {"CLAUDE.md": ""})
    assert [(fact.text, fact.in_file) for fact in facts(services, Status.ACTIVE)] == [(SPACES, False)]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (".claude/rules/style.md", RULES.replace(f"* {TABS}\n", "")),
        ("AGENTS.md", RULES.replace(TABS, SPACES)),
        ("api/CLAUDE.md", RULES.replace(TABS, SPACES)),
    ],
)
def test_the_line_only_goes_if_the_same_agent_has_the_winner_there(services, project, repo, other, expected):
    write_files(services, repo, {"CLAUDE.md": RULES, other: f"## Rules\n\n- {SPACES}\n"})
    finding = finding_between(services, project, TABS, SPACES)
    settle(services, finding, keeping(services, finding, SPACES))
    assert on_disk(repo)["CLAUDE.md"] == expected
    assert fact_with(services, SPACES).heading == "Rules"


def test_the_winner_is_not_repeated_for_an_agent_that_the_project_never_used(services, project, repo, session):
    session().talk("Add a test.", "Added.")
    files = {"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": RULES, ".claude/rules/style.md": f"- {SPACES}\n"}
    write_files(services, repo, files)
    services.capture.catch_up()
    finding = finding_between(services, project, TABS, SPACES)
    settle(services, finding, keeping(services, finding, SPACES))
    assert on_disk(repo) == files | {"AGENTS.md": RULES.replace(f"* {TABS}\n", "")}


@pytest.mark.parametrize(
    ("resolution", "text", "line"),
    [
        (Resolution.EDIT, "Indent Go with tabs.", "Indent Go with tabs."),
        (Resolution.BOTH_HOLD, "in Go", "Always indent with tabs (in Go)."),
    ],
)
def test_a_reworded_line_is_the_same_fact(services, repo, said, resolution, text, line):
    finding = said({"CLAUDE.md": RULES})
    earlier, fact_id = state(services), fact_with(services, TABS).id

    settle(services, finding, resolution, text, fact_id)
    assert on_disk(repo) == {"CLAUDE.md": RULES.replace(TABS, line)}
    assert (fact_with(services, "Go").id, len(facts(services, Status.ACTIVE))) == (fact_id, 3)

    services.undo.decision()
    assert (on_disk(repo), state(services)) == ({"CLAUDE.md": RULES}, earlier)


def test_a_scope_goes_inside_a_bold_opening(services, repo, said):
    finding = said({"CLAUDE.md": f"- **{TABS}** Kim likes them.\n"})
    settle(services, finding, Resolution.BOTH_HOLD, "in Go", fact_with(services, TABS).id)
    assert on_disk(repo) == {"CLAUDE.md": "- **Always indent with tabs (in Go).** Kim likes them.\n"}


def test_a_decision_is_carried_into_the_file_later(services, project, repo, said):
    finding = said({"CLAUDE.md": RULES})
    first = services.review.resolve(finding, Resolution.KEEP_NEWER)
    assert [one.id for one in services.review.unwritten(project)] == [finding]
    with pytest.raises(Refused, match="was decided with"):
        settle(services, finding, Resolution.KEEP_OLDER)

    settle(services, finding, Resolution.KEEP_NEWER)
    assert (SPACES in on_disk(repo)["CLAUDE.md"], services.review.unwritten(project)) == (True, [])
    with pytest.raises(Refused, match="rests on it"):
        services.undo.decision(first.id)

    services.undo.decision()
    assert (on_disk(repo), len(services.review.unwritten(project))) == ({"CLAUDE.md": RULES}, 1)
    assert services.inbox.open_findings(project) == []


def test_a_scope_is_carried_into_the_file_later_and_once(services, repo, said):
    finding, fact_id = said({"CLAUDE.md": RULES}), fact_with(services, TABS).id
    services.review.resolve(finding, Resolution.BOTH_HOLD, "in Go", fact_id)
    settle(services, finding, Resolution.BOTH_HOLD, fact_id=fact_id)
    assert "* Always indent with tabs (in Go).\n" in on_disk(repo)["CLAUDE.md"]
    with pytest.raises(Refused, match="no line left"):
        settle(services, finding, Resolution.BOTH_HOLD, fact_id=fact_id)


def test_forgetting_the_loser_erases_the_line_that_undo_kept(services, paths, repo, said):
    settle(services, said({"CLAUDE.md": RULES}), Resolution.KEEP_NEWER)
    loser = fact_with(services, TABS).id
    services.forget.erase(lambda db: target.of_fact(db, loser))
    assert not any(b"lways indent" in file.read_bytes() for file in paths.home.rglob("*") if file.is_file())
    with pytest.raises(NotFound):
        services.undo.decision()


def test_the_reminder_goes_when_it_is_dismissed_or_the_file_is_mended(services, project, repo, said):
    finding = said({"CLAUDE.md": RULES})
    services.review.resolve(finding, Resolution.KEEP_NEWER)
    services.review.resolve(finding, Resolution.DISMISS)
    assert services.review.unwritten(project) == []
    services.undo.decision()
    assert len(services.review.unwritten(project)) == 1
    write_files(services, repo, {"CLAUDE.md": "# Shop\n"})
    assert services.review.unwritten(project) == []


def test_one_projects_rule_is_not_written_into_a_file_for_all(services, project, paths, said):
    write_files(services, paths.claude, {"CLAUDE.md": RULES})
    with pytest.raises(Refused, match="other projects"):
        settle(services, said({}), Resolution.KEEP_NEWER)
    assert ((paths.claude / "CLAUDE.md").read_text(), len(services.inbox.open_findings(project))) == (RULES, 1)


def test_the_teams_file_is_left_alone(services, home, said):
    services.context.settings.set("org.facts_file", str(home / "team.md"))
    write_files(services, home, {"team.md": RULES})
    with pytest.raises(Refused, match="team"):
        settle(services, said({}), Resolution.KEEP_NEWER)


def test_a_memory_entry_changes_with_its_line_in_the_index(services, paths, repo, said):
    files = {
        "MEMORY.md": "- [Indent](indent.md) — tabs\n",
        "indent.md": note("Indent", TABS, f"{TABS}\n\nAsk Kim why."),
    }
    folder = write_memory(paths, repo, files)
    finding, before = said({}), contents(folder)
    earlier = state(services)

    settle(services, finding, Resolution.KEEP_NEWER)
    assert (folder / "indent.md").read_text() == files["indent.md"].replace(TABS, SPACES)
    assert (folder / "MEMORY.md").read_text() == f"- [Indent](indent.md) — {SPACES}\n"
    assert fact_with(services, SPACES).in_file and services.memory_files.has_history(folder)

    services.undo.decision()
    assert (contents(folder), state(services)) == (before, earlier)


def test_a_memory_entry_keeps_no_title_or_reason_of_the_rule_that_lost(services, paths, repo, said, models):
    title = "Always indent with tabs"
    body = f"{TABS} Never indent with spaces.\n\n**Why:** Kim. She asked.\n\n**How to apply:**\n- Press the tab key.\n"
    files = {"MEMORY.md": f"- [{title}](indent.md) — everywhere\n", "indent.md": note(title, TABS, body.strip())}
    folder = write_memory(paths, repo, files)
    finding, before, earlier = said({}), contents(folder), state(services)

    settle(services, finding, Resolution.KEEP_NEWER)
    services.capture.catch_up()
    assert (folder / "indent.md").read_text() == note(SPACES, SPACES, SPACES)
    assert (folder / "MEMORY.md").read_text() == f"- [{SPACES}](indent.md)\n"
    assert len(facts(services, Status.ACTIVE)) == 1

    services.undo.decision()
    assert (contents(folder), state(services)) == (before, earlier)


STALE = "# Shop\n\n- The cart is in `src/cart.py` now.\n\n```\nsrc/\n  cart.py   # the cart\n```\n"


@pytest.mark.parametrize(
    ("number", "resolution", "text", "expected"),
    [
        (3, Resolution.EDIT, "", STALE.replace("src/cart", "src/basket")),
        (
            3,
            Resolution.EDIT,
            "# Ask @kim for it.",
            STALE.replace("The cart is in `src/cart.py` now.", "\\# Ask `@kim` for it."),
        ),
        (3, Resolution.RETIRE, "", STALE.replace("- The cart is in `src/cart.py` now.\n\n", "")),
        (7, Resolution.EDIT, "", STALE.replace("  cart.py", "  basket.py")),
        (7, Resolution.RETIRE, "", STALE.replace("  cart.py   # the cart\n", "")),
    ],
)
def test_a_line_that_a_check_found_is_mended_or_removed(services, project, repo, number, resolution, text, expected):
    write_files(services, repo, {"CLAUDE.md": STALE})
    line, fact_id = STALE.split("\n")[number - 1], fact_with(services, "cart is").id if number == 3 else None
    mended = line.replace("cart.py", "basket.py")
    found = LineFinding(FindingKind.STALE, str(repo / "CLAUDE.md"), number, line, 0.4, "It is gone.", mended, fact_id)
    with services.context.database.write() as db:
        line_findings.add(db, project, [found], services.context.now())
    earlier = state(services)
    [finding] = earlier[1]
    with pytest.raises(Refused, match="--edit-file"):
        services.review.resolve(finding, Resolution.EDIT, "Other words.")
    with pytest.raises(BadInput, match="does not apply"):
        settle(services, finding, Resolution.KEEP_NEWER)

    settle(services, finding, resolution, text)
    assert (on_disk(repo), len(facts(services))) == ({"CLAUDE.md": expected}, len(earlier[0]))

    services.undo.decision()
    assert (on_disk(repo), state(services)) == ({"CLAUDE.md": STALE}, earlier)


def test_the_judge_picks_the_sentence_and_the_next_dream_finds_nothing(services, project, repo, clock, models):
    write_files(services, repo, {"CLAUDE.md": "- The database is MySQL. Migrations are in the db folder.\n"})
    clock.advance(seconds=60)
    services.fact_entry.add(project, "The database is PostgreSQL.")
    [found] = dream(services, project).findings

    settle(services, found.id, Resolution.KEEP_NEWER)
    assert on_disk(repo) == {"CLAUDE.md": "- The database is PostgreSQL. Migrations are in the db folder.\n"}
    assert dream(services, project).findings == []


def test_another_rule_behind_a_semicolon_stays(services, project, repo, clock, models):
    write_files(services, repo, {"CLAUDE.md": "- Always indent with tabs; keep prices in whole cents.\n"})
    clock.advance(seconds=60)
    services.fact_entry.add(project, "Never indent with tabs.")
    settle(services, finding_between(services, project, "Always", "Never"), Resolution.KEEP_NEWER)
    services.capture.catch_up()
    assert on_disk(repo) == {"CLAUDE.md": "- Never indent with tabs; keep prices in whole cents.\n"}
    assert texts(services, Status.ACTIVE) == ["Never indent with tabs.", "keep prices in whole cents."]
