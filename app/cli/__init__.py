"""The `dormouse` command, and the hook that Claude Code runs."""
