import hashlib
from functools import cache

from app.system.paths import bundled

PAIRS = bundled("resources") / "models" / "pairs.safetensors"
CLAUSES = bundled("resources") / "models" / "clauses.safetensors"


@cache
def judge_version() -> str:
    """Cached verdicts are keyed by this, so a new adapter judges everything afresh."""
    with PAIRS.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]
