"""Renders a topic report as Markdown or HTML. In both, people's words stay text."""

import html
import re
from collections.abc import Iterator, Sequence

from app.domain.topics import TopicReport
from app.engines.topic import with_question

_STYLE = "body{font:16px/1.55 system-ui,sans-serif;max-width:46rem;margin:2rem auto;padding:0 1rem}li{margin:.35rem 0}"
_CODE_OR_MARKUP = re.compile(r"(?<!`)(`[^`<]+`)(?!`)|[\\`*\[<&~]|(?<!\w)_")

# What kind of line, its text, and the sources that it cites or, for a source, is: such as "fact 3" or "passage 1".
_Line = tuple[str, str, Sequence[str]]


def as_markdown(report: TopicReport, actions: Sequence[str]) -> str:
    parts = []
    for kind, text, sources in _lines(report, actions):
        plain = _CODE_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", " ".join(text.split()))
        cites = "".join(f" [{source}]" for source in sources)
        forms = {"h1": f"# {plain}", "h2": f"\n## {plain}\n", "p": f"\n{plain}", "source": f"-{cites} {plain}"}
        parts.append(forms.get(kind, f"- {plain}{cites}"))
    return "\n".join(parts) + "\n"


def as_html(report: TopicReport, actions: Sequence[str]) -> str:
    body, in_list = [], False
    for kind, text, sources in _lines(report, actions):
        if in_list != (in_list := kind in ("li", "source")):
            body.append("<ul>" if in_list else "</ul>")
        if kind == "source":
            body.append(f'<li id="{_anchor(sources[0])}"><b>{sources[0].capitalize()}</b> {html.escape(text)}</li>')
        else:
            cites = "".join(f' <a href="#{_anchor(source)}">[{source}]</a>' for source in sources)
            body.append(f"<{kind}>{html.escape(text)}{cites}</{kind}>")
    head = (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>{html.escape(report.topic)}</title><style>{_STYLE}</style>"
    )
    return "\n".join([head, *body, "</ul></html>\n" if in_list else "</html>\n"])


def _anchor(source: str) -> str:
    return source.replace(" ", "-")


def _lines(report: TopicReport, actions: Sequence[str]) -> Iterator[_Line]:
    passages = {f"passage {number}": quote for number, quote in enumerate(report.passages, 1)}
    yield "h1", report.topic if report.topic.endswith("?") else f"What is known about {report.topic}", ()
    yield "p", " ".join(report.notes), ()
    for section in report.sections:
        yield "h2", section.title, ()
        for claim in section.statements:
            quoted = (name for name, quote in passages.items() if quote.message_id in claim.message_ids)
            yield "li", claim.text, [*(f"fact {fact_id}" for fact_id in claim.fact_ids), *quoted]
    if passages:
        yield "h2", "From conversations", ()
        for name, quote in passages.items():
            where = f"the {quote.speaker} in session {quote.session_id[:8]}, message {quote.message_id}"
            words = with_question(quote).replace("**", "")
            yield "source", f"{quote.at.astimezone():%Y-%m-%d}, {where}: “{words}”", [name]
    if actions:
        yield "h2", "Proposed actions", ()
        yield from (("li", action, ()) for action in actions)
    if report.facts:
        yield "h2", "Sources", ()
        for fact in report.facts:
            yield "source", f"{fact.stated_at:%Y-%m-%d}, {fact.source}: “{fact.quote}”", [f"fact {fact.id}"]
