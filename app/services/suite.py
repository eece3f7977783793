from dataclasses import dataclass

from app.services.breaches import Breaches
from app.services.context import Context
from app.services.doctor import Doctor
from app.services.dream import Dreamer
from app.services.fact_entry import FactEntry
from app.services.fact_list import FactList
from app.services.forgetting.forget import Forget
from app.services.hooks import Hooks
from app.services.inbox import Inbox
from app.services.index import Index
from app.services.inspector import Inspector
from app.services.interruptions import Interruptions
from app.services.judging import Judging
from app.services.learn import Learn
from app.services.llm.distil import Distiller
from app.services.llm.language_model import LanguageModel
from app.services.llm.second_opinion import SecondOpinion
from app.services.matching import Matching
from app.services.memory.dream import MemoryDream
from app.services.memory.files import MemoryFiles
from app.services.memory.survey import MemorySurvey
from app.services.memory.upkeep import MemoryUpkeep
from app.services.overview import Overview
from app.services.pause import Pause
from app.services.projects import Projects
from app.services.reading.capture import Capture
from app.services.recall import Recall
from app.services.reports import Reports
from app.services.review import Review
from app.services.search import Search
from app.services.session_diff import SessionDiffs
from app.services.sessions import Sessions
from app.services.setup import Setup
from app.services.staging import Staging
from app.services.suggestions import Suggestions
from app.services.threads import Threads
from app.services.topic_dream import TopicDream


@dataclass(frozen=True)
class Services:
    """All that the tray, the API and the background jobs can do."""

    context: Context
    breaches: Breaches
    capture: Capture
    distiller: Distiller
    doctor: Doctor
    dreamer: Dreamer
    fact_entry: FactEntry
    fact_list: FactList
    forget: Forget
    hooks: Hooks
    inbox: Inbox
    index: Index
    inspector: Inspector
    interruptions: Interruptions
    judging: Judging
    language_model: LanguageModel
    learn: Learn
    matching: Matching
    memory_dream: MemoryDream
    memory_files: MemoryFiles
    memory_survey: MemorySurvey
    memory_upkeep: MemoryUpkeep
    overview: Overview
    pause: Pause
    projects: Projects
    recall: Recall
    reports: Reports
    review: Review
    search: Search
    second_opinion: SecondOpinion
    session_diffs: SessionDiffs
    sessions: Sessions
    setup: Setup
    staging: Staging
    suggestions: Suggestions
    threads: Threads
    topic_dream: TopicDream

    def interrupt(self) -> None:
        """Makes all running work end soon. Whatever it leaves undone is picked up at the next start."""
        self.context.activity.stop()
        self.index.child.close()
        self.judging.child.close()
        self.language_model.close()

    def close(self) -> None:
        self.interrupt()
        self.dreamer.close()
        self.matching.close()
        self.context.database.close()
