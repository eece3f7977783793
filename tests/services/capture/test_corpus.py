import shutil

from tests.support.store import facts, said, stored_turns
from tests.support.transcript import project_folder


def test_real_transcripts(services, paths, corpus):
    shutil.copytree(corpus / "claude", paths.claude, copy_function=shutil.copyfile)
    turns = stored_turns(services)
    assert 680 <= sum(turn.kind == "prompt" for turn in turns) <= 700
    assert 690 <= len({turn.message_id for turn in turns}) <= 740
    assert not [turn.text for turn in turns if turn.text.startswith(("<", "[Request", "Operation stopped"))]
    assert not [project for project in services.projects.overview() if "worktrees/" in project.root]
    before = facts(services), services.context.activity.revision
    assert stored_turns(services) == turns
    assert (facts(services), services.context.activity.revision) == before


def test_recordings_of_the_real_client_hold_no_unknown_row(services, paths, corpus):
    folder = project_folder(paths.claude, "recorded")
    folder.mkdir(parents=True)
    for file in [*corpus.glob("recorded/tui-*.jsonl"), *corpus.glob("recorded/print-*.jsonl")]:
        shutil.copyfile(file, folder / file.name)
    # It was queued and sent, then interrupted and sent again.
    assert said(services).count("QUEUEDPROMPT") == 2
    with services.context.database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT sum(unknown_rows + unreadable_lines) FROM cursor").scalar() == 0
