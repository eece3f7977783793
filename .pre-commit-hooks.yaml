# always_run, since what breaks an instruction is often a commit that only deletes some other file.
- id: dormouse-check
  name: dormouse check
  description: Finds dead references, overflow and repeated lines in CLAUDE.md, AGENTS.md and rules.
  entry: dormouse check
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: "3.2.0"
