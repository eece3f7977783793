// What the app answers, as far as the dashboard reads it. Times are ISO 8601 text.

type Loaded<T> = { data?: T; error?: string; startedAt?: number };
type Place = Record<string, string | undefined>;
type Query = Record<string, string | number | boolean | null | undefined>;
type Typed = Event & { currentTarget: HTMLInputElement };

/** What every screen is given. */
interface App {
  place: Place;
  revision: number;
  pulse: Pulse;
  status?: AppStatus;
  projects: Project[];
  /** Null once the person has put the welcome away. */
  firstRun?: FirstRun | null;
  /** For what needs one project: the one in the switcher, or else the one last worked in. */
  project?: Project;
  nameOf(root: string | null): string;
}

interface Pulse {
  revision: number;
  paused: boolean;
  dreaming: boolean;
  progress: Progress[];
  faults: string[];
}
interface Progress {
  label: string;
  done: number;
  total: number;
}
interface AppStatus {
  watching: string;
  last_capture_at: string | null;
  active_facts: number;
  unjudged_facts: number;
  skipped_files: string[];
  attention: Suggestion[];
  snoozed_until: string | null;
  muted_rules: string[];
}
interface Project {
  root: string;
  name: string;
  active_facts: number;
  switches: Record<string, boolean>;
}
interface Decision {
  id: number;
  action: string;
  changes: string[];
}

interface Evidence {
  speaker: string;
  quote: string;
  at: string;
  session_id: string | null;
  question: string;
  path: string | null;
  line: number | null;
  removed_from_file: boolean;
}
interface Fact {
  id: number;
  project: string | null;
  scope: string;
  text: string;
  heading: string;
  category: string;
  status: string;
  strength: number;
  votes: number;
  sessions: number;
  in_file: boolean;
  pinned: boolean;
  stated_at: string;
  superseded_by: number | null;
  evidence: Evidence[];
  history: { at: string; status: string; text: string; reason: string }[];
}
interface FactPage {
  offset: number;
  facts: Fact[];
  counts: Record<string, number>;
}
interface FactDetail {
  fact: Fact;
  now: string;
  curve: [string, number][];
}
interface Finding {
  id: number;
  kind: string;
  facts: Fact[];
  passages: string[];
  plan: Evidence | null;
  seeded: boolean;
  detail: string;
  resolution: string | null;
}

interface Repeat {
  fact_id: number | null;
  suggestion_id: number | null;
  project: string | null;
  text: string;
  active: boolean;
  evidence: Evidence[];
}
interface Today {
  findings: Finding[];
  finding_count: number;
  repeats: Repeat[];
  candidates: Fact[];
  candidate_count: number;
}
interface Opening {
  text: string;
  tokens: number;
  budget: number;
}
interface FirstRun {
  history_read: boolean;
  sessions: number;
  prompts: number;
  prompts_waiting: number;
  facts: number;
  models_missing: string[];
}
/** A thing on Today, and what can be decided about it. */
interface Item {
  key: string;
  id: number;
  kind: "finding" | "fact" | "correction";
  choices: Choice[];
}
interface Choice {
  key: string;
  label: string;
  done: string;
  value: string;
  tone?: string;
}

interface Dream {
  id: number;
  project: string;
  cycle_type: string;
  trigger: string;
  state: string;
  fault: string;
  started_at: string;
  inputs_considered: number | null;
  contradiction_count: number | null;
  finding_count: number;
  not_judged: number | null;
  clarity: string | null;
  expires_at: string | null;
  tone: string | null;
  shape: string | null;
  themes: string[];
  seeds: { kind: string; text: string }[];
  findings: Finding[];
}
interface Span {
  id: string;
  project: string;
  summary: string;
  started_at: string;
  last_turn_at: string;
}
interface Timeline {
  start: string;
  end: string;
  now: string;
  stages: [string, string][];
  dreams: Dream[];
  sessions: Span[];
  trend: [string, number][];
  next_dream: { project: string; cycle_type: string; at: string } | null;
}
interface Digest {
  start: string;
  end: string;
  sessions: number;
  dreams: number;
  learned: Fact[];
  learned_count: number;
  changed: Fact[];
  changed_count: number;
  left_open: Finding[];
  left_open_count: number;
}

interface AgentSession extends Span {
  agent: string;
  branch: string;
  prompts: number;
  ended: boolean;
}
interface Suggestion {
  id: number;
  rule: string;
  priority: number;
  title: string;
  reason: string;
  quote: string;
  project: string;
  session_id: string;
  turn_id: number;
  notified: boolean;
  held_back: string;
  saved_as: number | null;
}
interface Moment {
  turn_id: number;
  kind: string;
  text: string;
  at: string;
  goals: { text: string; times: number; done: boolean }[];
  questions: string[];
  assistant_questions: string[];
  entities: string[];
  hedging: number;
  suggestions: Suggestion[];
  passed: { title: string; quote: string; held_back: string }[];
}
interface Inspection {
  summary: string;
  ended: boolean;
  earlier_turns: number;
  moments: Moment[];
}
interface Injection {
  at: string;
  event: string;
  prompt: string;
  text: string;
  tokens: number;
  facts: { id: number; why: string }[];
}
interface SessionDiff {
  tokens: number;
  injected: Injection[];
  learned: Fact[];
  reinforced: Fact[];
}

interface Setting {
  key: string;
  title: string;
  description: string;
  value: unknown;
  default: unknown;
}
interface Check {
  name: string;
  status: string;
  detail: string;
  remedy: string;
}
interface Agent {
  name: string;
  label: string;
  folder: string;
  installed: boolean;
  on: boolean;
  sessions: number;
}
interface Setup {
  changes: { path: string; diff: string }[];
}
interface Spent {
  requests: number;
  input_tokens: number;
  output_tokens: number;
  dollars: number | null;
}
interface ModelStatus {
  provider: string;
  model: string;
  address: string;
  today: Spent;
  last_30_days: Spent;
  daily_dollars: number;
  daily_tokens: number;
  queued_sessions: number;
  fault: string;
  providers: { name: string; looks_available: boolean; suggested: boolean }[];
}

interface Fault {
  kind: string;
  file: string;
  detail: string;
}
interface FolderFaults {
  project: string;
  faults: Fault[];
}
interface Folder {
  folder: string;
  files: { name: string; lines: number; is_tombstone: boolean }[];
  index: string;
  last_loaded_line: number;
  max_lines: number;
  max_characters: number;
  faults: Fault[];
}
interface FileDiff {
  file: string;
  diff: string;
}
interface Commit {
  commit: string;
  at: string;
  author: string;
  subject: string;
  added: string[];
  edited: string[];
  deleted: string[];
  can_roll_back: boolean;
}
interface Action {
  number: number;
  kind: string;
  reason: string;
  fact_ids: number[];
  files: string[];
  needs_review: boolean;
  state: string;
  skipped: string;
  refused: string;
}
interface Staged {
  id: number | null;
  actions: Action[];
}
interface Tidying extends Staged {
  before: number;
  after: number;
  diffs: FileDiff[];
  warning: string;
}
interface Cited {
  id: number;
  text: string;
  status: string;
  stated_at: string;
  source: string;
}
interface TopicDream extends Staged {
  origin: string;
  project: string;
  subject: string;
  at: string;
  report: {
    notes: string[];
    sections: { title: string; statements: { text: string; fact_ids: number[] }[] }[];
    facts: Cited[];
  };
}
