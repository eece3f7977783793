"""The child process that holds the judge. The owner imports this for its types, and loads no model."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from app.domain.verdicts import Appraisal, Verdict
from app.system.child import OnProgress, give_way, serve

if TYPE_CHECKING:
    from app.models.judge import Judge


class JudgeWorker:
    """Runs the judge for the owner, loading it when it is first needed."""

    def __init__(self, on_progress: OnProgress) -> None:
        self._on_progress = on_progress

    @cached_property
    def _judge(self) -> "Judge":
        from app.models.judge import Judge

        return Judge(self._on_progress)

    def download_models(self) -> None:
        """Downloads every model, the index's too, so that the index goes on answering meanwhile."""
        from app.models.hub import fetch_all

        fetch_all(self._on_progress)

    def readable(self, texts: Sequence[str]) -> list[bool]:
        from app.models.language import is_english

        return [is_english(text) for text in texts]

    def compare(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        return self._judge.compare(pairs)

    def appraise(self, clauses: Sequence[str]) -> list[Appraisal]:
        return self._judge.appraise(clauses)


if __name__ == "__main__":
    # The judge can work for an hour. The index keeps its priority, since prompts and searches wait for it.
    give_way()
    serve(JudgeWorker)
