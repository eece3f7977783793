import os
import subprocess
import uuid

import pytest

from app.domain.findings import Resolution
from app.services.check.report import check
from tests.support.forgetting import forget_fact
from tests.support.state import rows
from tests.support.store import dream, facts, hook
from tests.support.system import program

pytestmark = pytest.mark.usefixtures("models")

RULE = "- Deploy with `tools/deploy.sh` from the root."
FENCE = "```sh\npnpm run lint\n```"
SCRIPT = "#!/bin/sh\nset -eu\nrsync -a build/ server:/srv/shop\nssh server systemctl restart shop\n"


@pytest.fixture(autouse=True)
def git(repo):
    def run(*step):
        subprocess.run(
            [program("git"), "-C", repo, "-c", "user.name=T", "-c", "user.email=t@example.com", *step], check=True
        )

    (repo / "tools").mkdir()
    (repo / "tools/deploy.sh").write_text(SCRIPT)
    (repo / "package.json").write_text('{"scripts": {"test": "vitest"}}')
    (repo / "pnpm-lock.yaml").touch()
    for step in (["add", "."], ["commit", "-qm", "Add"], ["mv", "tools/deploy.sh", "tools/ship.sh"]):
        run(*step)
    run("commit", "-qm", "Rename")
    return run


@pytest.fixture
def write(repo, clock):
    def write(*lines, name="CLAUDE.md"):
        (repo / name).parent.mkdir(parents=True, exist_ok=True)
        (repo / name).write_text("\n".join(lines) + "\n")
        clock.advance(seconds=5)
        os.utime(repo / name, (clock().timestamp(), clock().timestamp()))
        clock.advance(seconds=5)

    return write


def inbox(services):
    services.capture.catch_up()
    services.file_check.catch_up()
    return [(found.kind, found.line) for found in services.inbox.open_findings(None)]


def test_a_dream_reports_each_dead_line_once_whether_or_not_it_is_a_fact(services, project, repo, write):
    write(RULE, "", FENCE)
    rule, fence = sorted(dream(services, project).findings, key=lambda found: found.line)

    assert (rule.kind, rule.file, rule.line, rule.fact_ids) == ("stale", str(repo / "CLAUDE.md"), 1, [1])
    assert rule.replacement == RULE.replace("deploy.sh", "ship.sh")
    assert "renamed to tools/ship.sh in commit" in rule.detail
    assert (fence.line, fence.fact_ids, fence.passages, fence.project) == (4, [], ["pnpm run lint"], str(repo))
    assert [found.id for found in dream(services, project).findings] == sorted([rule.id, fence.id])


def test_a_likely_new_place_is_offered_to_the_person_but_not_written_unasked(services, project, repo, git, write):
    git("rm", "-q", "tools/ship.sh")
    git("commit", "-qm", "Remove")
    (repo / "release").mkdir()
    (repo / "release/ship.sh").write_text("echo shipped\n")
    write("- Deploy with [tools/ship.sh](tools/ship.sh) from the root.")

    [found] = dream(services, project).findings
    assert found.replacement == "- Deploy with [release/ship.sh](release/ship.sh) from the root."
    assert not check(repo, fix=True).fixes


def test_a_finding_moves_with_its_line_and_closes_when_that_is_mended(services, project, write):
    write(FENCE)
    [before] = dream(services, project).findings

    write("# Shop", "", FENCE)
    assert inbox(services) == [("stale", 4)]
    assert services.inbox.open_findings(None)[0].id == before.id

    write("# Shop", "", FENCE.replace("lint", "test"))
    assert inbox(services) == []


def test_a_scan_closes_a_finding_once_the_repository_has_the_thing(services, project, repo, write):
    write(FENCE)
    assert dream(services, project).findings
    (repo / "package.json").write_text('{"scripts": {"lint": "eslint"}}')
    services.file_check.catch_up(everything=True)
    assert inbox(services) == []


def test_a_dismissed_line_stays_dismissed_until_that_is_undone(services, project, write):
    write(FENCE)
    [found] = dream(services, project).findings
    services.review.resolve(found.id, Resolution.DISMISS)

    write("# Shop", "", FENCE)
    assert dream(services, project).findings == []
    assert services.inbox.settled() == []
    services.undo.decision()
    assert inbox(services) == [("stale", 4)]


def test_what_the_check_is_told_to_pass_over_is_no_stale_fact_either(services, project, repo, write):
    write(f"{RULE} <!-- dormouse-ignore -->")
    write(RULE.replace("Deploy", "Release"), name=".claude/rules/old.md")
    (repo / ".dormouse.toml").write_text('[check]\nignore_files = [".claude/rules/old.md"]\n')
    assert dream(services, project).findings == []


def test_a_faulty_configuration_is_named_and_stops_no_dream(services, project, repo, write):
    write(RULE)
    (repo / ".dormouse.toml").write_text("no such = = key\n")
    assert dream(services, project).findings == []
    assert ".dormouse.toml" in " ".join(services.overview.faults())


def test_a_repeated_line_and_a_file_past_its_limit_reach_the_inbox(services, project, write):
    line = "- Every migration is reviewed by someone who did not write it."
    write("## Reviews", line)
    write("## Database", line, name=".claude/rules/database.md")
    write("```", *["a line of an example"] * 2000, "```", name="AGENTS.md")
    assert sorted(found.kind for found in dream(services, project).findings) == ["duplicate", "overflow"]


def test_a_line_written_off_the_record_is_not_quoted(services, project, paths, write):
    write("# Shop")
    services.capture.catch_up()
    services.pause.set(True)
    write("# Shop", "", FENCE)
    services.pause.set(False)
    assert dream(services, project).findings == []
    assert rows(paths.database, "SELECT id FROM finding") == []


def test_a_forgotten_rule_does_not_come_back_as_a_finding(services, project, paths, write):
    write(RULE)
    assert dream(services, project).findings
    forget_fact(services, facts(services)[0].id)
    assert dream(services, project).findings == []
    assert rows(paths.database, "SELECT id FROM finding") == []


def test_a_key_on_the_line_is_not_stored(services, project, write):
    key = "ghp_" + "a1B2" * 9
    write(f"{RULE} Its token is {key}.")
    [found] = dream(services, project).findings
    assert key not in repr(found)
    assert (found.fact_ids, found.replacement) == ([1], "")


def test_a_stale_rule_is_not_given_at_the_start_and_is_marked_for_a_prompt(services, project, repo, write):
    rule = "Always deploy with `tools/deploy.sh` from the root."
    write("Hello.")
    write(rule, name="AGENTS.md")

    def told(event):
        return hook(services, event, repo, str(uuid.uuid4()), prompt=rule).get("additionalContext", "")

    services.capture.catch_up()
    assert rule in told("SessionStart")

    dream(services, project)
    assert rule not in told("SessionStart")
    assert f"(from AGENTS.md, names something that the repository lacks) {rule}" in told("UserPromptSubmit")
