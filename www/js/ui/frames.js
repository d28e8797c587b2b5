// Shares out each frame among the drawings, so that together they never make a long task.

/** Milliseconds of drawing after which the rest waits for the next frame. The browser needs as long again to show it. */
const BUDGET = 7;

/** In the order in which they asked. @type {Set<() => void>} */
const waiting = new Set();
let isAsked = false;

/**
 * @param {() => void} draw
 * @returns {() => void} Asks for one call, in the next frame that has time for it, however often it is asked.
 */
export function inTurn(draw) {
  return () => {
    waiting.add(draw);
    askForFrame();
  };
}

function askForFrame() {
  if (!isAsked) requestAnimationFrame(drawSome);
  isAsked = true;
}

function drawSome() {
  isAsked = false;
  const deadline = performance.now() + BUDGET;
  try {
    for (const draw of [...waiting]) {
      waiting.delete(draw);
      draw();
      if (performance.now() > deadline) break;
    }
  } finally {
    if (waiting.size > 0) askForFrame();
  }
}
