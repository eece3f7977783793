"""Writes a check's result for a terminal, a program, code scanning or a pull request."""

import unicodedata
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from app.domain.instructions import Fault, FaultKind

if TYPE_CHECKING:
    from app.services.check.report import Report

# What each kind means, and what to do about it.
RULES = {
    FaultKind.STALE: (
        "An instruction names something that the repository does not have.",
        "Correct or remove the line. `dormouse check --fix` applies the renames that are beyond doubt.",
    ),
    FaultKind.OVERFLOW: (
        "An agent does not load all of an instruction file.",
        "Shorten the file, or move part of it to the folders that it is about.",
    ),
    FaultKind.DUPLICATE: (
        "An agent is told the same thing twice.",
        "Remove one of the two, so that they cannot drift apart.",
    ),
    FaultKind.CONTRADICTION: (
        "An agent is given two instructions that are at odds.",
        "Decide which holds, and correct or remove the other.",
    ),
}
_UNSEEN = ("Cc", "Cf", "Cs", "Zl", "Zp")
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def visible(text: str) -> str:
    """Returns a text as one line, in which each character that could steer a terminal or a CI runner is spelled out."""
    if not text.isprintable():
        text = "".join(
            ascii(one)[1:-1] if one != "\t" and unicodedata.category(one) in _UNSEEN else one for one in text
        )
    # GitHub's runner takes these for its own commands: one at the start of a line, the other anywhere.
    text = text.replace("##[", "## [")
    return text.replace("::", ": :", 1) if text.lstrip().startswith("::") else text


def as_text(report: "Report") -> list[str]:
    return [visible(f"{report.name(one.file)}:{one.line}: {one.kind}: {one.detail}") for one in report.faults]


def as_json(report: "Report") -> list[dict[str, Any]]:
    return [
        {"kind": one.kind, "file": report.name(one.file), "line": one.line, "detail": one.detail}
        for one in report.faults
    ]


def as_annotations(report: "Report") -> list[str]:
    """Returns GitHub's workflow commands, which name files from the repository's root."""
    return [
        f"::error file={visible(one.file.translate(_IN_PROPERTY))},line={one.line},title=dormouse {one.kind}"
        f"::{visible(one.detail).translate(_IN_MESSAGE)}"
        for one in report.faults
    ] + [f"::warning title=dormouse::{visible(warning).translate(_IN_MESSAGE)}" for warning in report.warnings]


def as_sarif(report: "Report") -> dict[str, Any]:
    """Returns a SARIF 2.1.0 log, which names files from the repository's root."""
    from importlib.metadata import version

    rules = [
        {
            "id": kind,
            "shortDescription": {"text": meaning},
            "fullDescription": {"text": f"{meaning} {remedy}"},
            "help": {"text": remedy},
            "defaultConfiguration": {"level": "error"},
        }
        for kind, (meaning, remedy) in RULES.items()
    ]
    notifications = [{"level": "warning", "message": _message(warning)} for warning in report.warnings]
    run = {
        "tool": {"driver": {"name": "Dormouse", "version": version("dormouse"), "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": list(map(_result, report.faults)),
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _result(fault: Fault) -> dict[str, Any]:
    return {
        "ruleId": fault.kind,
        "ruleIndex": list(RULES).index(fault.kind),
        "level": "error",
        "message": _message(fault.detail),
        "locations": [_location(fault.file, fault.line)],
        "relatedLocations": [{"id": 1, **_location(*fault.other)}] if fault.other else [],
    }


def _message(text: str) -> dict[str, str]:
    # A link among the file's own words would become one of the alert's.
    return {"text": visible(text).replace("](", "] (")}


def _location(file: str, line: int) -> dict[str, Any]:
    place = {"uri": quote(file, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": place, "region": {"startLine": line}}}
