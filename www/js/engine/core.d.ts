// Written from the Rust types, by `UPDATE=1 cargo test --lib reference`.

/**
 * Why a run earns nothing, and what to change.
 */
export type Advice = {
/**
 * The reason, in whole sentences.
 */
text: string,
/**
 * The change that is likeliest to help, if one is allowed.
 */
offer: Offer | null, };

export type BackupPanel = { heading: string,
/**
 * What each term is, and its value. The last is Q.
 */
terms: Array<[string, string]>, remark: string, cone: Chart | null, };

export type Card = { promise: string, claims: Array<Claim>, checks: Array<Check>, work: WorkTable | null, };

export type Challenge = { ours: Uint8Array, theirs: Array<Point>,
/**
 * Pairs of the user's points that are too near. A point in a wall clashes with itself.
 */
clashes: Array<[Point, Point]>, verdict: string, };

/**
 * A chart. Begin one with [`Chart::by_episode`] or [`Chart::by_step`].
 */
export type Chart = { id: string, title: string,
/**
 * Whether the figures are exact, a bound or an estimate.
 */
status: string, xLabel: string,
/**
 * The x axis never runs past this.
 */
xLimit: number,
/**
 * Whether the x axis runs to its limit, however short the series are.
 */
spansRun: boolean,
/**
 * What lies beyond this x has been scrubbed away, and is drawn faintly.
 */
now: number, decimals: number, logLog: boolean,
/**
 * The lower left and upper right corners, if the axes are not to be fitted to the series.
 */
window: [Point, Point] | null,
/**
 * Whether it belongs with the theorem's card.
 */
theory: boolean,
/**
 * Whether the curves race: all grow with `now`, and each is named at its end.
 */
isRace: boolean,
/**
 * The places along the x axis at which the run changes.
 */
changes: Array<number>,
/**
 * If the x axis is a list: for each of 0, 1, 2, …, a short name for its tick and a longer one for its reading.
 */
categories: Array<[string, string]>, series: Array<Series>,
/**
 * Shown in place of the series.
 */
excuse: string | null, };

export type Check = { status: Status, text: string, };

/**
 * One of several named options.
 */
export type Choice = {
/**
 * Its name in a document.
 */
name: string,
/**
 * Its name on the page.
 */
label: string,
/**
 * A sentence about it.
 */
help: string, };

/**
 * One formula, the same with this run's numbers, and what really happened.
 */
export type Claim = { name: string, formula: string, numbers: string, bound: string, outcome: string, };

export type Domain = { "type": "number" } & Range | { "type": "switch" } | { "type": "choice", options: Array<Choice>, } | { "type": "rows" } | { "type": "points" } | { "type": "numbers" } | { "type": "shares", least: number, most: number, item: string, } | { "type": "table", depth: number, } | { "type": "data", shape: string, } | { "type": "text", longest: number, };

/**
 * One field that differs from the start's.
 */
export type Edit = { path: string,
/**
 * What the page calls its control.
 */
name: string,
/**
 * Such as `agent.alpha: 2 → 3`.
 */
words: string, isAllowed: boolean,
/**
 * The value that puts it back, as JSON: the start's, or under another kind that kind's default.
 */
original: string, };

/**
 * A prepared experiment, with one point to make.
 */
export type Example = {
/**
 * Its name on the command line and in embeds.
 */
name: string, group: string,
/**
 * Its name on the page.
 */
title: string,
/**
 * What to watch for.
 */
point: string,
/**
 * The page's layers that show it best. Empty for the usual ones.
 */
layers: Array<string>,
/**
 * Steps per second at which it plays well, or 0 if it is to be looked at and not run.
 */
speed: number, };

export type Explanation = { at: Point, spokes: Array<Spoke>, };

export type Field = { path: string, param: Param, value: number | boolean | string | unknown[] | null,
/**
 * The options of a choice that do not suit this world.
 */
unsuitable: Array<string>, };

/**
 * A line in the list of a run's figures so far.
 */
export type Figure = { label: string, value: string, help: string, };

export type Form = Array<Panel>;

/**
 * A way of writing a world down. `docs/import.md` describes each.
 */
export type Format = "plain" | "matrix" | "movingai" | "micromouse" | "pacman" | "frozenlake" | "pointmaze" | "png" | "cliffwalking" | "rlberry" | "minigrid" | "rewards" | "means" | "edges" | "numstates" | "cassandra" | "envp";

/**
 * How points are drawn. Arrows, bars and rings take two points each.
 */
export type Glyph = "route" | "routeToTarget" | "dots" | "crosses" | "patches" | "balls" | "arrows" | "bars" | "rings";

export type Heat = { meaning: string,
/**
 * The width and height of a square.
 */
size: [number, number],
/**
 * Whether it shows an error, and so must not look like a map of values.
 */
is_error: boolean,
/**
 * Whether colours follow the logarithms of the values, which are then above 0.
 */
is_logarithmic: boolean, lowest: number, highest: number,
/**
 * The x, y and value of each square's centre.
 */
squares: Uint8Array, };

/**
 * A world, and what was assumed in reading it.
 */
export type Imported = {
/**
 * The format that it was read in.
 */
format: Format,
/**
 * The kind of world, as in a document: `maze`, `gridworld`, `bandit` or `mdp`.
 */
kind: string,
/**
 * What each symbol was taken for. For a bandit or an MDP, its size in words.
 */
legend: string,
/**
 * The same, symbol by symbol and the commonest first. A picture, a micromouse maze, a bandit and an MDP have none.
 */
symbols: Array<LegendEntry>,
/**
 * Whatever was mended, skipped or guessed.
 */
notes: Array<string>,
/**
 * Why the guesses cannot be trusted. Only [`Source::preview`] gives such a maze.
 */
doubt: string | null,
/**
 * What could be the wall. The first is what it was taken to be.
 */
wallChoices: Array<string>, };

/**
 * A colour by its meaning. Each has one meaning everywhere.
 */
export type Ink = "run" | "explore" | "reward" | "ghost" | "plain" | "best" | "s1" | "s2" | "s3" | "s4" | "s5" | "s6" | "s7" | "s8";

/**
 * The mean of the runs that are left when the lowest and the highest quarter, rounded down, are dropped.
 */
export type InterquartileMean = {
/**
 * The mean.
 */
value: number,
/**
 * The 95% percentile bootstrap interval. `None` with fewer than 14 runs, where it would be too narrow.
 */
interval: [number, number] | null, };

/**
 * A mean over seeds, with its 95% interval.
 */
export type Interval = {
/**
 * The mean.
 */
mean: number,
/**
 * t·s/√n, which needs two seeds.
 */
error: number | null, };

/**
 * All that the page needs to offer a layer.
 */
export type LayerSwitch = { name: string, label: string, help: string,
/**
 * The colour and shape of its key, by their names in the page's styles.
 */
ink: string, key: string,
/**
 * The map's canvas that is hidden while no layer on it is on, if it has one.
 */
canvas: string | null,
/**
 * Whether it colours the floor. Only one such layer can be on.
 */
isExclusive: boolean,
/**
 * Whether it is drawn on the regret chart, and not on the map.
 */
isOfRegret: boolean, isUsualInMazes: boolean, isUsualElsewhere: boolean, };

/**
 * One line of a legend.
 */
export type LegendEntry = {
/**
 * As the file has it, or `blank`.
 */
symbol: string,
/**
 * How many cells hold it.
 */
count: number,
/**
 * One of [`meanings`].
 */
meaning: string,
/**
 * Whether neither the format nor the user gave the meaning.
 */
isGuess: boolean, };

export type ListedLine = { text: string,
/**
 * The run's own numbers for it.
 */
numbers: string | null, isLit: boolean, };

/**
 * What one layer draws over the map.
 */
export type Marks = { layer: string,
/**
 * For a file's legend.
 */
label: string, ink: Ink, glyph: Glyph, points: Uint8Array,
/**
 * One for each ring.
 */
names: Array<string>, };

/**
 * One measure's mean over an entry's runs.
 */
export type Mean = {
/**
 * What kind of figure each run's is: the worst among them.
 */
precision: Precision,
/**
 * The mean.
 */
mean: number,
/**
 * t·s/√n, which needs two seeds.
 */
error: number | null, };

/**
 * One way to tell how well a run has done.
 */
export type Measure = {
/**
 * In JSON, CSV, Python and tasks.
 */
name: string,
/**
 * As it stands at the head of a column.
 */
label: string,
/**
 * As it stands within a sentence.
 */
words: string, help: string, };

/**
 * One measure's figure for one run.
 */
export type Measurement = {
/**
 * The figure.
 */
value: number,
/**
 * What kind of figure it is.
 */
precision: Precision, };

export type MetricCard = { name: string, figures: Array<[string, string]>, chart: Chart,
/**
 * One for each point of the chart's first series, which are those above the line.
 */
wrong: Array<WrongGuess>, };

export type Milestone = {
/**
 * The steps taken when it is shown.
 */
at: number, words: string, };

/**
 * One change to an experiment, as [`Experiment::with`](crate::Experiment::with) takes it.
 */
export type Offer = {
/**
 * The field, such as `agent.alpha`.
 */
path: string,
/**
 * Its new value.
 */
value: unknown,
/**
 * The change in words, for a button.
 */
label: string, };

export type Panel = { section: string, title: string, kind: string, kinds: Array<Choice>, fields: Array<Field>, };

/**
 * One field of a world, a metric or an agent. Declare it as a `const`, list it in a kind, and read its value from
 * [`Settings`] with the same `const`.
 */
export type Param = {
/**
 * The JSON field.
 */
name: string, label: string, symbol: string, help: string, domain: Domain,
/**
 * Whether the form shows it without unfolding.
 */
prominent: boolean, };

export type PlayStatus = { position: Point,
/**
 * Of this episode so far.
 */
steps: number, earning: number,
/**
 * Of the finished episodes.
 */
returns: Array<number>, isAtGoal: boolean, hasSeenGoal: boolean, isOver: boolean, surroundings: string, };

/**
 * In cells, with y growing downward.
 */
export type Point = [number, number];

/**
 * What kind of figure a number is, from the best to the worst.
 */
export type Precision = "exact" | "lower bound" | "upper-bound" | "estimate";

/**
 * One of the front door's three agents.
 */
export type Racer = {
/**
 * How it explores, in plain words.
 */
name: string, about: string,
/**
 * Of its run.
 */
link: string, };

export type Range = { min: number, max: number, whole: boolean,
/**
 * Whether `null` is allowed, and means "off".
 */
optional: boolean,
/**
 * Whether `"any"` is allowed.
 */
any: boolean,
/**
 * The useful part of the range, as lowest, highest and increment.
 */
slider: [number, number, number] | null, };

/**
 * The values under the pointer.
 */
export type Reading = {
/**
 * Where the rule was drawn, in CSS pixels from the left.
 */
left: number, heading: string, rows: Array<[Ink, string, string]>, };

/**
 * One entry at one point of the sweeps.
 */
export type Row = {
/**
 * The entry's label.
 */
entry: string,
/**
 * Such as `agent.alpha = 2`. Empty if nothing is swept.
 */
at: string,
/**
 * The mean regret. `None` until a run has finished, and in a world with no optimum.
 */
regret: Interval | null,
/**
 * The mean expected regret, where returns depend on chance and Q* is exact. Its interval is narrower.
 */
expected_regret: Interval | null,
/**
 * What kind of figure each run's regret is: `exact`, `lower bound`, `estimate` or `none`.
 */
regret_is: string,
/**
 * The mean return over the last tenth of the episodes.
 */
final_return: Interval | null,
/**
 * By its name, each measure that all the finished runs have.
 */
measures: { [key in string]?: Mean },
/**
 * Each finished run's number, seed and regret, which is NaN in a world with no optimum.
 */
runs: Array<[number, number, number]>,
/**
 * Whether the entry does not suit this point, and so has no runs.
 */
is_skipped: boolean,
/**
 * Why it was not run, or why some of its runs are left out.
 */
note: string | null, };

export type Scene = {
/**
 * The places whose neighbourhoods are clear of fog.
 */
viewpoints: unknown, centres: unknown,
/**
 * Outside mazes: each distinct pair that was tried, and where it led.
 */
samples: unknown,
/**
 * What the layers of the agent and of its theorem draw, from the bottom up.
 */
marks: Array<Marks>,
/**
 * Where across the picture the slice is cut.
 */
sliceAt: number | null,
/**
 * For the figure beside the picture: the latest action, from −1 to 1, and the state as the agent is shown it.
 */
push: number, readings: Array<number>,
/**
 * In a bandit: how often each arm has been pulled.
 */
pulls: Array<number>,
/**
 * This episode so far. It ends where the agent is.
 */
path: Uint8Array,
/**
 * The latest first.
 */
earlierPaths: Uint8Array[], bestPath: Uint8Array, mood: Ink,
/**
 * Whether the centres are of all actions at once, whose neighbourhoods would cover each other many times.
 */
crowded: boolean, challenge: Challenge | null, explanation: Explanation | null,
/**
 * The pair whose Q is explained, the sample that sets it, and where that led.
 */
backup: [Point, Point, Point] | null,
/**
 * Each of these is present only when it has changed. `fog` stands in for the viewpoints, for an
 * agent that can know a place in part.
 */
heat: Heat | null, fog: Heat | null, split: Split | null, };

export type Sentence = { mood: Ink, text: string, };

/**
 * One curve of a chart.
 */
export type Series = { label: string, ink: Ink, stroke: Stroke,
/**
 * Half the height of a level's error bar.
 */
error: number,
/**
 * Half the height of a band at each point. Empty if there is none.
 */
band: Array<number>,
/**
 * By rising x, but for cones and shapes.
 */
points: Uint8Array, };

/**
 * One field that can change a run, or what one change does to one section.
 */
export type Setting = {
/**
 * Such as `agent.alpha`, or `changes.21.agent`.
 */
path: string,
/**
 * Such as `α = 2`. For a value that is too long to be said, only what it is, such as `another maze`.
 */
words: string,
/**
 * Tells two values apart where the words cannot. It is never shown.
 */
key: string,
/**
 * Whether it stands at a default that follows from other settings.
 */
isDerived: boolean, };

export type Snapshot = {
/**
 * Steps taken up to the moment shown, the furthest that has been shown, and in the whole run.
 */
cursor: number, frontier: number, total: number, horizon: number,
/**
 * How many of the steps up to the cursor came after the early end of the episode shown. Nobody took those.
 */
rest: number,
/**
 * How many changes have taken effect by the moment shown. The scene and the words are of that phase.
 */
phase: number,
/**
 * The layers that mean something in this experiment.
 */
offeredLayers: Array<string>,
/**
 * The actions' names, if the layers can be about one of them.
 */
actions: Array<string>,
/**
 * Present once the last episode has ended.
 */
digest: string | null,
/**
 * Why the run cannot go on.
 */
stopped: string | null,
/**
 * The agent's name, which may be the user's text, and whether it has a sensor.
 */
agent: string, hasSensor: boolean, sentence: Sentence,
/**
 * A few words on what the agent is doing.
 */
brief: string,
/**
 * Up to the frontier.
 */
milestones: Array<Milestone>, listing: Array<ListedLine>,
/**
 * Whether the agent can say where a Q comes from.
 */
hasBackups: boolean, backup: BackupPanel | null, advice: Advice | null, scene: Scene, charts: Array<Chart>,
/**
 * The figure for the optimum from which the regret curve is measured. As the search goes on, it can only rise.
 */
baseline: number | null,
/**
 * Where the regret curve stands at the moment shown.
 */
regret: number | null,
/**
 * What a task's goal is judged by. Present once the run has ended, and its optimum is final.
 */
scores: { [key in string]?: Measurement } | null, figures: Array<Figure>, card: Card | null,
/**
 * In steps a second.
 */
automaticSpeed: number,
/**
 * Whether a new run has yet to reach the moment at which it is taken up.
 */
isCatchingUp: boolean,
/**
 * Present if the rest of the run looks long, or too large for the memory limit.
 */
outlook: Advice | null,
/**
 * The other lanes of a race.
 */
others: Array<Snapshot>, };

export type Split = { meaning: string,
/**
 * Of one sample's square.
 */
side: number,
/**
 * Samples on the border of a cell.
 */
borders: Uint8Array,
/**
 * For an adaptive partition, its outline and nothing else.
 */
edges: Uint8Array,
/**
 * The samples of C₁ whose move ends in C₂, in C₃, and anywhere else.
 */
sources: Uint8Array[],
/**
 * The samples of C₂ and C₃.
 */
targets: Uint8Array[],
/**
 * The middles of C₁, C₂ and C₃, if a corner was found.
 */
labels: Array<Point>,
/**
 * A typical move into each of C₂ and C₃.
 */
arrows: Array<[Point, Point]>, };

export type Spoke = {
/**
 * Where its label goes, as a unit vector. In a maze that is the action itself, and it needs no name.
 */
heading: Point, name: string, q: number,
/**
 * The sample that sets it, if one does.
 */
sample: Point | null, };

/**
 * How one entry stands among the others, at one point of the sweeps. [`Results::rank_by`] says which measure its
 * figures are of.
 */
export type Standing = {
/**
 * `None` until a run has finished.
 */
interquartile_mean: InterquartileMean | null,
/**
 * For each entry, the share of all pairs of runs in which this one does better. A tie counts as half.
 */
beats: Array<number | null>, };

export type Status = "met" | "not-met" | "estimated" | "unproved" | "open";

/**
 * How a series is drawn.
 */
export type Stroke = "line" | "dots" | "rings" | "dashed" | "cones" | "shapes" | "stairs" | "level";

/**
 * How an attempt stands.
 */
export type Verdict = {
/**
 * The goal, and what may be changed, in sentences.
 */
task: string,
/**
 * The first of those sentences.
 */
goal: string,
/**
 * What the page calls each control that may be changed, in the task's order.
 */
controls: Array<string>, edits: Array<Edit>,
/**
 * The figure that the goal is about, its precision, and whether it meets the goal. They wait for the run's end.
 */
figure: number | null, figureIs?: Precision, isMet: boolean | null,
/**
 * The result in a sentence.
 */
words: string, };

export type ViewOptions = {
/**
 * The names of the layers that are on.
 */
layers: Array<string>,
/**
 * Where the pointer is: in cells over a maze, and otherwise as shares of the picture.
 */
pointer: Point | null,
/**
 * The one action that the layers are about, or else all.
 */
action: number | null,
/**
 * Whether the algorithm's panel is on screen, which also shows a backup.
 */
showsAlgorithm: boolean,
/**
 * Whether only the map, the words and the regret are wanted.
 */
isBrief: boolean,
/**
 * Whether the whole run is worked out at once, and charted ahead of the moment shown.
 */
isOverview: boolean,
/**
 * In a race, the one lane that is being watched, or else all.
 */
followed: number | null, };

export type WorkTable = { caption: string,
/**
 * What is counted, the count, its bound, and the formula for that.
 */
rows: Array<[string, string, string, string]>, };

export type WrongGuess = {
/**
 * In the world's picture.
 */
places: [Point, Point], words: string, };
