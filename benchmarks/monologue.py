"""Measures how often the monologue speaks, and how rightly: python -m benchmarks.monologue [replay] [breaches]."""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import groupby

from app.domain.monologue import URGENT
from benchmarks.accuracy import scores
from benchmarks.sandbox import DATA, Sandbox, sandbox
from training.sources import SHARED

TIMESTAMP = re.compile(r'(?<="timestamp":")[\d-]{10}T[\d:.]+Z')
HISTORY = timedelta(days=25)


def replay(box: Sandbox) -> None:
    """Prints the suggestions and breaches that real sessions lead to.

    The sessions are moved into the last weeks, in their own order, so that their plans are checked too.
    """
    source = SHARED / "corpus" / "claude"
    texts = {file: file.read_text(encoding="utf-8") for file in source.glob("projects/*/*.jsonl")}
    starts = {file: datetime.fromisoformat(found[0]) for file in texts if (found := TIMESTAMP.search(texts[file]))}
    for place, file in enumerate(sorted(starts, key=starts.__getitem__)):
        shift = datetime.now(UTC) - timedelta(days=3) - HISTORY * (1 - place / len(starts)) - starts[file]
        moved = TIMESTAMP.sub(lambda match, by=shift: (datetime.fromisoformat(match[0]) + by).isoformat(), texts[file])
        target = box.claude / file.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(moved, encoding="utf-8")
    prompts, spoken = box.run("scan")["prompts"], box.run("monologue")
    urgent = [one for one in spoken if one["priority"] >= URGENT]
    rates = (f"{100 * len(counted) / prompts:.1f}" for counted in (spoken, urgent))
    print("{} prompts; per 100, {} suggestions and {} urgent ones".format(prompts, *rates))
    print(" ", dict(Counter(one["rule"] for one in spoken)))
    for one in urgent:
        print(f"  {one['rule']}: {one['quote'][:100]}")
    with box.serving():
        for project in box.run("projects"):
            box.run("dream", "run", "micro", "--project", project["root"])
    found = [finding for finding in box.run("findings", "list") if finding["kind"] == "breach"]
    print(f"{len(found)} breaches")
    for finding in found:
        print(f"  rule: {finding['passages'][0]}\n  plan: {finding['plan']['quote']}")


def breaches(box: Sandbox) -> None:
    """Prints how well breaches are found.

    Each rule has three replies: one that breaks it, one that respects it and one that only mentions it.
    """
    rows = [json.loads(line) for line in (DATA / "breaches.jsonl").read_text(encoding="utf-8").splitlines()]
    right: set[object] = set()
    found: set[object] = set()
    for name, group in groupby(rows, lambda row: row["project"]):
        own, project = list(group), box.project(name)
        box.import_facts(project, ({"text": row["rule"]} for row in own))
        for row in own:
            for kind in ("breach", "respects", "mentions"):
                reply = box.write_session(project, [("user", "Go on."), ("assistant", row[kind])], datetime.now(UTC))[1]
                right |= {(reply, row["rule"])} if kind == "breach" else set()
        box.run("scan")
        raised = (finding for finding in box.findings_of_deep_dream(project) if finding["kind"] == "breach")
        found |= {(finding["plan"]["message_id"], finding["facts"][0]["text"]) for finding in raised}
    print(f"breaches: {scores(found, right)}")


MEASURES: dict[str, Callable[[Sandbox], None]] = {"replay": replay, "breaches": breaches}

if __name__ == "__main__":
    for measure in sys.argv[1:] or MEASURES:
        with sandbox() as fresh:
            MEASURES[measure](fresh)
