"""Tells a person from a script, in a session that a program drives.

An editor built on an agent's SDK looks the same as a review bot, row by row. A person takes a different time over each
prompt, and words each differently. A script asks once, or at once, or from a template.
"""

import re
import zlib
from datetime import datetime
from typing import Any

PROMPTS_OF_A_PERSON = 3
SHORTEST_PAUSE_SECONDS = 3
# Pauses that differ by less than this are a timer's.
SAME_PAUSE_SECONDS = 1
OPENING_WORDS = 4
LONGEST_TYPED = 4000
OPENINGS_KEPT = 20

_WRITTEN_FOR_A_MODEL = re.compile(
    r"[<{\[#]|(?:You are|You're|Act as) (?:an?|the|[A-Z])|Your (?:task|job|role) is|(?i:hello,? [\w -]{0,30}agent)"
)
_ATTACHED = re.compile(r"(?:\[(?:Image|Pasted)[^\]]{0,80}\]\s*)+")
_WORD = re.compile(r"[^\W\d]+")

# What has been seen of a session so far. It is saved with the read offset, so it holds no words.
Signs = dict[str, Any]


def note_prompt(signs: Signs, text: str, at: datetime) -> None:
    """Counts a prompt, as a person's or not."""
    text = text[found.end() :] if (found := _ATTACHED.match(text)) else text
    pause = at.timestamp() - signs["last_at"] if "last_at" in signs else None
    is_first, openings = "prompts" not in signs, signs.get("openings", [])
    opening = zlib.crc32(" ".join(_WORD.findall(text[:200].lower())[:OPENING_WORDS]).encode()) & 0xFFF
    worded_by_hand = len(text) <= LONGEST_TYPED and not _WRITTEN_FOR_A_MODEL.match(text) and opening not in openings
    thought_over = pause is None or (
        pause >= SHORTEST_PAUSE_SECONDS and abs(pause - signs.get("pause", 0)) >= SAME_PAUSE_SECONDS
    )
    signs["prompts"] = signs.get("prompts", 0) + 1
    signs["typed"] = signs.get("typed", 0) + (worded_by_hand and thought_over)
    signs["has_role"] = signs.get("has_role") or (is_first and bool(_WRITTEN_FOR_A_MODEL.match(text)))
    signs["openings"], signs["pause"] = [*openings[-OPENINGS_KEPT:], opening], pause or 0
    note_activity(signs, at)


def note_activity(signs: Signs, at: datetime) -> None:
    """Notes when the session last did anything, which is where the next pause begins."""
    if "prompts" in signs:
        signs["last_at"] = at.timestamp()


def is_a_person(signs: Signs) -> bool:
    """Says whether a person is plainly at the other end."""
    typed = signs.get("typed", 0)
    return typed >= PROMPTS_OF_A_PERSON and 2 * typed > signs["prompts"] and not signs["has_role"]
