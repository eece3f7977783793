"""Builds the objects and wires them together."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from app.api.server import ANY_PORT, PREFERRED_PORT, Server
from app.desktop.notifications import Notifications
from app.desktop.shell import Desktop
from app.runtime.quitting import quit_on_signals
from app.services.admin.doctor import Doctor
from app.services.admin.overview import Overview
from app.services.admin.setup import Setup
from app.services.base.activity import Activity
from app.services.base.context import Context
from app.services.capture.capture import Capture
from app.services.capture.ingest import Ingest
from app.services.capture.notes import Notes
from app.services.curation.distil import Distiller
from app.services.curation.instructions.promoting import Promoting
from app.services.curation.instructions.settling import Settling
from app.services.curation.memory.dream import MemoryDream
from app.services.curation.memory.insights import MemoryInsights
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
from app.services.dreams.pair_search import PairSearch
from app.services.dreams.reports import Reports
from app.services.dreams.review import Review
from app.services.dreams.second_opinion import SecondOpinion
from app.services.facts.fact_entry import FactEntry
from app.services.facts.fact_list import FactList
from app.services.facts.learn import Learn
from app.services.facts.repetition import Repetition
from app.services.forgetting.forget import Forget
from app.services.forgetting.retention import Retention
from app.services.inference.comparing import Comparing
from app.services.inference.index import Index
from app.services.inference.judging import Judging
from app.services.llm.language_model import LanguageModel
from app.services.monologue.inspector import Inspector
from app.services.monologue.interruptions import Interruptions
from app.services.monologue.monologue import Monologue
from app.services.monologue.recent_work import RecentWork
from app.services.monologue.replay import Replay
from app.services.monologue.suggestions import Suggestions
from app.services.privacy.pause import Pause
from app.services.projects.projects import Projects
from app.services.projects.sessions import Sessions
from app.services.recall.fixes import Fixes
from app.services.recall.hooks import Hooks
from app.services.recall.keyword_index import KeywordIndex
from app.services.recall.matching import Matching
from app.services.recall.meaning_index import MeaningIndex
from app.services.recall.recall import Recall
from app.services.recall.search import Search
from app.services.recall.session_diff import SessionDiffs
from app.services.record.index import RecordIndex
from app.services.record.search import RecordSearch
from app.services.suite import Services
from app.store.database import Database
from app.system.clock import Clock, utc_now
from app.system.heap import end_of_start, share_one_heap
from app.system.logs import log_to
from app.system.owner import Address, Ownership
from app.system.paths import Paths
from app.system.settings import SettingsFile

if TYPE_CHECKING:
    from app.runtime.demo import Demo


def build_services(paths: Paths, now: Clock = utc_now) -> Services:
    paths.create_home()
    settings = SettingsFile(paths.settings)
    settings.load()
    activity = Activity()
    database = Database(paths.database, backups_in=paths.backups, marks_in=paths.marks, on_change=activity.changed)
    context = Context(database, paths, settings, activity, now)
    index, judging, record_index = Index(context), Judging(context), RecordIndex(context)
    record_search = RecordSearch(context, record_index)
    comparing = Comparing(index, judging)
    pause, notes, sessions = Pause(context), Notes(context), Sessions(context)
    repetition = Repetition(context, comparing, judging)
    learn = Learn(context, judging, repetition)
    replay, interruptions, breaches = Replay(), Interruptions(context), Breaches(context, comparing)
    monologue, recent_work = Monologue(context, replay, interruptions), RecentWork(context, replay)
    file_check = FileCheck(context)
    dreamer = Dreamer(context, notes, learn, PairSearch(context, comparing), breaches, recent_work, file_check)
    projects, overview, keyword_index = Projects(context), Overview(context, pause, dreamer), KeywordIndex(context)
    matching = Matching(context, MeaningIndex(context, index), keyword_index)
    recall = Recall(context, matching, recent_work)
    memory_files = MemoryFiles(context)
    language_model, staging = LanguageModel(context), Staging(context, memory_files)
    memory_survey = MemorySurvey(context, comparing)
    memory_dream = MemoryDream(context, memory_survey, MemoryInsights(language_model), staging)
    capture = Capture(context, pause, Ingest(context), sessions, notes, learn, monologue, record_index)
    return Services(
        context=context,
        breaches=breaches,
        capture=capture,
        distiller=Distiller(context, language_model, staging, repetition),
        doctor=Doctor(context, overview, index, judging),
        dreamer=dreamer,
        fact_entry=FactEntry(context),
        fact_list=FactList(context),
        file_check=file_check,
        fixes=Fixes(context),
        forget=Forget(context, capture, index, record_index),
        hooks=Hooks(context, pause, projects, recall, matching),
        inbox=Inbox(context),
        index=index,
        inspector=Inspector(context),
        interruptions=interruptions,
        judging=judging,
        language_model=language_model,
        learn=learn,
        matching=matching,
        memory_dream=memory_dream,
        memory_files=memory_files,
        memory_survey=memory_survey,
        memory_upkeep=MemoryUpkeep(context, pause, memory_files, memory_dream),
        overview=overview,
        pause=pause,
        projects=projects,
        promoting=Promoting(context, notes, comparing),
        recall=recall,
        record_index=record_index,
        reports=Reports(context),
        retention=Retention(context, capture, record_index),
        review=Review(context, comparing),
        search=Search(context, matching, keyword_index, record_search),
        second_opinion=SecondOpinion(context, language_model),
        session_diffs=SessionDiffs(context),
        sessions=sessions,
        settling=Settling(context, notes, comparing, memory_files),
        setup=Setup(paths),
        staging=staging,
        suggestions=Suggestions(context),
        recent_work=recent_work,
        topic_dream=TopicDream(context, projects, matching, record_search, comparing, language_model, staging),
        undo=Undo(context, memory_files),
    )


@contextmanager
def serve_one_command(paths: Paths) -> Iterator[Address]:
    """Serves the API to a command that finds no app running, and yields its address. The caller holds the lock."""
    log_to(paths.log)
    with closing(build_services(paths)) as services, closing(Server(services, ANY_PORT)) as server:
        try:
            yield server.address
        finally:
            services.interrupt()


def run_resident(
    paths: Paths,
    ownership: Ownership,
    announce: Callable[[Address], None],
    *,
    desktop: bool,
    show_window: bool = False,
    demo: "Demo | None" = None,
) -> None:
    """Runs the server, the background work and the desktop until Quit or a signal. The caller holds the lock."""
    log_to(paths.log)
    share_one_heap()
    quitting = quit_on_signals(paths.log)
    with ExitStack() as stack:
        services = stack.enter_context(closing(build_services(paths, demo.now if demo else utc_now)))
        shell = stack.enter_context(closing(Desktop(services, paths, quitting, enabled=desktop)))
        server = stack.enter_context(closing(Server(services, PREFERRED_PORT, shell.show_window)))
        shell.connect(server.address, server.keys.one_time_address)
        stack.enter_context(closing(Notifications(services, shell.show)))
        ownership.publish(server.address)
        announce(server.address)
        # Imported here, so that requests are answered sooner.
        from app.runtime.background import Background

        stack.enter_context(demo.running(services) if demo else closing(Background(services)))
        stack.callback(ownership.withdraw_address)
        end_of_start()
        shell.run(show_window=show_window)
