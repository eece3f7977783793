"""Holds all the services in one object."""

from dataclasses import dataclass

from app.services.admin.doctor import Doctor
from app.services.admin.overview import Overview
from app.services.admin.setup import Setup
from app.services.base.context import Context
from app.services.capture.capture import Capture
from app.services.curation.distil import Distiller
from app.services.curation.instructions.promoting import Promoting
from app.services.curation.instructions.settling import Settling
from app.services.curation.memory.dream import MemoryDream
from app.services.curation.memory.survey import MemorySurvey
from app.services.curation.memory.upkeep import MemoryUpkeep
from app.services.curation.memory_files import MemoryFiles
from app.services.curation.staging import Staging
from app.services.curation.topic_dream import TopicDream
from app.services.curation.undo import Undo
from app.services.dreams.breaches import Breaches
from app.services.dreams.dream import Dreamer
from app.services.dreams.file_check import FileCheck
from app.services.dreams.inbox import Inbox
from app.services.dreams.reports import Reports
from app.services.dreams.review import Review
from app.services.dreams.second_opinion import SecondOpinion
from app.services.facts.fact_entry import FactEntry
from app.services.facts.fact_list import FactList
from app.services.facts.learn import Learn
from app.services.forgetting.forget import Forget
from app.services.forgetting.retention import Retention
from app.services.inference.index import Index
from app.services.inference.judging import Judging
from app.services.llm.language_model import LanguageModel
from app.services.monologue.inspector import Inspector
from app.services.monologue.interruptions import Interruptions
from app.services.monologue.recent_work import RecentWork
from app.services.monologue.suggestions import Suggestions
from app.services.privacy.pause import Pause
from app.services.projects.projects import Projects
from app.services.projects.sessions import Sessions
from app.services.recall.fixes import Fixes
from app.services.recall.hooks import Hooks
from app.services.recall.matching import Matching
from app.services.recall.recall import Recall
from app.services.recall.search import Search
from app.services.recall.session_diff import SessionDiffs
from app.services.record.index import RecordIndex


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
    file_check: FileCheck
    fixes: Fixes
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
    promoting: Promoting
    recall: Recall
    record_index: RecordIndex
    reports: Reports
    retention: Retention
    review: Review
    search: Search
    second_opinion: SecondOpinion
    session_diffs: SessionDiffs
    sessions: Sessions
    settling: Settling
    setup: Setup
    staging: Staging
    suggestions: Suggestions
    recent_work: RecentWork
    topic_dream: TopicDream
    undo: Undo

    def interrupt(self) -> None:
        """Makes all running work end soon. Whatever it leaves undone is picked up at the next start."""
        self.context.activity.stop()
        self.index.child.close()
        self.record_index.child.close()
        self.judging.child.close()
        self.language_model.close()

    def close(self) -> None:
        self.interrupt()
        self.dreamer.close()
        self.matching.close()
        self.context.database.close()
