"""Scores which prompts become facts."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path

from benchmarks.sandbox import DATA, Row, Sandbox
from benchmarks.scores import json_lines
from training.real_text import labelled_prompts

FIRST_CANDIDATES = 20


def prompts(box: Sandbox) -> None:
    """Prints how well the lasting facts are found in the real prompts of people who are left out of training."""
    _score(box, labelled_prompts(training=False))


def histories(box: Sandbox) -> None:
    """Prints the same for invented people, who each repeat a permission, praise, boilerplate and a document's text."""
    _score(box, [row for name in ("one", "two") for row in json_lines(DATA / "histories" / f"{name}.jsonl")])


def held_out_histories(box: Sandbox) -> None:
    _score(box, [row for file in sorted(DATA.glob("histories/held-out-*")) for row in json_lines(file)])


def _score(box: Sandbox, rows: Sequence[Row]) -> None:
    """A fact counts once: as right if any of its prompts holds a fact, and as wrong if all are known to hold none."""
    labels: dict[object, str] = {}
    at = datetime.now(UTC) - timedelta(days=20)
    for (name, _), group in groupby(rows, lambda row: (row["project"], row["session"])):
        own, at = list(group), at + timedelta(minutes=20)
        turns = [turn for row in own for turn in (("assistant", row["previous_reply"] or ""), ("user", row["text"]))]
        written = box.write_session(box.project(name), turns, at)
        labels |= dict(zip(written[1::2], (row["label"] for row in own), strict=True))
    skipped = box.run("scan")["prompts_in_other_languages"]
    lasting = {message for message, label in labels.items() if label == "fact"}
    print(f"{len(labels)} prompts, of which {len(lasting)} hold a fact; {skipped} skipped for their language")
    active, candidates = (box.run("facts", "list", "--status", status) for status in ("active", "candidate"))
    for name, facts in (
        ("active", active),
        ("first candidates", candidates[:FIRST_CANDIDATES]),
        ("all", active + candidates),
    ):
        sources = [{entry["message_id"] for entry in fact["evidence"]} for fact in facts]
        right = sum(not lasting.isdisjoint(messages) for messages in sources)
        wrong = sum({labels[message] for message in messages} == {"none"} for messages in sources)
        precision, recall = right / max(right + wrong, 1), len(lasting & set().union(*sources)) / len(lasting)
        print(
            f"  {name}: precision {precision:.2f} ({right} right, {wrong} wrong of {len(facts)}), recall {recall:.2f}"
        )


def permissions(box: Sandbox) -> None:
    """Prints how many permissions, and how many rules, become active when each is said in four sessions."""
    lines = json_lines(DATA / "permissions.jsonl")
    by_project = {str(box.project(f"project-{number}")): line for number, line in enumerate(lines)}
    for project, line in by_project.items():
        for _ in range(4):
            box.write_session(Path(project), [("user", line["text"]), ("assistant", "OK.")], datetime.now(UTC))
    box.run("scan")
    active = {fact["project"] for fact in box.run("facts", "list", "--status", "active")}
    for name, is_permission in (("permissions", True), ("rules", False)):
        own = {project for project, line in by_project.items() if line["permission"] is is_permission}
        print(f"{name} that become active: {len(own & active)} of {len(own)}")


def requests(box: Sandbox) -> None:
    """Prints how many requests to remember are kept in other languages, and how many other uses of the same words."""
    rows = {
        str(box.project(f"project-{number}")): row for number, row in enumerate(json_lines(DATA / "requests.jsonl"))
    }
    for project, row in rows.items():
        box.write_session(Path(project), [("user", row["text"]), ("assistant", "OK.")], datetime.now(UTC))
    box.run("scan")
    active = {fact["project"] for fact in box.run("facts", "list", "--status", "active")}
    totals = Counter((row["held_out"], row["kept"]) for row in rows.values())
    kept = Counter((row["held_out"], row["kept"]) for project, row in rows.items() if project in active)
    for group in sorted(totals):
        name = f"{'held-out' if group[0] else 'tuned'} {'requests' if group[1] else 'other uses'}"
        print(f"{name} kept: {kept[group]} of {totals[group]}")
