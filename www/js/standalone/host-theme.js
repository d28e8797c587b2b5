// Whether the page round an element is dark. Pages switch in many ways, and every one of them changes the text's colour.

/** For the probe's style sheet. Its transition is the only way to hear of a new inherited colour. */
export const PROBE_STYLE = "position: absolute; width: 100%; transition: color 1ms";

/**
 * @param {HTMLElement} probe It inherits the host's colour, and has `PROBE_STYLE`.
 * @param {() => void} onChange
 */
export function watchTheme(probe, onChange) {
  probe.addEventListener("transitionend", onChange);
  // Nothing has a transition while it is hidden, as on another slide.
  new ResizeObserver(onChange).observe(probe);
}

/** Text that is brighter than the second is on a dark ground, and text that is dimmer than the first on a light one. */
const GREY_TEXT = [0.3, 0.65];

/** @param {Element} host */
export function themeAround(host) {
  const { brightness } = measured(getComputedStyle(host).color);
  // Grey text could be on either. The ground is asked only then, since a slide's is often another element's.
  const isGrey = GREY_TEXT[0] < brightness && brightness < GREY_TEXT[1];
  return (isGrey ? groundBehind(host) < brightness : brightness > 0.5) ? "dark" : "light";
}

/**
 * @param {Element | null} part
 * @returns {number} The brightness of the nearest background, or else of white.
 */
function groundBehind(part) {
  if (!part) return 1;
  const { brightness, isOpaque } = measured(getComputedStyle(part).backgroundColor);
  return isOpaque ? brightness : groundBehind(part.parentElement);
}

/** @param {string} colour In any of CSS's forms, which a canvas turns into red, green and blue. */
function measured(colour) {
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return { brightness: (0.3 * red + 0.59 * green + 0.11 * blue) / 255, isOpaque: alpha > 127 };
}
