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

/** @param {Element} host */
export function themeAround(host) {
  // A canvas turns any kind of CSS colour into red, green and blue.
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) return "light";
  context.fillStyle = getComputedStyle(host).color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "dark" : "light";
}
