"""Finds facts that name a file, script or package manager that the repository no longer has."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from app.domain.facts import Fact
from app.domain.findings import Finding, FindingKind
from app.domain.repository import Repository
from app.engines.signals import is_negated
from app.engines.text import sentences

SCORE = 0.55
LOCK_FILES = (
    {
        "npm": ("package-lock.json",),
        "yarn": ("yarn.lock",),
        "pnpm": ("pnpm-lock.yaml",),
        "bun": ("bun.lock", "bun.lockb"),
    },
    {"poetry": ("poetry.lock",), "pipenv": ("Pipfile.lock",), "uv": ("uv.lock",), "pdm": ("pdm.lock",)},
)

_PATH = re.compile(r"(?<![\w/.:~$<{*\\-])(?:\./)?((?:\.?[\w-]+(?:\.[\w-]+)*/)*\.?[\w-]+(?:\.[\w-]+)*/?)(?![\w/*<{])")
_SCRIPT = re.compile(r"\b(?:npm|pnpm|yarn|bun) run ([a-z][\w:-]*\w)(?![\w:./*<-])|`(make|just) ([a-z][\w-]*)(?=[` ])")
_NOT_A_CLAIM = re.compile(
    r"\b(?:e\.g|for example|such as|like|creat\w+|generat\w+|writ(?:es?|ten) to|remov\w+|delet\w+|renam\w+|replac\w+"
    r"|moved|dropped|switched|migrated|used to|formerly|legacy|will|planned|todo|instead of|if|publish\w*|global\w*)\b",
    re.IGNORECASE,
)
_PLACEHOLDER = re.compile(r"foo|bar|example|sample|my[_-]|your|xxx|yyyy|path/to|name", re.IGNORECASE)


def find_stale(facts: Sequence[Fact], repository: Repository) -> list[Finding]:
    if not repository.files:
        return []
    checks = _Checks(repository)
    findings = []
    for fact in facts:
        claims = [claim for line in fact.text.splitlines() for claim in _claims(line)]
        missing = next(((claim, detail) for claim in claims for detail in checks.missing(claim)), None)
        if missing:
            findings.append(Finding(FindingKind.STALE, (fact.id,), SCORE, (missing[0],), missing[1]))
    return findings


def _claims(line: str) -> Iterator[str]:
    """Yields the parts of a line that say something exists. "Never use npm" is no claim that npm is here."""
    for sentence in sentences(line):
        if not _NOT_A_CLAIM.search(sentence):
            for part in re.split(r"[,;] ", sentence):
                if is_negated(part):
                    break
                yield part


def _endings(path: str) -> Iterator[str]:
    """Yields every way to name a file or one of its folders, since notes name them from any subfolder."""
    parts = path.split("/")
    return ("/".join(parts[start:end]) for end in range(1, len(parts) + 1) for start in range(end))


class _Checks:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._is_ignored = repository.checkout.is_unlisted
        self._known = _scripts(repository)
        self._present = {ending for path in repository.files for ending in _endings(path)}
        self._removed = {ending: commit for path, commit in repository.deleted.items() for ending in _endings(path)}

    def missing(self, claim: str) -> Iterator[str]:
        yield from self._files(claim)
        yield from self._scripts(claim)
        yield from self._package_managers(claim)

    def _files(self, claim: str) -> Iterator[str]:
        for written in _PATH.findall(claim):
            path = PurePosixPath(written)
            name = str(path)
            is_file = bool(re.fullmatch(r"\.[a-z]\w{0,5}", path.suffix))
            if not (is_file or "/" in written or name.endswith("file")) or name in self._present:
                continue
            removed = name in self._removed and (is_file or "/" in written or name in self._repository.deleted)
            unknown = is_file and "/" in name and path.parts[0] in self._present and not _PLACEHOLDER.search(name)
            if (removed or unknown) and not self._is_ignored(written):
                commit = self._removed.get(name)
                yield f"{name} was removed in commit {commit}." if commit else f"The repository has no {name}."

    def _scripts(self, claim: str) -> Iterator[str]:
        for script, runner, target in _SCRIPT.findall(claim):
            file = {"": "package.json", "make": "Makefile", "just": "justfile"}[runner]
            known = self._known.get(file)
            if known is None:
                if runner and file in self._removed:
                    yield f"The repository no longer has a {file}."
            elif (script or target) not in known and "%" not in known:
                yield f"No {file} in the repository defines “{script or target}”."

    def _package_managers(self, claim: str) -> Iterator[str]:
        for family in LOCK_FILES:
            locks = {name: file for name, files in family.items() for file in files if file in self._present}
            named = [name for name in family if re.search(rf"(?i)(?<![\w.-]){name}(?![\w-]|\.\w| packages?\b)", claim)]
            if locks and named and not set(named) & set(locks) and " -g" not in claim:
                yield f"The repository has {' and '.join(locks.values())}, and no {family[named[0]][0]}."


_TARGET = re.compile(r"^@?([\w%](?:[\w%./ -]*+(?=:)|[\w%./-]*+(?= [^:=\n]*+=)))[^:\n]*+:(?!=)", re.MULTILINE)
_INCLUDE = re.compile(r"^-?(?:include|import|mod) ", re.MULTILINE)


def _scripts(repository: Repository) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for path in repository.files:
        name = path.rpartition("/")[2]
        with suppress(ValueError, AttributeError, TypeError, RecursionError):
            if name == "package.json":
                found[name].update(json.loads(repository.checkout.read(path) or "").get("scripts", {}))
            elif runner := {"makefile": "Makefile", "justfile": "justfile"}.get(name.lower()):
                source = repository.checkout.read(path) or ""
                found[runner].update(target for line in _TARGET.findall(source) for target in line.split())
                if _INCLUDE.search(source):
                    found[runner].add("%")
    return found
