// The core's data, with what the page adds to it, and the workers' messages.

import type { Code, Task } from "../api/api.js";
import type * as Core from "./core.js";
import type { Point } from "./core.js";

export type * from "./core.js";
export type { Code };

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

export type Snapshot = Omit<Core.Snapshot, "scene" | "charts" | "others"> & {
  /** Null if the map is to stay as it is. */
  scene: Core.Scene | null;
  charts: Chart[];
  others: Snapshot[];
};

export type NumberDomain = Extract<Core.Domain, { type: "number" }>;

export type SharesDomain = Extract<Core.Domain, { type: "shares" }>;

/** `dragging` is true while a slider is still held. */
export type Commit = (value: Core.Field["value"], dragging?: boolean) => void;

/** The inputs of one form field. `show` may return help for that value. */
export interface Control {
  inputs: HTMLElement[];
  show: (value: Core.Field["value"]) => string | void;
  /** A value that has been typed, and is not in force. */
  draft?: () => Core.Field["value"] | undefined;
}

export type Mode = "paused" | "playing" | "finishing";

/** In steps a second. */
export type Speed = number | "auto";

export interface Move {
  by: "step" | "episode" | "decision";
  isBack?: boolean;
}

export type Command =
  | { type: "load"; generation: number; links: string[]; at: number; mode: Mode; isFollowing: boolean }
  | { type: "mode"; mode: Mode }
  | ({ type: "move" } & Move)
  | { type: "seek"; steps: number }
  | { type: "speed"; speed: Speed }
  | { type: "show"; options: Partial<Core.ViewOptions> }
  | { type: "amend"; link: string }
  | { type: "drawn" };

export type Report = { generation: number; modeCommands: number; mode: Mode; snapshot: Snapshot } | { crash: string };

/** The parts of an experiment's document that the page reads for itself. */
export interface Fields {
  world: { kind: string; rows?: string[]; goal_radius?: number; means?: number[]; cells?: Record<string, CellRule> };
  agent: { kind: string; name?: string };
  metric: { kind: string };
  horizon: number;
  episodes: number;
  cover_radius: number;
  points: Point[];
  /** Left out if there are none. */
  changes?: Change[];
}

/** New values for some fields, from this episode on. Episodes count from 1. */
export interface Change {
  episode: number;
  world?: { rows?: string[] };
  metric?: object;
  agent?: object;
}

export type Screen = "lab" | "present" | "compare" | "side-by-side" | "watch" | "challenge" | "trap";

/** A document's `view`, but for its screen. */
export interface LinkView {
  title?: string;
  note?: string;
  at?: number;
  panel?: string;
  layers?: string[];
  speed?: Speed;
  beside?: object;
  moves?: number[];
  player?: string;
  task?: Task;
  code?: Code;
}

/** One lane of a race. Its label may be the user's text. */
export interface Entrant {
  link: string;
  label: string;
  ink: Core.Ink;
}

/** What a moving picture is made of. */
export interface Film {
  title: string;
  note?: string;
  entrants: Entrant[];
  /** The one lane whose map is shown, or else all. */
  followed: number | null;
  layers: string[];
  /** What an episode is called. */
  unit: "episode" | "try";
}

/** What a screen has for the Share dialog. It leaves out what the user cannot choose there. */
export interface Showing {
  at?: number;
  layers?: string[];
  speed?: Speed;
  film?: Film;
}

/** A file, or something pasted, which has no name. A PNG has bytes, and anything else text. */
export interface Incoming {
  name: string;
  text?: string;
  bytes?: Uint8Array;
  /** Where the text came from, for a reader that chooses the encoding itself. */
  file?: Blob;
}

/** What the pool asks of a worker. */
export type Errand =
  | { trace: string }
  | { report: string }
  | { judge: string; metric: string }
  | { task: string; attempt: string }
  | { totalReward: string }
  | { study: string; run: number; recorded?: string }
  | FrameErrand
  | CurveErrand;

/** It is sent again and again, until it is answered with a snapshot. */
export type CurveErrand = { curve: string; layers: string[] };

/** Frames are asked for in order, from 0. */
export type FrameErrand = { film: Film; frame: number; frames: number };

export interface StudyDocument {
  world: { kind?: string };
  episodes: number;
  changes?: Change[];
  entries: { label?: string; agent: { kind?: string }; metric?: { kind?: string }; changes?: Change[]; code?: Code }[];
  /** A number is how many there are. */
  seeds: number[] | number;
  measure?: string;
  sweeps: { path?: string; values: unknown[] }[];
}

/** What entering a cell of a gridworld does. */
export type CellRule = { reward?: number; ends?: boolean; restarts?: boolean };
