// What the page and the sandbox tell each other.

import type { Agent, Equipment, Metric, State } from "../api/api.js";
import type { Heat } from "../engine/types.js";

export interface Fault {
  message: string;
  /** Of the code, from 1. */
  line?: number;
  /** Where there is no line: the method whose definition is to be marked. */
  method?: string;
  /** Whether the sandbox is of no more use. */
  isFatal?: boolean;
}

export interface Job {
  text: string;
  /** Of the experiment to run the code in. */
  link: string;
  /** Whether a metric alone will not do. */
  needsAgent: boolean;
}

/** Pyodide's files by name, and NumPy's wheel if the site has it. */
export type PythonFiles = Record<string, ArrayBuffer>;

export type Order =
  | { type: "start"; core: BufferSource; python?: PythonFiles }
  | ({ type: "run" } & Job)
  | { type: "look"; cursor: number };

/** Ends every order. A look that has neither a map nor a fault needs more time. */
export interface Ending {
  fault?: Fault;
  hasValues?: boolean;
  heat?: Heat;
}

export type Message =
  | { type: "began"; hasAgent: boolean; hasMetric: boolean }
  | { type: "actions"; actions: Float64Array }
  | { type: "output"; text: string }
  | { type: "runaway" }
  | { type: "doubt"; fault: Fault }
  | ({ type: "done" } & Ending);

/** What a run of code has come to. The actions are those of its finished episodes. */
export interface Played {
  actions: Float64Array;
  hasAgent: boolean;
  hasMetric: boolean;
  hasValues: boolean;
  fault?: Fault;
  /** A likely mistake that did not stop the run. */
  doubt?: Fault;
}

export interface CodeAgent extends Agent {
  /** The names of all the methods that the code gave it. */
  methods: string[];
  /** `step` counts from 1. NaN leaves a state off the map. */
  value?(state: State, step: number): number;
}

export interface Definitions {
  agent?: (equipment: Equipment) => CodeAgent;
  metric?: Metric;
}

export interface Language {
  /** What the code must define, in words. */
  wants: { agent: string; metric: string };
  /** Runs the code's top level afresh. */
  /** The seed is for the language's own random numbers. */
  define(text: string, seed: number): Promise<Definitions>;
  explain(thrown: unknown): Fault;
}
