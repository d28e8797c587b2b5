// Tells a slider's drag from its release.

/**
 * @param {HTMLInputElement} slider
 * @param {(value: number, isDragging: boolean) => void} commit
 */
export function followSlider(slider, commit) {
  let isHeld = false;
  let isKeyDown = false;
  const release = () => {
    isKeyDown = false;
    if (isHeld) commit(slider.valueAsNumber, (isHeld = false));
  };
  slider.addEventListener("input", () => commit(slider.valueAsNumber, (isHeld = true)));
  // A key that repeats is one drag, although each repeat has a change event.
  slider.addEventListener("keydown", () => (isKeyDown = true));
  slider.addEventListener("change", () => isKeyDown || release());
  // Setting a slider's value while it is held, as a form does, can cost it its change event.
  for (const type of ["pointerup", "pointercancel", "keyup", "blur"]) slider.addEventListener(type, release);
}
