// Sightline's JavaScript API, for the browser and for Node. docs/api.md is its guide.

/** Coordinates as a trace shows them. In a maze, `[x, y]` in cells, with y downward. */
export type State = readonly number[];

/** One of finitely many, counted from 0, or a real number where actions are continuous. */
export type Action = number;

export interface Pair {
  readonly state: State;
  readonly action: Action;
}

/** Episodes and steps count from 1. */
export interface Moment {
  readonly episode: number;
  readonly step: number;
}

export interface Step extends Moment, Pair {
  /** In the world's own units. */
  readonly reward: number;
  readonly next: State;
  /** Present if `next` is a terminal state, which ends the episode early. */
  readonly terminated?: true;
  /** The values among which UCRL-FA chose. */
  readonly q?: readonly number[];
}

/** The parameter page lists each kind's fields. */
export interface Section {
  kind?: string;
  [field: string]: unknown;
}

/** The JSON document that decides a run. Fields that are left out get defaults. */
export interface Experiment {
  version?: 1;
  world: Section & { rows?: readonly string[] };
  metric?: Section;
  agent?: Section;
  horizon?: number;
  episodes?: number;
  seed?: number;
  cover_radius?: number;
  points?: readonly (readonly [number, number])[];
  /** In order of their episodes. */
  changes?: readonly Change[];
  view?: View;
}

/** New values for some fields, from an episode on. The agent keeps its experiences. */
export interface Change extends Partial<Pick<Experiment, "world" | "metric" | "agent">> {
  /** Counted from 1. */
  episode: number;
}

/** What the receiver of a link sees. It never changes the run. */
export interface View {
  screen?: "lab" | "present" | "side-by-side" | "watch" | "challenge" | "trap";
  title?: string;
  note?: string;
  /** The steps of the whole run that are taken before it pauses. */
  at?: number;
  layers?: readonly string[];
  /** In steps a second. */
  speed?: number | "auto";
  /** What stands beside the world while presenting. */
  panel?: "algorithm" | "regret" | "returns" | "cover" | "figures" | "theorem";
  /** A goal for students, which the Lab shows and `judge` marks. */
  task?: Task;
  /** The second run, in the same world. */
  beside?: Pick<Experiment, "agent" | "metric" | "cover_radius">;
  /** Text for the page's editor. This API never runs it. */
  code?: Code;
}

export interface Code {
  language: "javascript" | "python";
  text: string;
  /** Beside a recording: that is not the run of this text. */
  edited?: boolean;
  /** Beside a recording: the built-in agent that used the code's metric. */
  agent?: Experiment["agent"];
  /** Beside the recording of a run that stopped early: how many it was to have. */
  episodes?: number;
  /** Beside a recording that lacks some of them: all the run's changes. */
  changes?: Experiment["changes"];
}

export interface Task {
  /** What the student begins from. It is the experiment itself, if it is left out. */
  start?: Experiment;
  /** Fields such as `agent.alpha`, or whole sections such as `agent`. */
  may_change: readonly string[];
  /** `figure` is the name of one of `measures()`, and `regret` if it is left out. */
  goal: { figure?: string; under?: number; over?: number };
  /** With it the task asks for an agent, and this is the starter. Only the page can mark such a task. */
  code?: Code;
}

/** How an attempt at a task stands. */
export interface Verdict {
  /** The goal, and what may be changed, in sentences. */
  task: string;
  /** The first of those sentences. */
  goal: string;
  /** What the page calls each control that may be changed, in the task's order. */
  controls: string[];
  /** What differs from the start. `name` is the page's for the control, and `original` the value that puts it back, as JSON. */
  edits: { path: string; name: string; words: string; isAllowed: boolean; original: string }[];
  /** The figure that the goal is about. An attempt with an edit that is not allowed is not run, and has none. */
  figure: number | null;
  /** How far the figure can be trusted. Absent if the attempt was not run. */
  figureIs?: Report["regret_is"];
  isMet: boolean;
  /** The result in a sentence. */
  words: string;
}

/** With every field filled in. */
export type Resolved = Experiment & Required<Pick<Experiment, "metric" | "agent" | "horizon" | "episodes" | "seed">>;

/** A document, its JSON, a link, or an example's name. */
export type Source = Experiment | string;

/** As `sightline run --json` prints it. */
export interface Report {
  /** The best return of one episode lies between the two. With `error`, `lower` is an estimate. */
  optimum: { lower: number; upper: number; error?: number };
  /** Only if the run has changes: for each episode, the figure from which its regret is measured. */
  optima?: number[];
  /** One for each finished episode. */
  returns: number[];
  /** Summed over the finished episodes, from `optimum.lower`. Null if they do not begin at the start. */
  regret: number | null;
  regret_is: "exact" | "lower bound" | "estimate";
  /** The sum of V* − Q* over the steps taken: regret with the luck taken out. Only where Q* is exact. */
  expected_regret?: number;
  /** Every measure that the run has, by its name. */
  measures: Record<string, { value: number; precision: Report["regret_is"] }>;
  /** A hash of every state, action and reward so far. */
  digest: string;
  steps: number;
  cover_size: number;
  /** Present if the world has chance, and the agent assumes that there is none. */
  caution?: string;
  /** These three are for Metric-E³, classic E³ and R-max. */
  halted_after?: number | null;
  unknown_visits?: number;
  escapes?: number;
  /** Metric-E³'s counts of its work. */
  calls?: Record<"metric" | "model" | "planner" | "most_in_a_plan" | "planner_questions" | "planner_metric", number>;
  /** Why the run stopped early, if it did. */
  error?: string;
}

/** All that an agent is given. Its functions take only states that came from the same run, and not copies. */
export interface Equipment {
  /** How many there are, or 0 if they are continuous. */
  readonly actions: number;
  /** The least and the greatest action, if they are continuous. */
  readonly range: readonly [number, number] | null;
  readonly horizon: number;
  readonly episodes: number;
  /** The least and the most that a step can pay. Either may be infinite. */
  readonly rewardRange: readonly [number, number];
  /** Under the run's metric. May be infinite. */
  distance(a: State, b: State): number;
  /** Adds the distance between the actions, which is infinite unless the metric has an `action_weight`. */
  pairDistance(a: Pair, b: Pair): number;
  /** φ. Empty unless the world has features. */
  features(pair: Pair): number[];
  /** Uniform on [0, 1), from the experiment's seed. */
  random(): number;
  randomAction(): Action;
}

export interface Agent {
  act(state: State, moment: Moment): Action;
  /** Called after each step. */
  observe?(step: Step): void;
}

/** Symmetric, 0 from a state to itself, and otherwise 0 or more, or `Infinity`. */
export type Metric = (a: State, b: State) => number;

export interface Plugins {
  /** Makes the agent that takes the place of the experiment's. */
  agent?: (equipment: Equipment) => Agent;
  /** Takes the place of the experiment's distance between states. Its `scale` and `action_weight` still apply. */
  metric?: Metric;
}

/** Why a run stopped early. If your agent or metric threw, `cause` is what it threw. */
export class RunError extends Error {
  private constructor();
  /** The results up to the stop. */
  readonly report: Report;
}

/** An experiment being carried out. Whatever takes steps throws a `RunError` once the run has stopped early. */
export class Run {
  /** Throws an `Error` that names the field at error, if the experiment is not valid. */
  constructor(source: Source, plugins?: Plugins);
  readonly experiment: Resolved;
  /** Taken so far, with the full horizon counted for an episode that ended early. */
  readonly steps: number;
  readonly isFinished: boolean;
  readonly error: RunError | null;
  /** Takes one step, or returns null after the last. */
  step(): Step | null;
  /** Goes to the end of this episode, and returns its steps. */
  episode(): Step[];
  /** Takes all the remaining steps. */
  finish(): Report;
  /** The results so far. The first call works out the optimum, which can take seconds in a large maze. */
  report(): Report;
  /** The world and the latest paths, as an SVG file. */
  mapSvg(): string;
  /**
   * A link that replays the finished episodes under this name, whoever chose the moves. It holds the moves, and no code.
   * Without a base, the part from `#` on.
   */
  replayLink(name?: string, base?: string): string;
  /** Gives the run's memory back now, and not at some later garbage collection. It cannot be used again. */
  free(): void;
  /** The remaining steps, one at a time. */
  [Symbol.iterator](): Iterator<Step>;
}

/** Carries out a whole experiment. */
export function run(source: Source, plugins?: Plugins): Report;

/** The experiment with every field filled in. */
export function show(source: Source): Resolved;

/** The link that opens an experiment in the playground at `base`. Without a base, the part from `#` on. */
export function link(source: Source, base?: string): string;

/** Runs an attempt, and judges it by the task in the view of `task`. Any task that the attempt holds is ignored. */
export function judge(task: Source, attempt: Source): Verdict;

/** Runs a task's start, and throws if no student could meet its goal, or if it names a field or a figure that the start lacks. */
export function checkTask(task: Source): void;

/** What is wrong with these attributes of a `<sightline-playground>`, in sentences. */
export function figureErrors(attributes: Record<string, string>): string[];

/** What reports and studies measure, and what a task's goal can be about. `words` is `label` within a sentence. */
export function measures(): { name: string; label: string; words: string; help: string }[];

export function examples(): { name: string; title: string; point: string }[];

/** One regret curve for each report, under its name, as an SVG file. */
export function regretSvg(reports: Record<string, Report>): string;
