import json

from sqlmodel import col, select

from app.domain.dreams import Depth
from app.domain.facts import Status
from app.domain.turns import PERSON_KINDS
from app.store.tables import TurnRow


def stored_turns(services, kinds=PERSON_KINDS):
    services.capture.catch_up()
    with services.context.database.read() as db:
        return db.exec(select(TurnRow).where(col(TurnRow.kind).in_(kinds)).order_by(TurnRow.id)).all()


def said(services):
    return [turn.text for turn in stored_turns(services)]


def facts(services, *statuses, project=None):
    return services.fact_list.matching(project, statuses or list(Status))


def texts(services, *statuses, project=None):
    return sorted(fact.text for fact in facts(services, *statuses, project=project))


def import_facts(services, project, *lines):
    content = "".join(json.dumps({"text": line} if isinstance(line, str) else line) + "\n" for line in lines)
    return services.fact_entry.import_file(project, content.encode())


def dream(services, project, depth=Depth.DEEP):
    return services.reports.one(services.dreamer.start(project, depth).result())


def suggestions(services):
    """Oldest first."""
    services.capture.catch_up()
    return services.suggestions.recent(None)[::-1]


def hook(services, event, folder, session_id="new", **fields):
    """What the app answers, as the client would parse it."""
    sent = {"hook_event_name": event, "session_id": session_id, "cwd": str(folder), **fields}
    answer = services.hooks.answer(json.dumps(sent).encode())
    return json.loads(answer)["hookSpecificOutput"] if answer else {}


def open_pairs(services, project=None):
    return [(found.kind, *(fact.text for fact in found.facts)) for found in services.inbox.open_findings(project)]
