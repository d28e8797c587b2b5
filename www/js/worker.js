// The run's thread: keeps the clock, works in short slices, and sends snapshots as the page draws them.

import { Session } from "../pkg/sightline.js";
import { onceBooted } from "./engine/boot.js";
import { TrialRun } from "./engine/trial-run.js";

/** @import { Command, Mode, Move, Report, Speed, ViewOptions } from "./engine/types.js" */

/** Milliseconds of work between looks at the inbox. */
const SHIFT = 10;
/** Milliseconds between snapshots while working flat out. */
const BUSY_INTERVAL = 80;
/** Milliseconds that a run which follows a slider may take, and still be first seen whole. */
const FIRST_LOOK = 30;
/** Seconds. After a longer stall the automatic speed goes on from where it was. */
const LONGEST_TICK = 0.25;

/** @type {Session | undefined} */
let session;
/** @type {Mode} */
let mode = "paused";
/** @type {Partial<ViewOptions>} */
let options = {};
let generation = 0;
/** How many commands that set the mode have come. */
let steered = 0;
/** @type {Speed} */
let speed = 1;
/** In steps. Fractional while playing. */
let goal = 0;
/** The moment at which a new run is taken up, until it has got there. */
let entry = 0;
/** Whether the goal is to move on to the next decision, once that is known. */
let seeksDecision = false;
let lastTick = 0;
let lastSent = { time: 0, cursor: 0 };
let hasNews = false;
let pageIsDrawing = false;
let isScheduled = false;
/** Whether a slider asked for this run. */
let isFollowing = false;
/** The newest run asked for, until it is begun. Any that it replaces cost nothing. @type {string[] | undefined} */
let nextLinks;

/** @type {TrialRun | undefined} */
let trial;

// A message, unlike a timer, comes back without a delay.
const { port1: alarm, port2: bell } = new MessageChannel();
alarm.onmessage = () => guarded(tick);
onceBooted((/** @type {Command} */ command) => guarded(() => obey(command)));

/** @param {Report} report */
const send = (report) => self.postMessage(report);

/** @param {() => void} task */
function guarded(task) {
  try {
    task();
  } catch (error) {
    send({ crash: String(error) });
  }
}

/** @param {Command} command */
function obey(command) {
  if (command.type === "drawn") pageIsDrawing = false;
  else if (command.type === "speed") changeSpeed(command.speed);
  else if (command.type === "show") options = command.options;
  else if (command.type === "amend") present()?.amend(command.link);
  else if (command.type === "load") {
    steered++;
    nextLinks = command.links;
    trial?.end();
    trial = options.isBrief ? undefined : new TrialRun(command.links[0]);
    isFollowing = command.isFollowing;
    generation = command.generation;
    mode = command.mode;
    goal = entry = command.at;
    seeksDecision = false;
    lastTick = performance.now();
  } else steer(present(), command);
  // The answer to a button or an edit does not wait for the page's next frame.
  if (command.type === "mode" || (command.type === "load" && !isFollowing)) pageIsDrawing = false;
  // A quick run is first seen where it is taken up, and one that follows a slider is first seen whole.
  if (command.type !== "drawn") {
    hasNews = true;
    const head = isFollowing ? BUSY_INTERVAL - FIRST_LOOK : 0;
    lastSent.time = command.type === "load" && (isFollowing || entry > 0) ? performance.now() - head : 0;
  }
  schedule(0);
}

/** @param {Speed} chosen */
function changeSpeed(chosen) {
  speed = chosen;
  if (mode === "playing" && session && !nextLinks && entry === 0) session.seek((goal = session.cursor()));
}

/** The session, with the newest run begun. */
function present() {
  if (nextLinks && session) session.restart(nextLinks);
  else if (nextLinks) session = new Session(nextLinks);
  nextLinks = undefined;
  return session;
}

/**
 * @param {Session | undefined} run
 * @param {Command} command
 */
function steer(run, command) {
  steered++;
  if (!run) return;
  isFollowing = false;
  entry = 0;
  // While paused, presses add up even if the run has not caught up with them.
  const from = mode === "paused" && !run.isAtEnd() ? goal : run.cursor();
  mode = command.type === "mode" ? command.mode : "paused";
  seeksDecision = command.type === "move" && command.by === "decision" && !command.isBack;
  if (command.type === "move") goal = moved(run, Math.min(from, run.total()), command);
  else goal = command.type === "seek" ? command.steps : run.cursor();
  run.seek(goal);
  lastTick = performance.now();
}

/**
 * @param {Session} run
 * @param {number} from
 * @param {Move} move
 */
function moved(run, from, { by, isBack }) {
  if (by === "decision") return isBack ? run.previousDecision(from) : from;
  const stride = by === "episode" ? run.horizon() : 1;
  return Math.max(0, (isBack ? Math.ceil(from / stride) - 1 : Math.floor(from / stride) + 1) * stride);
}

/** @param {Session} run */
function hold(run) {
  run.seek(goal);
  const decision = seeksDecision ? run.nextDecision(goal) : undefined;
  if (decision === undefined) return;
  seeksDecision = false;
  run.seek((goal = decision));
}

/** @param {number} delay */
function schedule(delay) {
  if (isScheduled) return;
  isScheduled = true;
  if (delay > 0) setTimeout(() => guarded(tick), delay);
  else bell.postMessage(null);
}

/**
 * @param {Session} run
 * @param {number} seconds
 */
function play(run, seconds) {
  if (speed === "auto") return run.play(Math.min(seconds, LONGEST_TICK));
  // At many episodes a second, whole ones are easier on the eye than a flicker of odd moments.
  const stride = speed >= 5 * run.horizon() ? run.horizon() : 1;
  // A slow plan holds the clock back, so that the agent does not then rush.
  goal = Math.min(goal + seconds * speed, run.cursor() + 1.5 * stride + speed / 10);
  run.seek(Math.max(run.cursor(), Math.floor(goal / stride) * stride));
}

/**
 * Works until the time is up, or the run comes to its end. Returns whether more is due.
 * @param {Session} run
 * @param {number} deadline
 */
function work(run, deadline) {
  do {
    if (!run.work()) return false;
    hasNews = true;
  } while (performance.now() < deadline && (mode === "paused" || !run.isAtEnd()));
  return true;
}

function tick() {
  isScheduled = false;
  const run = present();
  if (!run) return;
  const started = performance.now();
  if (mode === "finishing") goal = Infinity;
  run.show(options, mode === "paused");
  if (mode === "playing" && entry === 0) play(run, (started - lastTick) / 1000);
  else hold(run);
  lastTick = started;
  run.follow(isFollowing);

  const isBusy = work(run, started + SHIFT) || seeksDecision;
  const hasArrived = entry > 0 && (run.cursor() >= Math.min(entry, run.total()) || run.isAtEnd());
  if (hasArrived) entry = lastSent.time = 0;
  const hasEnded = mode !== "paused" && run.isAtEnd();
  if (hasEnded) {
    mode = "paused";
    goal = run.cursor();
    hasNews = true;
    lastSent.time = 0;
  }

  if (run.isAtEnd()) trial?.end();
  // The real run comes first.
  if (trial && !trial.isOver && entry === 0) {
    trial.work(isBusy ? SHIFT / 3 : SHIFT);
    hasNews ||= Boolean(trial.outlook);
  }

  const hasMoved = run.cursor() !== lastSent.cursor;
  const isDue =
    !isBusy ||
    (hasMoved && mode === "playing" && entry === 0) ||
    !lastSent.time ||
    started > lastSent.time + BUSY_INTERVAL;
  if ((hasNews || hasMoved) && isDue && !pageIsDrawing) {
    const outlook = run.isAtEnd() ? null : trial?.outlook;
    send({ generation, steered, mode, snapshot: { ...run.snapshot(), isCatchingUp: entry > 0, outlook } });
    lastSent = { time: started, cursor: run.cursor() };
    hasNews = false;
    pageIsDrawing = true;
  }
  if (isBusy || hasEnded || mode !== "paused" || trial?.isOver === false) schedule(isBusy ? 0 : 8);
}
