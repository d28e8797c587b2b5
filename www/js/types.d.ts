// The plain data that crosses from Rust, and the worker's messages.

export type Point = [number, number];
export type Ink = "run" | "explore" | "reward" | "ghost" | "plain" | "best";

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
  point: string;
  layers: string[];
  speed: number;
}

export interface Series {
  label: string;
  ink: Ink;
  stroke: "line" | "stairs" | "level";
  points: Point[];
}

export interface Chart {
  id: string;
  title: string;
  status: string;
  xLabel: string;
  series: Series[];
  excuse: string | null;
}

export interface Reading {
  left: number;
  heading: string;
  rows: [Ink, string, string][];
}

export interface Heat {
  cursor: number;
  meaning: string;
  lowest: number;
  highest: number;
  squares: unknown[];
}

export interface Card {
  title: string;
  promise: string;
  checks: { status: "met" | "not-met"; text: string }[];
}

export interface Snapshot {
  cursor: number;
  frontier: number;
  total: number;
  horizon: number;
  plans: boolean;
  digest: string | null;
  stopped: string | null;
  sentence: { mood: Ink; text: string };
  advice: { text: string; horizon: number | null } | null;
  scene: { heat: Heat | null };
  charts: Chart[];
  figures: { label: string; value: string; help: string }[];
  card: Card | null;
}

export type Layers = Record<string, boolean>;
export type Mode = "paused" | "playing" | "finishing";

export type Command =
  | { type: "boot"; module: WebAssembly.Module }
  | { type: "load"; generation: number; link: string; mode: Mode }
  | { type: "mode"; mode: Mode }
  | { type: "step" }
  | { type: "episode" }
  | { type: "seek"; steps: number }
  | { type: "speed"; speed: number }
  | { type: "layers"; layers: Layers }
  | { type: "drawn" };

export type Report = { generation: number; mode: Mode; snapshot: Snapshot } | { crash: string };
