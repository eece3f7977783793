"""Sends a question to a chat completions API, as OpenAI, Ollama and llama.cpp serve it."""

import openai

from app.models.chat.endpoint import Endpoint
from app.models.chat.exchange import MAX_REPLY_TOKENS, Answer, Question
from app.models.chat.http_faults import connection, explained


def answer(endpoint: Endpoint, question: Question) -> Answer:
    key = endpoint.key()
    schema = openai.pydantic_function_tool(question.shape)["function"]["parameters"]
    # The SDK would fill these from variables that are meant for OpenAI.
    own: dict[str, str | openai.Omit] = {
        "OpenAI-Organization": openai.omit,
        "OpenAI-Project": openai.omit,
        "Authorization": f"Bearer {key or 'none'}",
    }
    with explained(openai, endpoint, key), openai.OpenAI(**connection(openai, endpoint, key)) as client:
        reply = client.chat.completions.create(
            model=endpoint.model,
            messages=[{"role": "system", "content": question.instructions}, {"role": "user", "content": question.text}],
            response_format={"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": schema}},
            # OpenAI's reasoning models refuse the old name, and Ollama knows no other.
            max_completion_tokens=MAX_REPLY_TOKENS if endpoint.is_official else openai.omit,
            max_tokens=openai.omit if endpoint.is_official else MAX_REPLY_TOKENS,
            extra_headers=None if endpoint.is_official else own,
        )
        choice, usage = reply.choices[0], reply.usage
        return Answer(
            str(choice.message.content or ""),
            int(usage.prompt_tokens) if usage else None,
            int(usage.completion_tokens) if usage else None,
            cut_short=choice.finish_reason == "length",
        )
