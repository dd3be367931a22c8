// What the page reads of docs/protocol.md.

declare const d3: typeof import("d3-hierarchy") & typeof import("d3-shape");

/** Null for somebody who was erased, and undefined where there is nobody. */
type Id = string | null | undefined;

type Args = Record<string, unknown>;
type Child = Node | string | null | undefined | false | Child[];

/** What a link holds, beside the view's name. */
type Params = Record<string, string | undefined>;

interface Episode {
  id: number;
  parent?: number;
  actor: Id;
  true_actor?: Id;
  task: (string | null)[];
  start: number;
  end: number | null;
  count: number;
  importance: number;
  valence: number;
  target?: Id;
  objects: string[];
  with: string[];
  place?: Id;
  why?: string | null;
  text?: string | null;
  data?: unknown;
  key?: string | null;
  words?: string;
  kind?: "line" | "note";
  overheard_by?: string[];
  pinned: boolean;
  secret?: boolean;
  fatal?: boolean;
  doubted?: boolean;
  amends?: string;
  amended?: boolean;
  landmark?: boolean;
  retention: number;
  via: "self" | "saw" | "heard";
  source?: Id;
  first_source?: Id;
  hops: number;
  heard_at?: number;
}

interface Blend {
  task: string;
  part: string;
  activation: number;
  label: string;
  from: number;
  to: number;
}

interface Association {
  kind: string;
  name: string;
  activation: number;
}

interface Sighting {
  subject: Id;
  place?: Id;
  state?: string;
}

interface ShortTerm {
  perception: Sighting[];
  memory: Sighting[];
  tasks: Episode[];
  others: Episode[];
}

interface Provenance {
  type: string;
  source?: Id;
  place?: Id;
  t: number;
  hops: number;
  origin: { npc: Id; type: string; t: number };
}

interface Evidence extends Provenance {
  strength: number;
}

interface Holder extends Provenance {
  npc: string;
  value: Id;
  rival?: boolean;
  in_list?: boolean;
  from?: number;
  until?: number;
  closest?: { source: Id; hops: number };
  before?: { t: number; value?: Id; source?: Id };
}

interface TalkingPoint {
  holders: number;
  recent: number;
}

interface ToldDeed extends TalkingPoint {
  episode: number;
  actor: Id;
  key?: string;
  blamers: number;
  knower: string;
}

interface ToldBelief extends TalkingPoint {
  subject: string;
  attr: string;
  value: string;
}

interface Group {
  name: string;
  members: number;
  notices: number;
}

interface Notice {
  npc: Id;
  until: number;
  lie: boolean;
  episodes: Episode[];
  subject?: string;
  attrs: { attr: string; value: string }[];
}

interface Relation {
  other: string;
  kind?: string;
  affinity: number;
}

interface Poll {
  opinions: { npc: string; of: string; score: number }[];
  mean: number;
  total: number;
  next: string | null;
}

interface Account {
  value: Id;
  strength: number;
  evidence: Evidence[];
}

interface Facet extends Account {
  secret?: boolean;
  subject: string;
  attr: string;
  link?: Id;
  pinned: boolean;
  in_list?: boolean;
  candidates: Account[];
  predecessor?: Id;
  accurate?: boolean;
}

interface Entity {
  id: string;
  name?: string;
  kind?: string;
  archetype?: string;
  dead?: boolean;
  inanimate?: boolean;
  groups?: string[];
  attrs?: Record<string, string | string[]>;
  relations?: Relation[];
}

interface Opinion {
  score: number;
  residue: number;
  total: number;
  reasons: { episode: Episode; weight: number }[];
}

interface Answer {
  text: string;
  thread: string;
  period?: { from: number; to: number };
  method: string;
  args: Record<string, string | number | undefined>;
  result: { episodes?: Episode[]; times?: Episode[] };
}

interface Stats {
  clock: number;
  day: number;
  npcs: number;
  episodes: number;
  facets: number;
  lines?: number;
  writes?: number;
  storage?: "ok" | "failing";
  calendar: {
    day_length: number;
    weekdays: string[];
    first_weekday: number;
    parts: Record<string, [number, number]>;
  };
  forgetting: { mode: "gradual" | "paper"; threshold: number };
}

interface Times {
  count: number;
  p50: number;
  p99: number;
  max: number;
}

interface Status {
  state: string;
  reason?: string;
  version: string;
  uptime_seconds: number;
  events: number;
  connections: number;
  worlds: number;
  npcs: number;
  episodes: number;
  facets: number;
  resident_minds: number;
  cold_minds: number;
  mind_hits: number;
  mind_misses: number;
  damage: string[];
  world_bytes: number;
  world_limit_bytes: number;
  resident_bytes: number;
  journal_bytes: number;
  journal_lag_seconds: number;
  checkpoint_age_seconds: number;
  loop_stalls: number;
  errors: Record<string, number>;
  queries: Record<string, Times>;
  loop_turns: Times;
  commits: Times;
  mind_fetches: Times;
}
