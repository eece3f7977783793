"""The blocks that other memory tools write into people's files, which are no word of theirs."""

import re
from collections.abc import Iterator

# By tool: how the line that opens its block starts, and what closes the block.
MARKERS = {
    "claude-mem": ("<claude-mem-context>", "</claude-mem-context>"),
    "Headroom": ("<!-- headroom:learn:start -->", "<!-- headroom:learn:end -->"),
    "Lore": ("<!-- This section is maintained by the coding agent via lore", "<!-- End lore-managed section -->"),
    "Mem0 project memory": ("<!-- BEGIN AUTO-GENERATED FROM MEM0", "<!-- END AUTO-GENERATED FROM MEM0 -->"),
    "ai-memory": ("<!-- ai-memory:start -->", "<!-- ai-memory:end -->"),
}

_FENCE = re.compile(r"`{3,}+(?!.*`)|~{3,}+")


def without_generated(text: str) -> str:
    """Returns a text with the lines of those blocks made blank, so that line numbers stay true."""
    lines = text.split("\n")
    for block in generated_blocks(text):
        lines[block.start : block.stop] = [""] * len(block)
    return "\n".join(lines)


def generated_blocks(text: str) -> Iterator[range]:
    """Yields the lines of each block, from 0.

    One that is never closed is none, since the person's words may follow it. Nor is an example in a code fence.
    """
    markers = [(start, end) for start, end in MARKERS.values() if start in text and end in text]
    fence, awaited, opened_at = "", "", 0
    for place, line in enumerate(text.split("\n") if markers else ()):
        line = line.lstrip("\ufeff").strip()
        if fence:
            fence = "" if line.startswith(fence) and not line.strip(fence[0]) else fence
        elif closing := next((end for start, end in markers if line.startswith(start)), ""):
            if closing == awaited or not awaited:
                awaited, opened_at = closing, place
        elif not awaited and (opening := _FENCE.match(line)):
            fence = opening[0]
        if awaited and line.endswith(awaited):
            yield range(opened_at, place + 1)
            awaited = ""
