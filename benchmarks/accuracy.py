"""Measures accuracy: python -m benchmarks.accuracy [stores] [files] [prompts] [permissions] [recall]."""

import json
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path
from statistics import mean

from app.agents.claude.layout import slug
from benchmarks.sandbox import DATA, Row, Sandbox, sandbox
from training.real_text import SHARED, labelled_prompts

CONFLICTS = ("contradiction", "superseded")


def scores(found: set[object], right: set[object]) -> str:
    """Returns precision, recall and F1 as a line to print."""
    hits = len(found & right)
    precision, recall = hits / max(len(found), 1), hits / len(right)
    f1 = 2 * hits / (len(found) + len(right))
    counts = f"{hits} of {len(right)}, {len(found) - hits} false"
    return f"precision {precision:.2f}, recall {recall:.2f}, F1 {f1:.2f} ({counts})"


def stores(box: Sandbox) -> None:
    """Prints how well deep dreams find the conflicts and duplicates in the invented stores."""
    for folder in ("stores", "stores-everyday", "stores-small-edits"):
        kinds: dict[object, str] = {}
        duplicates: set[object] = set()
        found: dict[bool, set[object]] = {True: set(), False: set()}
        for file in sorted((DATA / folder).glob("*.json")):
            store, project = json.loads(file.read_bytes()), box.project(file.stem)
            box.import_facts(project, (fact | {"external_id": fact["id"]} for fact in store["facts"]))
            kinds |= {(file, frozenset((pair["a"], pair["b"]))): pair["kind"] for pair in store["conflicts"]}
            duplicates |= {(file, frozenset(pair)) for pair in store["duplicates"]}
            for finding in box.findings_of_deep_dream(project):
                pair = frozenset(fact["external_id"] for fact in finding["facts"])
                if pair not in map(frozenset, store["unclear"]):
                    found[finding["kind"] in CONFLICTS].add((file, pair))
        caught = Counter(kind for pair, kind in kinds.items() if pair in found[True])
        print(f"{folder}: conflicts: {scores(found[True], set(kinds))}")
        print(
            "  by kind:", ", ".join(f"{kind} {caught[kind]}/{total}" for kind, total in Counter(kinds.values()).items())
        )
        print(f"  duplicates: {scores(found[False], duplicates)}")
        print(f"  conflicts called duplicates: {len(found[False] & set(kinds))}")


def files(box: Sandbox) -> None:
    """Prints the alarms in real files as they are, then the share of planted contradictions that is caught."""
    planted = [json.loads(line) for line in (DATA / "planted.jsonl").read_text(encoding="utf-8").splitlines()]
    facts = alarms = duplicates = caught = 0
    for folder in sorted({Path(row["file"]).parent for row in planted}):
        project = _install(box, SHARED / "corpus" / folder)
        found = box.findings_of_deep_dream(project)
        facts += len(box.run("facts", "list", "--project", project))
        alarms += sum(finding["kind"] in CONFLICTS for finding in found)
        duplicates += sum(finding["kind"] == "duplicate" for finding in found)
        own = [row for row in planted if Path(row["file"]).parent == folder]
        # Planted in a file of the project, where the bar for an alarm is highest.
        (project / "CLAUDE.local.md").write_text("".join(f"- {row['text']}\n" for row in own), encoding="utf-8")
        found = [finding for finding in box.findings_of_deep_dream(project) if finding["kind"] in CONFLICTS]
        caught += sum(any(_joins(finding, line, row) for finding in found) for line, row in enumerate(own, 1))
    print(f"real files: {alarms} conflict alarms in {facts} facts ({100 * alarms / facts:.1f} per 100)")
    print(f"  duplicates raised: {duplicates}; planted contradictions caught: {caught} of {len(planted)}")


def _install(box: Sandbox, source: Path) -> Path:
    project = box.project(source.name)
    target = box.claude / "projects" / slug(str(project)) / "memory" if source.parent.name == "memory" else project
    target.mkdir(parents=True, exist_ok=True)
    for file in source.iterdir():
        shutil.copyfile(file, target / file.name.removesuffix(".txt"))
    return project


def _joins(finding: Row, planted_line: int, row: Row) -> bool:
    quotes = [evidence for fact in finding["facts"] for evidence in fact["evidence"]]
    contradicted = (SHARED / "corpus" / row["file"]).read_text(encoding="utf-8").split("\n")[row["line"] - 1].strip()
    has_planted = any(q["path"].endswith("CLAUDE.local.md") and q["line"] == planted_line for q in quotes)
    return has_planted and any(contradicted in quote["quote"] for quote in quotes)


def prompts(box: Sandbox) -> None:
    """Prints how well the lasting facts in real prompts are found."""
    labels: dict[object, str] = {}
    at = datetime.now(UTC) - timedelta(days=20)
    for (name, _), group in groupby(labelled_prompts(training=False), lambda row: (row["project"], row["session"])):
        rows, at = list(group), at + timedelta(minutes=20)
        turns = [turn for row in rows for turn in (("assistant", row["previous_reply"] or ""), ("user", row["text"]))]
        written = box.write_session(box.project(name), turns, at)
        labels |= dict(zip(written[1::2], (row["label"] for row in rows), strict=True))
    box.run("scan")
    facts = box.run("facts", "list", "--status", "all")
    lasting = {message for message, label in labels.items() if label == "fact"}
    for statuses in (("active",), ("active", "candidate")):
        cited = {entry["message_id"] for fact in facts if fact["status"] in statuses for entry in fact["evidence"]}
        scored = {message for message in cited if labels[message] != "unclear"}
        print(f"{len(labels)} prompts, {' and '.join(statuses)}: {scores(scored, lasting)}")


def permissions(box: Sandbox) -> None:
    """Prints how many permissions, and how many rules, become active when each is said in four sessions."""
    lines = [json.loads(line) for line in (DATA / "permissions.jsonl").read_text(encoding="utf-8").splitlines()]
    by_project = {str(box.project(f"project-{number}")): line for number, line in enumerate(lines)}
    for project, line in by_project.items():
        for _ in range(4):
            box.write_session(Path(project), [("user", line["text"]), ("assistant", "OK.")], datetime.now(UTC))
    box.run("scan")
    active = {fact["project"] for fact in box.run("facts", "list", "--status", "active")}
    for name, is_permission in (("permissions", True), ("rules", False)):
        own = {project for project, line in by_project.items() if line["permission"] is is_permission}
        print(f"{name} that become active: {len(own & active)} of {len(own)}")


def recall(box: Sandbox) -> None:
    """Prints how well recall finds the facts that a prompt needs, and how often it rightly stays silent.

    Duplicates count once. Each prompt is also put to the next store, where little if anything bears on it.
    """
    queries = [json.loads(line) for line in (DATA / "queries.jsonl").read_text(encoding="utf-8").splitlines()]
    known = {file.stem: json.loads(file.read_bytes()) for file in sorted((DATA / "stores").glob("*.json"))}
    shares, silences, sizes, elsewhere = [], [], [], []
    with box.serving():
        for name, store in known.items():
            box.import_facts(box.project(name), (fact | {"external_id": fact["id"]} for fact in store["facts"]))
        for query in queries:
            original = {second: first for first, second in known[query["store"]]["duplicates"]}
            found = box.run("recall", query["prompt"], "--project", box.project(query["store"]))
            given = [original.get(fact["external_id"], fact["external_id"]) for fact in found]
            if needed := {original.get(fact, fact) for fact in query["relevant"]}:
                shares.append(len(needed & set(given[:5])) / len(needed))
                sizes.append(len(given))
                other = list(known)[list(known).index(query["store"]) - 1]
                elsewhere.append(not box.run("recall", query["prompt"], "--project", box.project(other)))
            else:
                silences.append(not given)
    print(f"recall@5 {mean(shares):.2f} over {len(shares)} prompts, with {mean(sizes):.1f} facts given on average")
    print(f"  silent on {mean(silences):.2f} of {len(silences)} that need nothing")
    print(f"  silent on {mean(elsewhere):.2f} of those meant for another project")


MEASURES: dict[str, Callable[[Sandbox], None]] = {
    "stores": stores,
    "files": files,
    "prompts": prompts,
    "permissions": permissions,
    "recall": recall,
}

if __name__ == "__main__":
    for measure in sys.argv[1:] or MEASURES:
        with sandbox() as fresh:
            MEASURES[measure](fresh)
