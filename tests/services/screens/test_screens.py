"""What the dashboard's screens are told, and the decisions that only they make."""

from datetime import timedelta

import pytest

from app.domain.dreams import Depth, RunState, Trigger
from app.domain.errors import BadInput, Refused
from app.domain.facts import Category, Status
from app.domain.findings import Finding, FindingKind, Resolution
from app.domain.projects import Switch
from app.services.dreams.review import Ruling
from app.services.dreams.schedule import due_dreams, next_dream
from app.services.facts.fact_query import Filter, Only
from app.services.screens.digest import weekly_digest
from app.services.screens.fact_detail import fact_detail
from app.services.screens.fact_search import Order, fact_page
from app.services.screens.first_run import first_run
from app.services.screens.notes import projects_with_notes
from app.services.screens.preferences import WORDING, list_settings
from app.services.screens.timeline import timeline
from app.services.screens.today import today
from app.store import findings
from tests.support.memory import write_memory
from tests.support.store import facts, hook, import_facts, texts

DATABASES = [f"The database is {name}." for name in ("PostgreSQL", "MySQL", "SQLite")]


def at_odds(services, project, *pairs):
    found = [Finding(FindingKind.CONTRADICTION, pair, 0.9, ("a", "b")) for pair in pairs]
    with services.context.database.write() as db:
        findings.save(db, project, found, (), services.context.now())
    return [finding.id for finding in services.inbox.open_findings(project)]


def schedule(services):
    with services.context.database.read() as db:
        return due_dreams(db, services.context.now()), next_dream(db, None, services.context.now())


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda review: review.edit(1, "Use spaces."), ("Use spaces.", "project", False, 0.4)),
        (lambda review: review.move(1, None), ("Use tabs.", "user", False, 0.4)),
        (lambda review: review.rule_on([1], Ruling.PIN), ("Use tabs.", "project", True, 1)),
    ],
)
def test_an_edit_a_move_and_a_pin_can_be_undone(services, project, change, expected):
    def state():
        return [(fact.text, fact.scope, fact.pinned, fact.strength) for fact in facts(services)]

    import_facts(services, project, {"text": "Use tabs.", "strength": 0.4})
    before = state()
    change(services.review)
    assert state() == [expected]
    services.undo.decision()
    assert state() == before


def test_a_fact_fades_only_from_when_it_is_unpinned(services, project, clock):
    services.review.rule_on([services.fact_entry.add(project, "Use tabs.")], Ruling.PIN)
    clock.advance(days=360)
    services.review.rule_on([1], Ruling.UNPIN)
    clock.advance(days=180)
    assert facts(services)[0].strength == 0.5


def test_a_move_never_doubles_a_fact_or_parts_it_from_its_file(services, project, repo):
    (repo / "CLAUDE.md").write_text("- Use spaces.\n")
    services.capture.catch_up()
    own, _ = (services.fact_entry.add(owner, "Use tabs.") for owner in (project, None))
    with pytest.raises(Refused, match="already says that"):
        services.review.move(own, None)
    with pytest.raises(Refused, match=r"CLAUDE\.md"):
        services.review.move(1, None)


def test_deciding_many_is_all_or_nothing_and_passes_over_what_is_settled(services, project):
    import_facts(services, project, *DATABASES)
    found = at_odds(services, project, (1, 2), (1, 3), (2, 3))
    with pytest.raises(BadInput):
        services.review.resolve_all(found, Resolution.RETIRE)
    assert len(services.review.resolve_all(found, Resolution.KEEP_NEWER)) == 2
    assert texts(services, Status.ACTIVE) == [DATABASES[2]]
    assert len(services.review.rule_on([1, 2, 3], Ruling.ACCEPT).changes) == 2
    services.undo.decision()
    assert texts(services, Status.ACTIVE) == [DATABASES[2]]


@pytest.mark.parametrize("ruling", [Ruling.PIN, Ruling.REJECT])
def test_a_repeated_correction_is_on_today_once_until_it_is_decided(services, session, clock, ruling):
    for opening in ("No,", "No, I told you to", "No, again:"):
        session().talk("Install the linter.", "Ran npm install.", f"{opening} use pnpm, not npm.", "Switched.")
        services.capture.catch_up()
        clock.advance(hours=1)
    [repeat] = today(services.context, None).repeats
    services.review.rule_on([services.suggestions.propose(repeat.suggestion_id)], ruling)
    assert today(services.context, None).repeats == []
    services.undo.decision()
    shown = today(services.context, None)
    assert ([one.text for one in shown.repeats], shown.candidates) == ([repeat.text], [])


def test_an_excluded_project_is_not_dreamed_about_or_on_today(services, project):
    import_facts(services, project, *DATABASES)
    at_odds(services, project, (1, 2))
    services.capture.catch_up()
    assert schedule(services)[1].trigger is Trigger.BACKFILL
    assert today(services.context, None).finding_count == 1
    services.projects.set_switch(project, Switch.CAPTURE, on=False)
    assert schedule(services) == ([], None)
    assert today(services.context, None).finding_count == 0
    with pytest.raises(Refused, match="excluded"):
        services.dreamer.start(project, Depth.MICRO)


def test_a_cancelled_dream_stores_nothing_and_does_not_start_again(services, project, clock):
    import_facts(services, project, *DATABASES)
    services.capture.catch_up()

    def cancel_when_running():
        for run in services.reports.timeline(None, 1):
            if run.state is RunState.RUNNING:
                services.dreamer.cancel(run.id)

    with services.context.activity.listening(cancel_when_running):
        report = services.reports.one(services.dreamer.start(*schedule(services)[0][0]).result())
    assert (report.state, report.clarity, services.inbox.open_findings(None)) == (RunState.CANCELLED, None, [])
    due, upcoming = schedule(services)
    assert (due, upcoming.cycle_type) == ([], Depth.DEEP)
    assert timedelta(days=6) < upcoming.at - clock() < timedelta(days=7)


def test_the_trend_and_the_digest_follow_decisions(services, project, clock):
    def trend(days, back=0):
        return [count for _, count in timeline(services.context, project, days, back).trend]

    def digest(weeks_ago):
        week = weekly_digest(services.context, project, weeks_ago)
        return [fact.id for fact in week.learned], [fact.id for fact in week.changed], week.left_open_count

    import_facts(services, project, *DATABASES)
    first, *_ = at_odds(services, project, (1, 2), (1, 3), (2, 3))
    clock.advance(days=8)
    services.review.resolve(first, Resolution.KEEP_NEWER)
    assert (trend(30), trend(7), trend(7, back=1)) == ([0, 3, 1], [3, 1], [0, 3])
    assert (digest(0), digest(1)[0], digest(2)) == (([], [1], 1), [3, 2], ([], [], 0))
    services.undo.decision()
    assert trend(30) == [0, 3]


def test_a_page_of_facts_is_filtered_and_ordered(services, project, clock):
    def page(order=Order.OLDEST, offset=0, **wanted):
        found = fact_page(services.context, Filter(project, **wanted), Status.ACTIVE, order, offset, 2)
        return [fact.id for fact in found.facts], found.counts[Status.ACTIVE]

    services.fact_entry.add(project, "Die STRASSE ist 100% fertig.", Category.PITFALL)
    clock.advance(days=360)
    import_facts(services, project, {"text": "Use a_b.", "strength": 0.5}, {"text": "Use a-b.", "scope": "user"})
    assert (page(), page(offset=2)) == (([1, 2], 3), ([3], 3))
    assert (page(Order.WEAKEST)[0], page(Order.STRONGEST)[0]) == ([1, 2], [3, 2])
    assert page(search="fertig straße") == page(search="%") == page(category=Category.PITFALL) == ([1], 1)
    assert (page(search="a_b"), page(only=Only.USER)) == (([2], 1), ([3], 1))


@pytest.mark.parametrize("search", ["", "STRASSE", "100% die", "a_b", " ".join(["e"] * 25 + ["fertig"])])
def test_the_screen_and_the_command_find_the_same_facts_as_strong(services, project, clock, search):
    services.review.rule_on([services.fact_entry.add(project, "Die Straße ist 100% fertig.")], Ruling.PIN)
    services.fact_entry.add(project, "Use a-b.")
    clock.advance(days=200)
    import_facts(services, project, {"text": "Use a_b.", "strength": 0.6})
    listed = services.fact_list.matching(project, [Status.ACTIVE], search)
    page = fact_page(services.context, Filter(project, search), Status.ACTIVE, Order.WEAKEST, 0, 10)
    assert page.facts == sorted(listed, key=lambda fact: fact.strength) != []


def test_the_curve_rises_each_time_and_passes_through_todays_strength(services, session, clock):
    for _ in range(2):
        session().user("Remember that prices are in cents.")
        services.capture.catch_up()
        clock.advance(days=180)
    detail = fact_detail(services.context, 1)
    strengths = [strength for _, strength in detail.curve]
    assert (strengths[0], strengths[12], strengths[13], strengths[-1]) == (0.8, 0.4, 0.7, 0.175)
    assert detail.fact.strength == strengths[19] == 0.35


def test_every_setting_is_put_into_words(services):
    assert {setting.key for setting in list_settings(services.context)} == WORDING.keys()


def test_only_a_project_with_a_memory_file_has_notes(services, project, paths, repo):
    write_memory(paths, repo, {})
    assert projects_with_notes(services.context) == []
    write_memory(paths, repo, {"MEMORY.md": "- Carts last a week.\n"})
    assert projects_with_notes(services.context) == [str(repo)]


def test_today_offers_a_handful_of_candidates_and_more_on_request(services, project):
    import_facts(
        services, project, *({"text": f"Guess {n}.", "status": "candidate", "confidence": n / 20} for n in range(12))
    )
    few, more = today(services.context, project), today(services.context, project, more_candidates=True)
    assert [fact.text for fact in few.candidates] == [f"Guess {n}." for n in range(11, 6, -1)]
    assert (few.candidate_count, len(more.candidates)) == (12, 12)
    counted = first_run(services.context)
    assert (counted.facts, counted.candidates) == (0, 12)


def test_a_candidate_comes_with_the_exchange_round_it(services, project, session, models):
    transcript = session()
    transcript.assistant("I looked at the queue.\n\nThe worker is not in this folder.")
    transcript.talk(
        "right. the worker lives in a separate repo that the platform team owns. carry on", "I see. Moving on."
    )
    services.capture.scan()
    shown = today(services.context, project)
    [exchange] = shown.exchanges
    assert (exchange.fact_id, exchange.before, exchange.after) == (
        shown.candidates[0].id,
        "The worker is not in this folder.",
        "I see. Moving on.",
    )
    assert exchange.said == "right. the worker lives in a separate repo that the platform team owns. carry on"


def test_a_faded_rule_is_offered_and_given_again_once_confirmed(services, project, repo, clock):
    rule = "Never squash a merge commit."
    fact_id = services.fact_entry.add(project, rule)
    import_facts(services, project, {"text": "Never log tokens.", "confidence": 0.9}, "The logo was drawn in 2019.")
    assert today(services.context, project).faded == []
    clock.advance(days=400)
    assert hook(services, "SessionStart", repo, "one", source="startup") == {}
    assert [fact.text for fact in today(services.context, project).faded] == [rule]
    services.review.accept(fact_id)
    assert today(services.context, project).faded == []
    assert rule in hook(services, "SessionStart", repo, "two", source="startup")["additionalContext"]


@pytest.mark.parametrize(("score", "is_told"), [(0.55, False), (0.9, True)])
def test_a_doubtful_conflict_is_in_the_inbox_and_the_agent_is_not_told(services, project, repo, score, is_told):
    rules = ("Always squash a merge.", "Never squash a release merge.")
    import_facts(services, project, *rules)
    with services.context.database.write() as db:
        findings.save(
            db, project, [Finding(FindingKind.CONTRADICTION, (1, 2), score, rules)], (), services.context.now()
        )
    assert [found.doubtful for found in today(services.context, project).findings] == [not is_told]
    given = hook(services, "SessionStart", repo, source="startup")["additionalContext"]
    assert ("In conflict" in given, all(rule in given for rule in rules)) == (is_told, True)
