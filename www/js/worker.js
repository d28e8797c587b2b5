// The run's thread: keeps the clock, works in short slices, and sends snapshots as the page draws them.

import { Session, onceBooted } from "./boot.js";

/** @import { Session as Run } from "../pkg/sightline.js" */
/** @import { Command, Mode, Report } from "./types.js" */

/** Milliseconds of work between looks at the inbox. */
const SHIFT = 10;
/** Milliseconds between snapshots while working flat out. */
const BUSY_INTERVAL = 80;

/** @type {Run | undefined} */
let session;
/** @type {Mode} */
let mode = "paused";
let layers = {};
let generation = 0;
let speed = 1;
/** In steps. Fractional while playing. */
let goal = 0;
let lastTick = 0;
let lastSent = { time: 0, cursor: 0 };
let hasNews = false;
let pageIsDrawing = false;
let isScheduled = false;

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
  } catch (fault) {
    send({ crash: String(fault) });
  }
}

/** @param {Command} command */
function obey(command) {
  if (command.type === "drawn") pageIsDrawing = false;
  else if (command.type === "speed") speed = command.speed;
  else if (command.type === "layers") layers = { ...layers, ...command.layers, action: command.action };
  else if (command.type === "point") layers = { ...layers, pointer: command.pointer };
  else if (command.type === "amend") session?.amend(command.link);
  else if (command.type === "load") {
    if (session) session.restart(command.link);
    else session = new Session(command.link);
    [generation, mode, goal, lastTick] = [command.generation, command.mode, 0, performance.now()];
  } else if (session) steer(session, command);
  if (command.type !== "drawn") [hasNews, lastSent.time] = [true, 0];
  schedule(0);
}

/**
 * @param {Run} run
 * @param {Command} command
 */
function steer(run, command) {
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
 * @param {Run} run
 * @param {number} seconds
 */
function play(run, seconds) {
  // At many episodes a second, whole ones are easier on the eye than a flicker of odd moments.
  const stride = speed >= 5 * run.horizon() ? run.horizon() : 1;
  // A slow plan holds the clock back, so that the agent does not then rush.
  goal = Math.min(goal + seconds * speed, run.cursor() + 1.5 * stride + speed / 10);
  run.seek(Math.max(run.cursor(), Math.floor(goal / stride) * stride));
}

function tick() {
  isScheduled = false;
  if (!session) return;
  const started = performance.now();
  if (mode === "finishing") goal = Infinity;
  if (mode === "playing") play(session, (started - lastTick) / 1000);
  else session.seek(goal);
  lastTick = started;
  if (mode !== "paused" && session.isAtEnd()) [mode, goal, hasNews] = ["paused", session.cursor(), true];
  session.show(layers, mode === "paused");

  let isBusy = true;
  while (isBusy && performance.now() < started + SHIFT) {
    isBusy = session.work();
    hasNews ||= isBusy;
  }

  const moved = session.cursor() !== lastSent.cursor;
  const isDue = !isBusy || (moved && mode === "playing") || started > lastSent.time + BUSY_INTERVAL;
  if ((hasNews || moved) && isDue && !pageIsDrawing) {
    send({ generation, mode, snapshot: session.snapshot() });
    [lastSent, hasNews, pageIsDrawing] = [{ time: started, cursor: session.cursor() }, false, true];
  }
  if (isBusy || mode !== "paused") schedule(isBusy ? 0 : 8);
}
