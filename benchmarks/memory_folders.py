"""Measures what `memory check` finds in invented folders and in real ones: python -m benchmarks.memory_folders."""

import json
import shutil
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.accuracy import CONFLICTS
from benchmarks.sandbox import DATA, Row, Sandbox, sandbox
from benchmarks.scores import json_lines
from training.sources import SHARED

CORPUS = SHARED / "corpus"


def note(name: str, description: str, body: str) -> str:
    """Returns the text of a topic file with front matter."""
    return f"---\nname: {name}\ndescription: {json.dumps(description)}\nmetadata:\n  type: feedback\n---\n\n{body}\n"


def invented(root: Path) -> Iterator[tuple[Path, list[list[str]]]]:
    """Writes and yields each invented folder with its faults.

    A fault is a kind, then the files or the words that a report of it must name.
    """
    for source in sorted((DATA / "memory-folders").glob("*.toml")):
        spec = tomllib.loads(source.read_text(encoding="utf-8"))
        files = {"MEMORY.md": "# Memory index\n\n"} | spec.get("files", {})
        for file, name, description, body, hook in spec.get("notes", []):
            files[file] = note(name, description, body)
            files["MEMORY.md"] += f"- [{name}]({file}) — {hook}\n" if hook else ""
        (root / source.stem).mkdir(exist_ok=True)
        for file, text in files.items():
            (root / source.stem / file).write_text(text, encoding="utf-8")
        yield root / source.stem, spec["faults"]


def planted(root: Path) -> Iterator[tuple[Path, list[list[str]]]]:
    """Yields copies of real folders, each with new notes that contradict its own, and those faults."""
    rows = json_lines(DATA / "planted.jsonl")
    for source in sorted({Path(row["file"]).parent for row in rows if row["file"].startswith("memory/")}):
        folder = shutil.copytree(CORPUS / source, root / source.name, copy_function=shutil.copyfile, dirs_exist_ok=True)
        folder.chmod(0o755)
        faults = []
        for number, row in enumerate(row for row in rows if Path(row["file"]).parent == source):
            (folder / f"new_{number}.md").write_text(note(f"new-{number}", "", row["text"]), encoding="utf-8")
            faults.append(["contradiction", f"new_{number}.md"])
        yield folder, faults


def reports(found: Row, fault: list[str]) -> bool:
    """Says whether something that the check found is a report of this fault."""
    kind, *named = fault
    same_kind = found["kind"] == kind or {found["kind"], kind} <= set(CONFLICTS)
    return same_kind and all(words in f"{found['file']} {found['detail']}" for words in named)


def measure(box: Sandbox) -> None:
    wanted, caught, false = Counter[str](), Counter[str](), 0
    for folder, faults in invented(box.root):
        found = box.run("memory", "check", folder)
        wanted.update(fault[0] for fault in faults)
        caught.update(fault[0] for fault in faults if any(reports(one, fault) for one in found))
        false += sum(not any(reports(one, fault) for fault in faults) for one in found)
    print("invented folders:", *(f"{kind} {caught[kind]} of {wanted[kind]}," for kind in wanted), f"{false} false")
    if not CORPUS.is_dir():
        return
    for source in sorted((CORPUS / "memory").iterdir()):
        print(f"{source.name}: {dict(Counter(one['kind'] for one in box.run('memory', 'check', source)))}")
    hits = []
    for folder, faults in planted(box.root):
        found = box.run("memory", "check", folder)
        hits += [any(reports(one, fault) for one in found) for fault in faults]
    print(f"contradictions planted in real folders: {sum(hits)} of {len(hits)}")


if __name__ == "__main__":
    with sandbox() as fresh:
        measure(fresh)
