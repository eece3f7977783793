"""The examples at the foot of each --help."""

import typer

EXAMPLES: dict[str, tuple[str, ...]] = {
    "": ("demo", "setup claude-code", 'search "why did we drop the job queue?"', "check", "findings list"),
    "serve": ("serve",),
    "demo": ("demo",),
    "quit": ("quit",),
    "start-at-login": ("start-at-login on", "start-at-login"),
    "uninstall": ("uninstall", "uninstall --purge"),
    "setup": ("setup claude-code", "setup codex --yes", "setup claude-code --remove"),
    "mcp": ("mcp",),
    "doctor": ("doctor", "doctor --json"),
    "models": ("models",),
    "check": ("check", "check --fix", "check ~/code/shop --deep", "check --format sarif"),
    "scan": ("scan", "scan --json"),
    "projects": ("projects",),
    "sessions": ("sessions", "sessions --project ."),
    "session show": ("session show 0b6f2c1e", "session show 0b6f2c1e --around 7d41a9c2"),
    "switch": ("switch capture off --project ~/code/client-work", "switch nightly on"),
    "pause": ("pause",),
    "resume": ("resume",),
    "backup": ("backup", "backup ~/dormouse-copy.db"),
    "restore": ("restore", "restore ~/dormouse-copy.db"),
    "undo": ("undo", "undo 12"),
    "monologue": ("monologue", "monologue --project ."),
    "working-memory": ("working-memory",),
    "save-rule": ("save-rule 7", 'save-rule 7 --text "Work on a feature branch."'),
    "snooze": ("snooze", "snooze 180", "snooze 0"),
    "mute": ("mute stuck",),
    "unmute": ("unmute stuck",),
    "fixes": ('fixes "fatal: refusing to merge unrelated histories"',),
    "recall": ('recall "Add a refund endpoint"',),
    "search": (
        'search "why did we drop the job queue?"',
        "search ECONNRESET --all-projects --since 2026-03-01",
        'search "what did I say about MVPs?" --speaker user',
    ),
    "config list": ("config list",),
    "config set": ("config set inject.max_tokens 600", "config set notify.per_day 1"),
    "facts list": ("facts list --project .", "facts list --status candidate", "facts list --search postgres"),
    "facts add": ('facts add "Prices are in cents."', 'facts add "Keep answers short." --user'),
    "facts import": ("facts import facts.jsonl",),
    "facts export": ("facts export facts.jsonl --project .",),
    "facts accept": ("facts accept 42",),
    "facts reject": ("facts reject 42",),
    "facts promote": ("facts promote 42", 'facts promote 42 --to local --text "Use pnpm."'),
    "facts forget": ("facts forget 42",),
    "facts enforce": ("facts enforce", "facts enforce 42", "facts enforce 42 --deny --pattern 'Bash(npm i *)'"),
    "facts vote": ("facts vote 42 up",),
    "facts diff": ("facts diff --last-session",),
    "findings list": ("findings list", "findings list --project ."),
    "findings resolve": ("findings resolve 3 keep-newer", "findings resolve 3 keep-newer --edit-file"),
    "forget session": ("forget session 0b6f2c1e-5d0a-4c57-9a43-7e1d2f8b9c10",),
    "forget project": ("forget project ~/code/client-work",),
    "dream run": ("dream run micro", "dream run deep --project ~/code/shop"),
    "dream reports": ("dream reports --project .",),
    "dream preview": ("dream preview --topic deployment", "dream preview --topic testing --persist"),
    "dream plans": ("dream plans", "dream plans 5"),
    "dream apply": ("dream apply 5 --confirm", "dream apply 5 --confirm --approve-forget"),
    "dream undo": ("dream undo 5",),
    "memory check": ("memory check", "memory check ~/code/shop"),
    "memory dream": ("memory dream --diff", "memory dream ~/code/shop --confirm --approve-forget"),
    "memory history": ("memory history", "memory history --commit 3f9c2ab1"),
    "memory rollback": ("memory rollback . 3f9c2ab1",),
    "memory held": ("memory held",),
    "memory let-in": ("memory let-in CLAUDE.md", "memory let-in"),
    "memory purge": ("memory purge ~/code/shop", "memory purge"),
    "llm status": ("llm status",),
    "llm use": (
        "llm use claude-code",
        "llm use openai --base-url http://localhost:11434/v1 --model qwen3",
        "llm use none",
    ),
    "llm key": ("llm key", "llm key --remove"),
    "llm test": ("llm test",),
    "llm run": ("llm run",),
}


def add_examples(group: typer.Typer, path: str = "") -> None:
    """Adds the examples to each command's help. A group shows the first example of each of its commands."""
    for command in group.registered_commands:
        name = command.name or getattr(command.callback, "__name__", "").replace("_", "-")
        command.epilog = _listed(EXAMPLES.get(f"{path} {name}".strip(), ()))
    for inner in group.registered_groups:
        if inner.typer_instance and isinstance(inner.name, str):
            add_examples(inner.typer_instance, inner.name)
    firsts = tuple(lines[0] for name, lines in EXAMPLES.items() if name.startswith(f"{path} "))
    group.info.epilog = _listed(EXAMPLES.get(path, firsts))


def _listed(examples: tuple[str, ...]) -> str:
    heading = "Examples:" if len(examples) > 1 else "Example:"
    return "\n".join([heading, *(f"dormouse {example}" for example in examples)])
