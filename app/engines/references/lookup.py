"""Answers what a repository has and had, by any of the ways to name it."""

from app.domain.repository import Repository


class Lookup:
    """Build one for a repository, and use it for all of its documents."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.present = {ending for path in repository.files for ending in _endings(path)}
        self.removed = {ending: commit for path, commit in repository.deleted.items() for ending in _endings(path)}


def _endings(path: str) -> list[str]:
    parts = path.split("/")
    return ["/".join(parts[start:end]) for end in range(1, len(parts) + 1) for start in range(end)]
