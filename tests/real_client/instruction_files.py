"""Run by test_real_client.py: the markers that the model is sent are those of the files that we say it has."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from app.agents.claude.layout import slug
from app.agents.instructions.consent import APPROVAL
from app.agents.instructions.homes import Homes
from app.agents.instructions.machine import Machine
from app.agents.instructions.session import ClaudeSession, loaded_lines
from app.domain.agents import Host
from app.domain.reach import applies_to
from tests.real_client.client import ClaudeCode, raise_loopback
from tests.real_client.scripted_api import ScriptedApi
from tests.support.tree import scoped, write

IMPORTS = r"""@hop1.md, `@span.md` @a\ b.md **@bold.md** (@paren.md) a@mail.md @part.md#top @notes.txt @logo.png
@~/outside.md @link-out.md @docs/link.md @excluded.md

```
@fence.md
```

    @indented.md

<!-- @comment.md --> @after.md

- @item.md
"""
NAMED = "span.md bold.md paren.md mail.md part.md notes.txt logo.png excluded.md fence.md indented.md comment.md"
SHOP = {
    "CLAUDE.md": IMPORTS,
    **{f"hop{hop}.md": f"@hop{hop + 1}.md @CLAUDE.md" for hop in range(1, 7)},
    **dict.fromkeys([*NAMED.split(), "a b.md", "after.md", "item.md", "beside.md", "docs/beside.md"], ""),
    **dict.fromkeys(["CLAUDE.local.md", ".claude/CLAUDE.md", "AGENTS.md", "by-rule.md", "web/AGENTS.md"], ""),
    **dict.fromkeys([".claude/rules/deep/plain.md", ".claude/rules/off.md", ".claude/rules/other.txt"], ""),
    **dict.fromkeys(["api/CLAUDE.md", "api/.claude/rules/nested.md", "jobs/CLAUDE.md"], ""),
    "target.md": "@beside.md",
    "docs/link.md": "->../target.md",
    "link-out.md": "->../../linked.md",
    ".claude/rules/out": "->../../../../team",
    ".claude/rules/again.md": "->../../item.md",
    ".claude/rules/python.md": scoped("\n  - 'api/**/*.{py,pyi}'", "@../../by-rule.md"),
    ".claude/rules/bare.md": scoped("*.py, lib"),
    ".claude/rules/web.md": "\ufeff" + scoped("web/**").replace("\n", "\r\n"),
    ".claude/rules/not-yaml.md": scoped("\n  - **/*.ts"),
    "api/.claude/rules/inner.md": scoped("v1/*.py"),
    ".claude/rules/local-off.md": "",
    ".claude/settings.local.json": json.dumps({"claudeMdExcludes": ["**/local-off.md"]}),
    ".claude/settings.json": json.dumps({"claudeMdExcludes": ["**/rules/off.md", "**/excluded.md", "bold.md"]}),
}
LONG = "café-😀/" + "deep" * 30 + "/" + "deeper" * 15
AROUND = {
    **{f"code/shop/{name}": text for name, text in SHOP.items()},
    **dict.fromkeys(["outside.md", "linked.md", "team/rule.md", "mine.md", "dotfiles/rule.md", "code/above.md"], ""),
    **dict.fromkeys(["etc/claude-code/CLAUDE.md", "etc/claude-code/.claude/rules/managed.md"], ""),
    **dict.fromkeys(["code/local/CLAUDE.local.md", "code/local/AGENTS.md", "code/.claude/rules/above.md"], ""),
    **dict.fromkeys([f"{LONG}/{name}" for name in ("AGENTS.override.md", "more.md", "api/AGENTS.md")], ""),
    f"{LONG}/AGENTS.md": "@more.md",
    "code/CLAUDE.md": "@above.md",
    "code/.claude/rules/shops.md": scoped("shop/api/**"),
    "claude/CLAUDE.md": "@~/mine.md",
    "claude/rules/linked": "->../../dotfiles",
    "claude/rules/mine.md": scoped("api/**"),
    "code/local/.claude/settings.json": json.dumps({"autoMemoryEnabled": False}),
}
READ = "api/v1/orders.py"


def main(program):
    raise_loopback()
    home, api = Path.home(), ScriptedApi()
    shop, local, long = home / "code/shop", home / "code/local", home / LONG
    # The client has no setting for its managed folder, so it is given an /etc of its own.
    wrapper = home / "client"
    script = 'mount --bind "$HOME/etc" /etc && exec "$0" "$@"'
    wrapper.write_text(f"#!/bin/sh\nexec unshare --mount sh -c '{script}' '{program}' \"$@\"\n")
    wrapper.chmod(0o700)
    claude = ClaudeCode(wrapper, home, api, [shop, local, long])
    indexes = {f"claude/projects/{slug(str(root))}/memory/MEMORY.md": "" for root in (shop, local, long)}
    marked = {name: text for name, text in (AROUND | indexes).items() if not re.match(r'->|\{"', text)}
    write(home, AROUND | {name: f"{text}\n\nMARK[{name}]\n" for name, text in marked.items()})
    for root in (shop, local, long):
        subprocess.run(["git", "init", "--quiet", root], check=True)
        write(root, {READ: "pass\n"})
    state = home / "claude/.claude.json"
    homes = Homes(home / "claude", home / "etc/claude-code", home / "codex", home / "copilot", state)

    def sent(folder, prompt="Hello."):
        claude.print_run(folder, prompt)
        return sorted(re.findall(r"MARK\[(.*?)\]", json.dumps(api.requests[-1], ensure_ascii=False)))

    def check(root, folder, *, read=False):
        expected = set(loaded_lines(homes, ClaudeSession(str(root), str(folder))))
        if read:
            machine = Machine(homes)
            user = machine.of_user()
            files = user.files + machine.of_project(str(root), machine.nested.afresh, (), user).files
            expected |= {
                str(one.path) for one in files if Host.CLAUDE_CODE in one.agents and applies_to(one.reach, READ)
            }
        names = sorted(os.path.relpath(path, home) for path in expected)
        got = sent(folder, f"CALL Read {json.dumps({'file_path': str(root / READ)})}") if read else sent(folder)
        assert got == names, f"only sent: {set(got) - set(names)}; only predicted: {set(names) - set(got)}; {got}"
        return got

    at_start = check(shop, shop)
    assert {"code/shop/hop4.md", "etc/claude-code/CLAUDE.md"} <= set(at_start)
    assert "code/shop/api/CLAUDE.md" in check(shop, shop, read=True)
    check(shop, shop / "api")
    check(local, local)
    assert f"{LONG}/AGENTS.md" in check(long, long, read=True)

    recorded = json.loads(state.read_text())
    recorded["projects"][str(shop)][APPROVAL] = True
    state.write_text(json.dumps(recorded))
    assert set(check(shop, shop)) - set(at_start) == {"outside.md", "linked.md", "team/rule.md", "code/above.md"}


if __name__ == "__main__":
    main(sys.argv[1])
