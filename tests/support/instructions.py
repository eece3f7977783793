from app.domain.findings import Finding, FindingKind
from app.engines.passages import passages
from app.store import findings
from tests.support.store import facts


def write_files(services, root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
    services.capture.catch_up()


def fact_with(services, words):
    [found] = (fact for fact in facts(services) if words in fact.text)
    return found


def finding_between(services, project, *words, kind=FindingKind.CONTRADICTION):
    """Stores what a dream would about the facts with these words, and returns its id."""
    sides = [fact_with(services, one) for one in words]
    said = [
        next((part for part in passages(fact.text, fact.heading) if one in part), fact.text)
        for one, fact in zip(words, sides, strict=True)
    ]
    ids = tuple(fact.id for fact in sides)
    with services.context.database.write() as db:
        findings.save(db, project, [Finding(kind, ids, 0.9, tuple(said))], (), services.context.now())
    return next(one.id for one in services.inbox.open_findings(project) if set(one.fact_ids) == set(ids))


def state(services):
    """All that undo must bring back, as it is after a fresh look at the files."""
    services.capture.catch_up()
    return (
        sorted(
            (one.id, one.project, one.text, one.heading, one.status, one.in_file, one.superseded_by, str(one.evidence))
            for one in facts(services)
        ),
        [one.id for one in services.inbox.open_findings(None)],
    )
