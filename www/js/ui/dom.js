// Building and finding elements. Text always goes in as text, never as HTML.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 * @returns {Type}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no #${id}.`);
  return found;
}

/** @param {string} id */
export const button = (id) => byId(id, HTMLButtonElement);

/**
 * @template {Element} Type
 * @param {Element} root
 * @param {string} selector
 * @param {new () => Type} type
 * @returns {Type}
 */
export function partOf(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`#${root.id} has no ${selector}.`);
  return found;
}

/** @param {string} id */
export const box = (id) => byId(id, HTMLElement);

/**
 * The core's light markup: `**bold**`, and `V_explore` for a subscript.
 * @param {string} text
 * @returns {(Node | string)[]}
 */
export function rich(text) {
  return text.split("**").flatMap((stretch, index) => {
    // In threes: plain text, a symbol, and its subscript.
    const parts = stretch
      .split(/(\bV\*?)_(\w+)/)
      .flatMap((part, place) => (place % 3 === 2 ? [element("sub", {}, part)] : withExactMarks(part)));
    return index % 2 ? [element("strong", {}, ...parts)] : parts;
  });
}

/**
 * The Lab says once that its numbers are exact, and its styles hide these marks.
 * @param {string} text
 */
export const withExactMarks = (text) =>
  text.split(/( \(exact\))/).map((part, place) => (place % 2 ? element("span", { class: "exact" }, part) : part));

/**
 * A small sample of a colour, in the given shape.
 * @param {string} ink
 * @param {string} shape
 */
export function key(ink, shape = "line") {
  return element("span", { class: `key ${shape}`, style: `--ink: var(--ink-${ink})` });
}

/**
 * Sets a slider, and the part of its track that is filled.
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function slide(slider, value) {
  slider.valueAsNumber = value;
  const share = (slider.valueAsNumber - Number(slider.min)) / (Number(slider.max) - Number(slider.min));
  const track = /** @type {HTMLElement} */ (slider.closest(".track") ?? slider);
  track.style.setProperty("--share", `${100 * share || 0}%`);
}

/**
 * Gives an element these children without touching those that it has already, which keep their focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach(
    (child, place) => parent.children[place] === child || parent.insertBefore(child, parent.children[place] ?? null),
  );
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Rebuilds an element's children only if its data changed, so that selections and clicks survive a run.
 * @template Data
 * @param {Element} target
 * @param {Data} data
 * @param {(data: Data) => (Node | string)[]} build
 */
export function fill(target, data, build) {
  const signature = JSON.stringify(data);
  if (shown.get(target) === signature) return;
  shown.set(target, signature);
  target.replaceChildren(...build(data));
}

/**
 * Unlike `disabled`, this leaves the button its focus. Whoever listens to it must ignore a press.
 * @param {string} id
 * @param {boolean} isOff
 */
export function dim(id, isOff) {
  button(id).ariaDisabled = String(isOff);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
