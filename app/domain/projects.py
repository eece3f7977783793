from enum import StrEnum


class Switch(StrEnum):
    """What a person turns on or off for one project. Each value names a column of its row."""

    # Off excludes the project: it is not read, dreamed about, given memory or sent to a language model.
    CAPTURE = "capture"
    INJECT = "inject"
    NIGHTLY = "nightly"
    WRITE_FACTS = "write_facts"
