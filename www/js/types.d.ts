// The plain data that crosses from Rust, and the worker's messages.

export type Point = [number, number];
export type Ink = "run" | "explore" | "reward" | "ghost" | "plain" | "best" | `s${number}`;

/** A row of the list of shortcuts. */
export type KeyHelp = [keys: string, help: string];

export interface Choice {
  name: string;
  label: string;
  help: string;
}

export interface NumberDomain {
  type: "number";
  min: number;
  max: number;
  whole: boolean;
  optional: boolean;
  any: boolean;
  slider: [number, number, number] | null;
}

export interface Param extends Choice {
  symbol: string;
  prominent: boolean;
  domain: NumberDomain | { type: "switch" } | { type: "choice"; options: Choice[] };
}

export interface Field {
  path: string;
  param: Param;
  value: number | boolean | string | null;
  unsuitable: string[];
}

export interface Panel {
  section: string;
  title: string;
  kind: string;
  kinds: Choice[];
  fields: Field[];
}

export interface Example {
  name: string;
  title: string;
  group: string;
  point: string;
  layers: string[];
  speed: number;
}

export interface Series {
  label: string;
  ink: Ink;
  stroke: "line" | "dots" | "rings" | "dashed" | "cones" | "stairs" | "level";
  error: number;
  /** Half the height of a band at each point, if there is one. */
  band?: number[];
  /** Packed: see packed.js. */
  points: Uint8Array;
  /** Set by the page, for the legend. */
  isFaint?: boolean;
}

export interface Chart {
  id: string;
  title: string;
  status: string;
  xLabel: string;
  xLimit: number;
  /** Whether the x axis runs to its limit, as it does while the run follows a slider. */
  spansRun: boolean;
  now: number;
  decimals: number;
  /** Set by the page, on a chart of a value that the slider has since left. */
  isOutdated?: boolean;
  series: Series[];
  theory: boolean;
  excuse: string | null;
}

export interface Reading {
  left: number;
  heading: string;
  rows: [Ink, string, string][];
}

export interface Heat {
  meaning: string;
  lowest: number;
  highest: number;
  squares: Uint8Array;
}

export interface Claim {
  name: string;
  formula: string;
  numbers: string;
  bound: string;
  outcome: string;
}

export interface Card {
  promise: string;
  claims: Claim[];
  checks: { status: "met" | "not-met" | "estimated" | "unproved" | "open"; text: string }[];
  work: { caption: string; rows: string[][] } | null;
}

export interface Challenge {
  /** The bytes of each point's x and y, as 64-bit floats. */
  ours: Uint8Array;
  theirs: Point[];
  verdict: string;
}

/** Q for an action at the pointed state. In a maze it has no name, and its heading is the move. */
export interface Spoke {
  heading: Point;
  name: string;
  q: number;
}

export interface Snapshot {
  cursor: number;
  frontier: number;
  total: number;
  horizon: number;
  idleLayers: string[];
  actions: string[];
  digest: string | null;
  stopped: string | null;
  sentence: { mood: Ink; text: string };
  advice: { text: string; offer: { path: string; value: unknown; label: string } | null } | null;
  /** Null if the map is to stay as it is. */
  scene: {
    heat: Heat | null;
    split: { meaning: string } | null;
    challenge: Challenge | null;
    explanation: { spokes: Spoke[] } | null;
  } | null;
  charts: Chart[];
  figures: { label: string; value: string; help: string }[];
  card: Card | null;
}

export type Layers = Record<string, boolean>;
export type Mode = "paused" | "playing" | "finishing";

export type Command =
  | { type: "load"; generation: number; link: string; mode: Mode; isFollowing: boolean }
  | { type: "mode"; mode: Mode }
  | { type: "step" }
  | { type: "episode" }
  | { type: "seek"; steps: number }
  | { type: "speed"; speed: number }
  | { type: "layers"; layers: Layers; action: number | null }
  | { type: "point"; pointer: Point | null }
  | { type: "amend"; link: string }
  | { type: "drawn" };

export type Report = { generation: number; mode: Mode; snapshot: Snapshot } | { crash: string };

/** The parts of an experiment's document that the page reads for itself. */
export interface Fields {
  world: { kind: string; rows?: string[]; goal_radius?: number };
  horizon: number;
  points: Point[];
}

/** A file, or something pasted, which has no name. A PNG has bytes, and anything else text. */
export interface Incoming {
  name: string;
  text?: string;
  bytes?: Uint8Array;
}

export interface LegendEntry {
  symbol: string;
  count: number;
  meaning: string;
  isGuess: boolean;
}

export interface Imported {
  format: string;
  legend: string;
  symbols: LegendEntry[];
  notes: string[];
  wallChoices: string[];
}

/** What the pool asks of a worker. */
export type Errand = { trace: string } | { study: string; run: number };

export interface StudyDocument {
  world: { kind?: string };
  episodes: number;
  entries: { label?: string; agent: { kind?: string }; metric: object }[];
  seeds: number[];
  sweeps: { path?: string; values: unknown[] }[];
}

export interface Interval {
  mean: number;
  error: number | null;
}

export interface Row {
  entry: string;
  at: string;
  regret: Interval | null;
  regret_is: string;
  final_return: Interval | null;
  runs: [run: number, seed: number, regret: number][];
  is_skipped: boolean;
  note: string | null;
}

/** Where an embedded page gets its options and its link. `site` is the URL of the full playground. */
export interface Place {
  search: string;
  hash: string;
  site?: string;
}

/** What the playground needs to know when it is a figure in another page. */
export interface Embedding {
  /** Of the experiment to open. */
  link: string;
  controls: string[];
  layers?: string[];
  speed?: number;
  theme?: string;
  isLocked: boolean;
  /** Stands in for the address bar. */
  address: { show(link: string, more?: boolean): void };
  /** Called once, with the first run loaded and paused. */
  start(runner: import("./runner.js").Runner): void;
  /** Called after each snapshot. */
  notice(): void;
  /** Nothing means as on the full page. */
  modeAfterEdit(): Mode | undefined;
}

/** What the playground shows now, for the Embed dialog to make a figure of. */
export interface Scene {
  link: string;
  title: string;
  form: Panel[];
  layers: string[];
  speed: number;
}
