"""Measures accuracy: python -m benchmarks.accuracy [MEASURE ...]. Without any, it runs all that it has the data for."""

import json
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from app.agents.claude.layout import slug
from benchmarks import check_accuracy, extraction_accuracy, record_accuracy
from benchmarks.sandbox import DATA, Row, Sandbox, sandbox
from benchmarks.scores import json_lines, scores
from training.sources import SHARED

CONFLICTS = ("contradiction", "superseded")


def stores(box: Sandbox) -> None:
    """Prints how well deep dreams find the conflicts and duplicates in the invented stores that are for tuning."""
    tuned = ("stores", "stores-everyday", "stores-small-edits", "stores-requirements")
    _score_stores(box, [*(DATA / name for name in tuned), *SHARED.glob("evals/stores")])


def held_out_stores(box: Sandbox) -> None:
    _score_stores(box, [DATA / "stores-held-out", DATA / "stores-requirements-held-out"])


def _score_stores(box: Sandbox, folders: list[Path]) -> None:
    for folder in folders:
        kinds: dict[object, str] = {}
        duplicates: set[object] = set()
        found: dict[bool, set[object]] = {True: set(), False: set()}
        for file in sorted(folder.glob("*.json")):
            store, project = json.loads(file.read_bytes()), box.project(file.stem)
            box.import_facts(project, (fact | {"external_id": fact["id"]} for fact in store["facts"]))
            kinds |= {(file, frozenset((pair["a"], pair["b"]))): pair["kind"] for pair in store["conflicts"]}
            duplicates |= {(file, frozenset(pair)) for pair in store["duplicates"]}
            for finding in box.findings_of_deep_dream(project):
                pair = frozenset(fact["external_id"] for fact in finding["facts"])
                if pair not in map(frozenset, store["unclear"]):
                    found[finding["kind"] in CONFLICTS].add((file, pair))
        caught = Counter(kind for pair, kind in kinds.items() if pair in found[True])
        by_kind = ", ".join(f"{kind} {caught[kind]}/{total}" for kind, total in Counter(kinds.values()).items())
        print(f"{folder.parent.name}/{folder.name}: conflicts: {scores(found[True], set(kinds))}")
        print(f"  by kind: {by_kind}")
        print(f"  duplicates: {scores(found[False], duplicates)}")
        print(f"  conflicts called duplicates: {len(found[False] & set(kinds))}", flush=True)


def plain_lines(box: Sandbox) -> None:
    """Prints what is raised among the lines of a CLAUDE.md that are all about different things."""
    for name, lines in json.loads((DATA / "plain-lines.json").read_bytes()).items():
        project = box.project(name)
        (project / "CLAUDE.md").write_text("".join(f"- {line}\n" for line in lines), encoding="utf-8")
        print(f"{len(lines)} plain lines raise {[found['passages'] for found in box.findings_of_deep_dream(project)]}")


def files(box: Sandbox) -> None:
    """Prints the alarms in real files as they are, then the share of planted contradictions that is caught."""
    planted = json_lines(DATA / "planted.jsonl")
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


def recall(box: Sandbox) -> None:
    """Prints how well recall finds the facts that a prompt needs, and how often it rightly stays silent.

    Duplicates count once. Each prompt is also put to the next store, where little if anything bears on it.
    """
    queries = json_lines(DATA / "queries.jsonl")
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


Measures = dict[str, Callable[[Sandbox], None]]

INVENTED: Measures = {
    "stores": stores,
    "held-out-stores": held_out_stores,
    "plain-lines": plain_lines,
    "histories": extraction_accuracy.histories,
    "held-out-histories": extraction_accuracy.held_out_histories,
    "permissions": extraction_accuracy.permissions,
    "requests": extraction_accuracy.requests,
    "recall": recall,
}
REAL: Measures = {
    "files": files,
    "prompts": extraction_accuracy.prompts,
    "record": record_accuracy.record,
    "dead-references": check_accuracy.dead_references,
}

if __name__ == "__main__":
    possible = INVENTED | (REAL if SHARED.is_dir() else {})
    if not set(sys.argv[1:]) <= possible.keys():
        sys.exit(f"The measures are {', '.join(INVENTED)} and, with the real data in {SHARED}, {', '.join(REAL)}.")
    for measure in sys.argv[1:] or possible:
        with sandbox() as fresh:
            possible[measure](fresh)
