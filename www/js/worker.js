// The run's thread: keeps the clock, works in short slices, and sends snapshots as the page draws them.

import { Session } from "../pkg/sightline.js";
import { onceBooted } from "./engine/boot.js";

/** @import { Command, Mode, Report, ViewOptions } from "./engine/types.js" */

/** Milliseconds of work between looks at the inbox. */
const SHIFT = 10;
/** Milliseconds between snapshots while working flat out. */
const BUSY_INTERVAL = 80;

/** @type {Session | undefined} */
let session;
/** @type {Mode} */
let mode = "paused";
/** @type {ViewOptions} */
let options = { layers: [], action: null, pointer: null };
let generation = 0;
let speed = 1;
/** In steps. Fractional while playing. */
let goal = 0;
let lastTick = 0;
let lastSent = { time: 0, cursor: 0 };
let hasNews = false;
let pageIsDrawing = false;
let isScheduled = false;
/** Whether a slider asked for this run. */
let isFollowing = false;
/** The newest run asked for, until it is begun. Any that it replaces cost nothing. @type {string | undefined} */
let nextLink;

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
  else if (command.type === "speed") speed = command.speed;
  else if (command.type === "layers") options = { ...options, layers: command.layers, action: command.action };
  else if (command.type === "point") options = { ...options, pointer: command.pointer };
  else if (command.type === "amend") present()?.amend(command.link);
  else if (command.type === "load") {
    nextLink = command.link;
    isFollowing = command.isFollowing;
    generation = command.generation;
    mode = command.mode;
    goal = 0;
    lastTick = performance.now();
  } else steer(present(), command);
  // The answer to a button or an edit does not wait for the page's next frame.
  if (command.type === "mode" || (command.type === "load" && !isFollowing)) pageIsDrawing = false;
  // A quick run that follows a slider is first seen whole.
  if (command.type !== "drawn") {
    hasNews = true;
    lastSent.time = command.type === "load" && isFollowing ? performance.now() : 0;
  }
  schedule(0);
}

/** The session, with the newest run begun. */
function present() {
  if (nextLink && session) session.restart(nextLink);
  else if (nextLink) session = new Session(nextLink);
  nextLink = undefined;
  return session;
}

/**
 * @param {Session | undefined} run
 * @param {Command} command
 */
function steer(run, command) {
  if (!run) return;
  isFollowing = false;
  // While paused, presses add up even if the run has not caught up with them.
  const from = mode === "paused" && !run.isAtEnd() ? goal : run.cursor();
  mode = command.type === "mode" ? command.mode : "paused";
  if (command.type === "step") goal = from + 1;
  else if (command.type === "episode") goal = (Math.floor(from / run.horizon()) + 1) * run.horizon();
  else goal = command.type === "seek" ? command.steps : run.cursor();
  run.seek(goal);
  lastTick = performance.now();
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
  if (mode === "playing") play(run, (started - lastTick) / 1000);
  else run.seek(goal);
  lastTick = started;
  run.show(options, mode === "paused");
  run.follow(isFollowing);

  const isBusy = work(run, started + SHIFT);
  const hasEnded = mode !== "paused" && run.isAtEnd();
  if (hasEnded) {
    mode = "paused";
    goal = run.cursor();
    hasNews = true;
    lastSent.time = 0;
  }

  const moved = run.cursor() !== lastSent.cursor;
  const isDue = !isBusy || (moved && mode === "playing") || !lastSent.time || started > lastSent.time + BUSY_INTERVAL;
  if ((hasNews || moved) && isDue && !pageIsDrawing) {
    send({ generation, mode, snapshot: run.snapshot() });
    lastSent = { time: started, cursor: run.cursor() };
    hasNews = false;
    pageIsDrawing = true;
  }
  if (isBusy || hasEnded || mode !== "paused") schedule(isBusy ? 0 : 8);
}
