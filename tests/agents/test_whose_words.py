import pytest

from app.domain.turns import TurnKind
from app.store import turns
from tests.support.store import said, stored_turns, texts
from tests.support.transcript import REFUSED

RULE = "Remember that we deploy on Fridays."


@pytest.mark.parametrize(
    ("content", "fields"),
    [
        (RULE, {"isSidechain": True}),
        (RULE, {"isMeta": True}),
        (RULE, {"isCompactSummary": True}),
        (RULE, {"planContent": "A plan"}),
        (RULE, {"entrypoint": "sdk-cli"}),
        (RULE, {"promptSource": "sdk"}),
        (RULE, {"promptSource": "system"}),
        (RULE, {"origin": {"kind": "task-notification"}}),
        (f"<task-notification>{RULE}</task-notification>\nRead the output file.", {}),
        (f'<teammate-message teammate_id="qa">{RULE}</teammate-message>', {}),
        (f"<some-future-wrapper>{RULE}</some-future-wrapper>", {}),
        (f"<local-command-stdout>{RULE}</local-command-stdout>", {}),
        (f"<bash-input>echo {RULE}</bash-input>", {}),
        (f"<system-reminder>{RULE}</system-reminder>", {}),
        (f"Implement the following plan:\n\n{RULE}", {}),
        (f"This session is being continued from a previous conversation. {RULE}", {}),
        (f"Operation stopped by hook: {RULE}", {}),
        (f"Stop hook feedback:\n{RULE}", {}),
        ("<command-name>/model</command-name><command-args>opus</command-args>", {}),
        ([{"type": "text", "text": "[Request interrupted by user]"}], {}),
        ([{"type": "tool_result", "tool_use_id": "t", "content": f"the user said:\n{RULE}", "is_error": True}], {}),
    ],
)
def test_rows_that_nobody_typed_are_not_prompts(services, session, content, fields):
    session().user(content, **fields)
    assert said(services) == []
    assert texts(services) == []


def test_the_agent_and_injected_context_teach_nothing(services, session):
    transcript = session()
    transcript.assistant(RULE)
    transcript.row("attachment", attachment={"type": "hook_additional_context", "content": [RULE]})
    transcript.row("api-request-blob", message={"role": "user", "content": RULE})
    transcript.row("system", subtype="away_summary", content=RULE)
    assert said(services) == []
    assert texts(services) == []


def test_a_headless_run_is_no_session(services, session):
    transcript = session(entrypoint="sdk-cli")
    transcript.queue("enqueue", RULE)
    transcript.queue("dequeue")
    transcript.user(RULE)
    transcript.assistant("Noted.")
    assert services.capture.scan().sessions == 0


def test_injected_spans_are_cut_out_of_a_prompt(services, session):
    blocks = ["<ide_opened_file>cart.ts</ide_opened_file>", f"fix the total <system-reminder>{RULE}</system-reminder>"]
    session().user([{"type": "image"}, *({"type": "text", "text": text} for text in blocks)])
    assert said(services) == ["fix the total"]


def test_a_prompt_may_open_with_markup(services, session):
    session().user("<price-tag> renders twice, why?")
    assert said(services) == ["<price-tag> renders twice, why?"]


def test_words_outside_plain_prompts_are_found(services, session):
    transcript = session()
    transcript.user("<command-name>/review</command-name>\n<command-args>mind the rounding</command-args>")
    transcript.tool("Bash", {"command": "rm x"}, f"{REFUSED} To proceed, the user said:\nuse git rm", failed=True)
    transcript.tool("Bash", {"command": "rm y"}, f"{REFUSED} STOP what you are doing.", failed=True)
    transcript.tool("Read", {}, "contents", beside=[{"type": "text", "text": "and the tests too"}])
    asked = transcript.answer({"Which database?": "Postgres", "Which linter?": "ruff"})
    found = stored_turns(services)
    assert [(turn.kind, turn.text, turn.context) for turn in found] == [
        (TurnKind.ARGUMENTS, "mind the rounding", ""),
        (TurnKind.REFUSAL, "use git rm", ""),
        (TurnKind.INTERJECTION, "and the tests too", ""),
        (TurnKind.ANSWER, "Postgres", "Which database?"),
        (TurnKind.ANSWER, "ruff", "Which linter?"),
    ]
    assert found[-1].message_id == asked
    assert stored_turns(services, [TurnKind.FAILED_COMMAND]) == []


def test_text_typed_mid_turn_counts_once_however_it_was_logged(services, session):
    transcript = session()
    transcript.user("start")
    transcript.queue("enqueue", "<task-notification>done</task-notification>")
    transcript.queue("enqueue", "only queued")
    transcript.queue("remove")
    transcript.queue("remove")
    transcript.queue("enqueue", "sent as a prompt")
    transcript.queue("dequeue")
    transcript.user("sent as a prompt")
    transcript.queue("enqueue", "taken back")
    transcript.queue("popAll", "taken back")
    transcript.queue("enqueue", RULE)
    transcript.queue("remove")
    assert said(services) == ["start", "only queued", "sent as a prompt", RULE]

    attached = transcript.row(
        "attachment", attachment={"type": "queued_command", "commandMode": "prompt", "prompt": RULE}
    )
    assert said(services) == ["start", "only queued", "sent as a prompt", RULE]
    [fact] = services.fact_list.matching(None, ["active"])
    assert [evidence.message_id for evidence in fact.evidence] == [attached]


def test_a_reply_split_over_rows_is_put_together(services, session):
    transcript = session()
    transcript.assistant("An earlier reply.")
    transcript.assistant("First half.", "msg_1")
    transcript.user("meanwhile")
    transcript.assistant("Second half.", "msg_1")
    services.capture.catch_up()
    with services.context.database.read() as db:
        assert turns.last_reply(db, transcript.id) == "First half.\n\nSecond half."
