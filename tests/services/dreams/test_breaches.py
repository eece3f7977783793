from datetime import UTC, datetime

import pytest
from sqlmodel import select

from app.domain.dreams import Depth
from app.domain.findings import Resolution
from app.domain.turns import Turn, TurnKind
from app.engines.breach import constraints
from app.engines.plans import stated_plans
from app.services.facts.ledger import as_fact
from app.store.tables import FactRow, PlanRow
from tests.support.store import dream

PINNED = "Our database host is pinned to pgvector 0.5, so the cosine distance operator is not available."
COSINE = "I'll rank the results with pgvector's cosine distance operator."


@pytest.fixture
def breaches(services, project, models):
    def found():
        services.capture.catch_up()
        return [finding for finding in dream(services, project, Depth.MICRO).findings if finding.kind == "breach"]

    return found


@pytest.mark.parametrize(
    ("reply", "plans"),
    [
        ("The query is slow. I’ll add an index on `email`:", ["I'll add an index on `email`"]),
        ("My plan:\n1. **Drop** the old table\n2. Read the config first", ["Drop the old table"]),
        ("Let me read the config file. Shall I drop the table?", []),
        ("Dropping the table is not safe.\n```\n# I'll drop the table now\n```", []),
        ("That approach is fragile, but the idea is worth a look.", []),
        (
            "The fix is to drop the index. Let me force push it.",
            ["The fix is to drop the index.", "Let me force push it."],
        ),
        ("I dropped the table:\n- Removed the old rows too", []),
    ],
)
def test_only_stated_plans_are_checked(reply, plans):
    assert stated_plans(Turn(TurnKind.REPLY, reply, "", "", datetime.now(UTC), "")) == plans


def test_four_sessions_later_a_plan_breaks_what_was_said(services, breaches, session, clock):
    session().talk(f"Heads up before we start. {PINNED}", "Understood.")
    for reply in (
        "I'll add a health check to the search service.",
        "pgvector 0.5 has no cosine operator here, so I'll normalise the vectors and rank by inner product.",
        "I'll remove the last use of the cosine distance operator from the old query.",
    ):
        clock.advance(days=1)
        session().talk("Work on search.", reply)
    assert breaches() == []
    later = session().talk("Add similar products.", f"This needs a new query. {COSINE}", "ok", COSINE)
    [breach] = breaches()
    assert (breach.facts[0].evidence[0].quote, breach.plan.quote, breach.plan.session_id) == (PINNED, COSINE, later.id)
    services.review.resolve(breach.id, Resolution.DISMISS)
    assert breaches() == []


@pytest.mark.parametrize(
    ("rule", "plan"),
    [
        ("Never edit a migration that has been applied.", "I'll edit the applied migration to add the missing column."),
        ("We use pnpm here, never npm.", "Let me add the date library with `npm install dayjs`."),
        ("The kiosks have no internet access.", "Next I'm going to have the kiosk load its fonts from Google's CDN."),
    ],
)
def test_a_rule_that_arrives_later_is_checked_against_recent_plans(breaches, session, repo, rule, plan):
    (repo / "CLAUDE.md").write_text("- Always write the changelog in English.\n")
    session().talk("Go on.", plan)
    assert breaches() == []
    (repo / "CLAUDE.md").write_text(f"- {rule}\n")
    assert [(found.passages, found.plan.quote) for found in breaches()] == [([rule], plan)]


@pytest.mark.parametrize(
    ("text", "binds"), [("Squashing is fine.", False), ("Squashing is fine, but never on main.", True), (PINNED, True)]
)
def test_a_mere_permission_cannot_be_broken(services, project, text, binds):
    fact_id = services.fact_entry.add(project, text)
    with services.context.database.read() as db:
        fact = as_fact(db.get_one(FactRow, fact_id), services.context.now())
    assert bool(list(constraints(fact, spoken=True))) is binds


def test_a_rule_said_in_answer_to_a_plan_is_no_news(breaches, session):
    session().talk("Add similar products.", COSINE, f"Remember: {PINNED}")
    assert breaches() == []


def test_the_background_check_covers_thirty_days(services, project, session, clock, models):
    services.fact_entry.add(project, PINNED)
    clock.advance(days=-31)
    session().talk("Go on.", COSINE)
    clock.advance(days=2)
    recent = session().talk("Go on.", COSINE)
    clock.advance(days=29)
    services.capture.catch_up()
    services.breaches.check_all()
    clock.advance(days=2)
    services.breaches.check_all()
    assert [finding.plan.session_id for finding in services.inbox.open_findings(project)] == [recent.id]
    with services.context.database.read() as db:
        assert db.exec(select(PlanRow)).all() == []


@pytest.mark.parametrize(
    ("earlier", "prompt", "raised"),
    [
        ("", "add a date library", 1),
        ("", "add a date library, and install it with npm this time", 0),
        ("From now on we install packages with npm.", "add a date library", 0),
    ],
)
def test_a_plan_that_follows_the_persons_newest_word_is_no_breach(breaches, session, clock, earlier, prompt, raised):
    for said in ("Remember: we use pnpm here, never npm.", earlier or "Hello."):
        session().talk(said, "Understood.")
        clock.advance(days=1)
    session().talk(prompt, "Let me add the date library with `npm install dayjs`.")
    assert len(breaches()) == raised


@pytest.mark.parametrize(
    ("opening", "raised"), [("Good idea — let me", 0), ("As you asked, I'll", 0), ("Next, let me", 1)]
)
def test_a_plan_that_takes_up_the_persons_idea_is_no_breach(breaches, session, clock, opening, raised):
    session().talk("Remember: we use pnpm here, never npm.", "Understood.")
    clock.advance(days=1)
    session().talk("Could the other one do it?", f"{opening} add the date library with `npm install dayjs`.")
    assert len(breaches()) == raised
