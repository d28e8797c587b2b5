// The core's data, with what the page adds to it, and the workers' messages.

import type * as Core from "./core.js";
import type { Point } from "./core.js";

export type * from "./core.js";

/** A row of the list of shortcuts. */
export type KeyHelp = [keys: string, help: string];

export type Series = Core.Series & {
  /** For the legend. */
  isFaint?: boolean;
  /** Its run had episodes to go. */
  isPartial?: boolean;
};

export type Chart = Omit<Core.Chart, "series"> & {
  series: Series[];
  /** It is of a value that the slider has since left. */
  isOutdated?: boolean;
};

export type Snapshot = Omit<Core.Snapshot, "scene" | "charts"> & {
  /** Null if the map is to stay as it is. */
  scene: Core.Scene | null;
  charts: Chart[];
};

export type NumberDomain = Extract<Core.Domain, { type: "number" }>;

export type Mode = "paused" | "playing" | "finishing";

export type Command =
  | { type: "load"; generation: number; link: string; mode: Mode; isFollowing: boolean }
  | { type: "mode"; mode: Mode }
  | { type: "step" }
  | { type: "episode" }
  | { type: "seek"; steps: number }
  | { type: "speed"; speed: number }
  | { type: "layers"; layers: string[]; action: number | null }
  | { type: "point"; pointer: Point | null }
  | { type: "amend"; link: string }
  | { type: "drawn" };

export type Report = { generation: number; mode: Mode; snapshot: Snapshot } | { crash: string };

/** The parts of an experiment's document that the page reads for itself. */
export interface Fields {
  world: { kind: string; rows?: string[]; goal_radius?: number };
  agent: { kind: string };
  horizon: number;
  points: Point[];
}

/** A file, or something pasted, which has no name. A PNG has bytes, and anything else text. */
export interface Incoming {
  name: string;
  text?: string;
  bytes?: Uint8Array;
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
