import pytest

from app.domain.facts import Category, Fact, Status
from app.domain.verdicts import Verdict
from app.engines.conflicts import find_conflicts, is_duplicate, sides_by_hash
from app.engines.differences import differ_in_detail
from app.engines.passages import passages
from app.engines.text import text_hash
from app.models.judge import Judge


@pytest.fixture(scope="module")
def judge(models):
    return Judge()


@pytest.mark.parametrize(
    ("older", "newer", "kind"),
    [
        ("Invoices are rendered with WeasyPrint.", "we generate the invoice PDFs using wkhtmltopdf", "contradiction"),
        ("Always squash before merging.", "dont squash when you merge", "contradiction"),
        ("Sessions time out after 30 minutes.", "A session expires after two hours.", "contradiction"),
        ("upload timeout is 1500ms", "An upload is given up on after three seconds.", "contradiction"),
        ("upload timeout is 3000ms", "An upload is given up on after three seconds.", "duplicate"),
        ("We use pnpm.", "We use npm.", "contradiction"),
        ("The kiosks have no network access.", "Each kiosk will fetch prices from a web API.", "contradiction"),
        ("The pump shall stop within 2 seconds.", "The pump shall stop within 5 seconds.", "contradiction"),
        ("Emails go out through Mailgun.", "We switched from Mailgun to Postmark for email.", "superseded"),
        ("We switched from Mailgun to Postmark for email.", "Emails go out through Mailgun.", "contradiction"),
        ("Store money as integer cents.", "amounts of money are kept as whole cents", "duplicate"),
        ("Staging logs at DEBUG.", "Production logs at WARNING.", None),
        ("API v1 returns XML.", "API v2 returns JSON.", None),
        ("Run unit tests with `make test`.", "Run integration tests with `make e2e`.", None),
        ("Don't use `any`.", "The one exception: `any` is allowed in generated code.", None),
        ("Format with black.", "Lint with flake8.", None),
        ("Maps are drawn with Leaflet.", "Designs are kept in Figma.", None),
        ("dont rename the exported helpers", "Don't log request bodies.", None),
        ("The clerk shall be able to add a supplier.", "The clerk shall be able to remove a supplier.", None),
        ("Alert the owner by mail and by text.", "Alert the owner by mail or by text.", "contradiction"),
        ("Jobs run on Celery.", "Jobs run on RQ.", "contradiction"),
        ("Errors are reported to Sentry.", "Errors are reported to Rollbar.", "contradiction"),
        ("Lock files are committed.", "keep package-lock.json out of git", "contradiction"),
    ],
)
def test_kinds_of_pair(judge, clock, older, newer, kind):
    facts = [
        Fact(number, 1, text, "", Category.CONVENTION, Status.ACTIVE, 1, 1, 1, clock(), clock())
        for number, text in enumerate((older, newer))
    ]
    verdicts = {(text_hash(older), text_hash(newer)): judge.compare([(older, newer)])[0]}
    assert [finding.kind for finding in find_conflicts(sides_by_hash(facts), verdicts)] == ([kind] if kind else [])


@pytest.mark.parametrize(("count", "conflict", "raised"), [(3, 0.7, 1), (4, 0.7, 0), (4, 0.99, 1)])
def test_one_sentence_about_many_things_is_a_list_unless_the_judge_is_sure(clock, count, conflict, raised):
    said = [f"The {name} service exports metrics." for name in ("mail", "search", "tax", "login")[:count]]
    facts = [
        Fact(number, 1, text, "", Category.CONVENTION, Status.ACTIVE, 1, 1, 1, clock(), clock())
        for number, text in enumerate(said)
    ]
    verdicts = {(text_hash(said[0]), text_hash(said[1])): Verdict(conflict, 0, 0, 0)}
    assert len(find_conflicts(sides_by_hash(facts), verdicts)) == raised


@pytest.mark.parametrize(("heading", "raised"), [("Protocol 1.4", 1), ("Protocol 1.5", 0)])
def test_notes_on_different_versions_are_no_conflict(clock, heading, raised):
    notes = [("The count is one byte.", "Protocol 1.4"), ("The count is a varint.", heading)]
    facts = [
        Fact(number, 1, text, under, Category.CONVENTION, Status.ACTIVE, 1, 1, 1, clock(), clock(), in_file=True)
        for number, (text, under) in enumerate(notes)
    ]
    sides = sides_by_hash(facts)
    assert len(find_conflicts(sides, {tuple(sides): Verdict(0.99, 0, 0, 0)})) == raised


@pytest.mark.parametrize(
    ("first", "second", "raised"),
    [
        ("i don't want any mockups, we ship the real thing", "do not push by hand, let the bot ship", 0),
        ("please never log tokens", "no emoji in headings", 0),
        ("don't use npm, use pnpm", "never use pnpm", 1),
        ("never squash", "always keep one commit for a branch", 1),
    ],
)
def test_two_prohibitions_conflict_only_over_one_thing(clock, first, second, raised):
    facts = [
        Fact(number, 1, text, "", Category.CONVENTION, Status.ACTIVE, 1, 1, 1, clock(), clock())
        for number, text in enumerate((first, second))
    ]
    sides = sides_by_hash(facts)
    assert len(find_conflicts(sides, {tuple(sides): Verdict(0.85, 0, 0, 0)})) == raised


def test_a_doubtful_pair_is_no_duplicate():
    pair = ("Notes are kept in Core Data.", "local storage is GRDB")
    assert [is_duplicate(*pair, Verdict(conflict, 0.55, 0, 0)) for conflict in (0.05, 0.4)] == [True, False]


def test_the_story_behind_a_short_note_is_not_compared():
    assert passages("Carts last a week\nWhy: stock has to go back on sale.", "Carts") == ["Carts: Carts last a week"]


def test_a_verdict_does_not_depend_on_its_batch(judge):
    pair = ("Indent with tabs.", "Indent with spaces.")
    alone, beside_a_long_one = judge.compare([pair])[0], judge.compare([("word " * 400, "other " * 400), pair])[1]
    assert alone.conflict == pytest.approx(beside_a_long_one.conflict, abs=1e-3)


@pytest.mark.parametrize(
    ("first", "second", "differ"),
    [
        ("Retry 3 times.", "Retry five times.", True),
        ("Tokens last 15 minutes.", "Tokens last 15 seconds.", True),
        ("We target Python 3.11.", "We target Python 3.12.", True),
        ("Deploy the app to Frankfurt on release.", "Deploy the app to Dublin on release.", True),
        ("Keep the helpers in `lib/util`.", "Keep the helpers in `lib/core`.", True),
        ("The cache is shared between workers.", "The cache is not shared between workers.", True),
        ("we use pnpm", "We use npm.", True),
        ("Always rebase before pushing.", "dont rebase when you push", True),
        ("Always rebase before pushing.", "dont push without rebasing", False),
        ("Never commit unless I ask.", "only commit when asked", False),
        ("Squash the commit.", "Squash the commits.", False),
        ("Tokens last 15 minutes.", "A token is valid for 900 seconds.", False),
        ("The debounce is 500 ms.", "Input is debounced by half a second.", False),
        ("Retry 3 times.", "Make three retries.", False),
        ("Wrap every returned error.", "No bare errors, add context to them.", False),
    ],
)
def test_a_number_a_name_or_a_negation_rules_out_a_duplicate(first, second, differ):
    assert differ_in_detail(first, second) is differ
