from tests.support.transcript import project_folder


def note(name, description, body, extra=""):
    return f"---\nname: {name}\ndescription: {description}\n{extra}type: feedback\n---\n\n{body}\n"


def write_memory(paths, repo, files):
    folder = project_folder(paths.claude, repo) / "memory"
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


UNTIDY = {
    "MEMORY.md": (
        "# Shop\n\n## Working here\n"
        "- [Squash](feedback_squash.md) — squash before merging\n"
        "- [Squash again](./feedback_squash_again.md) — one commit for a pull request\n"
        "- [Old queue](queue.md) — the retry queue was drained in March\n\n"
        "## Stack\n- The database is PostgreSQL.\n- Prices are kept in cents.\n- Prices are kept in cents.\n"
    ),
    "feedback_squash.md": note(
        "Squash",
        "Squash the commits of a pull request before merging",
        "**Why:** The log stays readable.",
        "mood: firm\n",
    ),
    "feedback_squash_again.md": note(
        "Squash", "Squash the commits of a pull request before merging", "Use the button.", "origin: 42\n"
    ),
    "feedback_reviews.md": note("Reviews", "Ask for a review early", "See [[feedback_squash_again]] for what follows."),
    "storage.md": "## Stack\n- The database is MySQL.\n",
}
