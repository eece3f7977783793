"""Puts a question to whichever provider is chosen."""

import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from app.models.chat import claude_code
from app.models.chat.endpoint import Endpoint
from app.models.chat.exchange import Answer, ModelFailed, Question, timed_out
from app.system.threads import in_background

POLL_SECONDS = 0.2


def answer(endpoint: Endpoint, question: Question, log: Path, abandoned: Callable[[], bool]) -> Answer:
    """Asks the endpoint's provider and waits for its answer, unless `abandoned` says to give up.

    The time limit is on the whole exchange: an SDK's own starts again with every byte that trickles in.
    """
    with ExitStack() as cleanup:
        reply = in_background(_start(endpoint, question, log, cleanup))
        deadline = time.monotonic() + endpoint.timeout_seconds
        while not wait([reply], POLL_SECONDS).done:
            if abandoned():
                raise ModelFailed("The request to the language model was given up.", billed=True)
            if time.monotonic() > deadline:
                raise timed_out(endpoint.timeout_seconds)
        return reply.result()


def _start(endpoint: Endpoint, question: Question, log: Path, cleanup: ExitStack) -> Callable[[], Answer]:
    if not endpoint.model:
        raise ModelFailed(f"No model is named for {endpoint.address}.", "Run `dormouse config set llm.model NAME`.")
    # Each SDK is imported by its first request, so that only those who use it give it memory.
    if endpoint.provider == "openai":
        from app.models.chat import openai_api

        return partial(openai_api.answer, endpoint, question)
    if endpoint.provider == "anthropic":
        from app.models.chat import anthropic_api

        return partial(anthropic_api.answer, endpoint, question)
    return claude_code.start(endpoint, question, log, cleanup)
