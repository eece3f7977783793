"""Renders a topic report as Markdown or HTML. In both, people's words stay text."""

import html
import re
from collections.abc import Iterator, Sequence

from app.domain.topics import TopicReport

_STYLE = "body{font:16px/1.55 system-ui,sans-serif;max-width:46rem;margin:2rem auto;padding:0 1rem}li{margin:.35rem 0}"
_CODE_OR_MARKUP = re.compile(r"(?<!`)(`[^`<]+`)(?!`)|[\\`*\[<&~]|(?<!\w)_")

# What kind of line, its text, and the facts that it cites or, for a source, is.
_Line = tuple[str, str, Sequence[int]]


def as_markdown(report: TopicReport, actions: Sequence[str]) -> str:
    parts = []
    for kind, text, ids in _lines(report, actions):
        plain = _CODE_OR_MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", " ".join(text.split()))
        cites = "".join(f" [fact {fact_id}]" for fact_id in ids)
        forms = {"h1": f"# {plain}", "h2": f"\n## {plain}\n", "p": f"\n{plain}", "source": f"-{cites} {plain}"}
        parts.append(forms.get(kind, f"- {plain}{cites}"))
    return "\n".join(parts) + "\n"


def as_html(report: TopicReport, actions: Sequence[str]) -> str:
    body, in_list = [], False
    for kind, text, ids in _lines(report, actions):
        if in_list != (in_list := kind in ("li", "source")):
            body.append("<ul>" if in_list else "</ul>")
        if kind == "source":
            body.append(f'<li id="fact-{ids[0]}"><b>Fact {ids[0]}</b> {html.escape(text)}</li>')
        else:
            cites = "".join(f' <a href="#fact-{fact_id}">[fact {fact_id}]</a>' for fact_id in ids)
            body.append(f"<{kind}>{html.escape(text)}{cites}</{kind}>")
    head = (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>{html.escape(report.topic)}</title><style>{_STYLE}</style>"
    )
    return "\n".join([head, *body, "</ul></html>\n" if in_list else "</html>\n"])


def _lines(report: TopicReport, actions: Sequence[str]) -> Iterator[_Line]:
    yield "h1", f"What is known about {report.topic}", ()
    yield "p", " ".join(report.notes), ()
    for section in report.sections:
        yield "h2", section.title, ()
        yield from (("li", claim.text, claim.fact_ids) for claim in section.statements)
    if actions:
        yield "h2", "Proposed actions", ()
        yield from (("li", action, ()) for action in actions)
    if report.facts:
        yield "h2", "Sources", ()
        for fact in report.facts:
            yield "source", f"{fact.stated_at:%Y-%m-%d}, {fact.source}: “{fact.quote}”", [fact.id]
