import re

import pytest

from app.domain.facts import Status
from app.domain.findings import Finding, FindingKind, Resolution
from app.domain.projects import Switch
from app.domain.verdicts import Verdict, ordered
from app.engines.text import text_hash
from app.models.adapters import judge_version
from app.store import findings, judgements
from tests.support.forgetting import forget_fact
from tests.support.store import facts, import_facts, open_pairs, texts

SEALED = "The service must make no outbound connections."
HOSTED = "Errors are reported to a hosted tracker."
TABS = "Indent with tabs."
REASON = "Reporting needs a connection."


def thinks(conflict, suspects=()):
    def reply(text):
        if text.startswith("Pair"):
            numbers = re.findall(r"^Pair (\d+)", text, re.MULTILINE)
            return {"opinions": [{"pair": int(number), "reason": REASON, "conflict": conflict} for number in numbers]}
        named = [int(line.split(".")[0]) for line in text.splitlines() if line.endswith(suspects)]
        return {"conflicts": [{"first": named[0], "second": named[-1]}, {"first": 1, "second": 99}] if named else []}

    return reply


def pairs_asked(chat):
    return sum(request.text.count("Pair ") for request in chat.requests)


def judge_finds(services, project, score):
    ids = tuple(fact.id for text in (SEALED, HOSTED) for fact in facts(services) if fact.text == text)
    with services.context.database.write() as db:
        found = Finding(FindingKind.CONTRADICTION, ids, score, (SEALED, HOSTED))
        findings.save(db, project, [found], (), services.context.now())


@pytest.fixture(autouse=True)
def _facts(services, project):
    import_facts(services, project, SEALED, HOSTED, TABS)


@pytest.mark.parametrize(("conflict", "score", "view"), [(True, 0.8, "these conflict"), (False, 0.3, "both can hold")])
def test_a_doubtful_finding_is_weighed_once_and_stays_open(services, chat, project, conflict, score, view):
    chat.script(thinks(conflict))
    for _ in range(2):
        judge_finds(services, project, 0.6)
        services.second_opinion.catch_up()
    [finding] = services.inbox.open_findings(project)
    assert (finding.score, finding.detail) == (score, f"The language model thinks that {view}: {REASON}")
    assert (pairs_asked(chat), len(texts(services, Status.ACTIVE))) == (1, 3)


def test_what_the_judge_is_sure_of_is_not_asked(services, chat, project):
    chat.script(thinks(False, (SEALED, HOSTED)))
    judge_finds(services, project, 0.95)
    services.second_opinion.catch_up()
    assert (pairs_asked(chat), services.inbox.open_findings(project)[0].score) == (0, 0.95)


@pytest.mark.parametrize(
    ("chance", "conflict", "asked", "found"), [(0.4, True, 1, 1), (0.4, False, 1, 0), (0.05, True, 0, 0)]
)
def test_a_borderline_pair_becomes_a_finding_if_the_model_says_so(services, chat, chance, conflict, asked, found):
    with services.context.database.write() as db:
        verdicts = {ordered(text_hash(SEALED), text_hash(HOSTED)): Verdict(chance, 0, 0, 0)}
        judgements.save_verdicts(db, judge_version(), verdicts)
    chat.script(thinks(conflict))
    services.second_opinion.catch_up()
    assert (pairs_asked(chat), len(open_pairs(services))) == (asked, found)


def test_a_hidden_conflict_is_found_and_stays_dismissed(services, chat, project):
    chat.script(thinks(True, (SEALED, HOSTED)))
    services.second_opinion.catch_up()
    assert open_pairs(services) == [(FindingKind.CONTRADICTION, SEALED, HOSTED)]
    services.review.resolve(services.inbox.open_findings(project)[0].id, Resolution.DISMISS)
    import_facts(services, project, "Releases are tagged.")
    services.second_opinion.catch_up()
    assert (open_pairs(services), pairs_asked(chat)) == ([], 1)
    assert re.findall(r"\(new\) (.*)", chat.requests[-1].text) == ["Releases are tagged."]
    assert SEALED in chat.requests[-1].text


def test_a_suspect_that_the_model_does_not_hold_to_is_no_finding(services, chat):
    chat.script(thinks(False, (SEALED, HOSTED)))
    services.second_opinion.catch_up()
    assert (pairs_asked(chat), open_pairs(services)) == (1, [])


def test_an_empty_opinion_is_asked_for_again_later(services, chat, project, clock):
    judge_finds(services, project, 0.6)
    chat.script({"opinions": []}, thinks(True))
    for _ in range(2):
        services.second_opinion.catch_up()
    assert (len(chat.requests), "no opinion" in services.second_opinion.fault()) == (1, True)
    clock.advance(minutes=11)
    services.second_opinion.catch_up()
    assert REASON in services.inbox.open_findings(project)[0].detail


def test_projects_are_never_mixed_and_one_that_is_off_is_not_sent(services, chat, home):
    for name in ("other", "private"):
        (home / name / ".git").mkdir(parents=True)
        last = services.projects.identify(str(home / name))
        import_facts(services, last, f"One {name} rule.", f"A second {name} rule.")
    (home / "empty" / ".git").mkdir(parents=True)
    services.projects.identify(str(home / "empty"))
    import_facts(services, None, "Answer briefly.", "Write British English.")
    services.projects.set_switch(last, Switch.CAPTURE, on=False)
    chat.script(thinks(False))
    services.second_opinion.catch_up()
    held = sorted((SEALED in one.text, "other" in one.text, "private" in one.text) for one in chat.requests)
    assert held == [(False, True, False), (True, False, False)]


def test_whether_a_finding_has_had_an_opinion_does_not_depend_on_its_wording(services, chat, project):
    chat.script(thinks(False))
    judge_finds(services, project, 0.6)
    services.second_opinion.catch_up()
    forget_fact(services, services.fact_entry.add(project, "The language model thinks that both can hold"))
    services.second_opinion.catch_up()
    [finding] = services.inbox.open_findings(project)
    assert ("thinks" in finding.detail, finding.score) == (False, 0.3)
