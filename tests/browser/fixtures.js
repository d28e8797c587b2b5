// Serves dist/ from a subfolder, as a course page would, and fails a test on any console error or
// request to another origin.

import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { test as base, expect } from "@playwright/test";
import sirv from "sirv";

const FOLDER = "/course/week-3";

export { expect };

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const files = sirv("dist");
      const server = createServer((request, response) => {
        request.url = request.url.startsWith(FOLDER) ? request.url.slice(FOLDER.length) : "/outside";
        files(request, response);
      }).listen(0, "127.0.0.1");
      await once(server, "listening");
      await use(`http://127.0.0.1:${server.address().port}${FOLDER}/index.html`);
      server.close();
    },
    { scope: "worker" },
  ],

  // Goes to a link in a fresh browser context.
  visit: async ({ browser, site }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (link = "", options = {}) => {
      const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
      contexts.push(context);
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(error.error().stack));
      context.on(
        "request",
        (request) => new URL(request.url()).origin === new URL(site).origin || errors.push(request.url()),
      );
      const page = await context.newPage();
      await page.goto(new URL(link, site).href);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(errors).toEqual([]);
  },

  // The same for the Lab, as someone who has been there before if there is no link.
  open: ({ visit, site }, use) =>
    use(async (link = "", options = {}) => {
      const localStorage = link ? [] : [{ name: "sightline.landing", value: "lab" }];
      const origins = [{ origin: new URL(site).origin, localStorage }];
      const page = await visit(link, { storageState: { cookies: [], origins }, ...options });
      await expect(page.locator("#clock")).toContainText("episode");
      return page;
    }),

  // Shows HTML on a page from another origin than the site's, and gives its first frame.
  host: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    let body = "";
    const server = createServer((_, response) => {
      response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(`<!doctype html>${body}`);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use(async (html) => {
      body = html;
      await page.goto(`http://127.0.0.1:${server.address().port}/`);
      return page.locator("iframe").first().contentFrame();
    });
    server.close();
    server.closeAllConnections();
    expect(errors).toEqual([]);
  },
});

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const DEVICES = Object.entries({ "a laptop": {}, "a phone": PHONE });
const IN_MENU = ["Lab", "Side by side", "Present", "Compare", "Examples", "Files", "Dark theme", "Share"];

export const PROGRAM = process.env.SIGHTLINE ?? "target/release/sightline";

// For many runs at once.
export const sightlineLater = async (words) => (await promisify(execFile)(PROGRAM, words)).stdout;

export function sightline(words, input) {
  return execFileSync(PROGRAM, words, {
    input,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

export const linkTo = (experiment) => sightline(["link", "-"], JSON.stringify(experiment));
export const example = (name) => sightline(["link", name]);
export const digestOf = (link) => JSON.parse(sightline(["run", link, "--json"])).digest;
export const experimentIn = (page) => JSON.parse(sightline(["show", page.url()]));
export const named = (page, name) => page.getByRole("button", { name, exact: true });

export async function press(page, name) {
  const menu = page.locator("#open-menu");
  if (IN_MENU.includes(name) && (await menu.isVisible())) await menu.click();
  await unfold(page, page.getByRole("button", { name, exact: true, includeHidden: true }));
  await named(page, name).click();
}

// Opens the fold or the menu that a control is in, unless one that matches is on show already.
export async function unfold(page, control) {
  const opener = await control.evaluateAll((all) => {
    if (all.some((each) => each.checkVisibility())) return undefined;
    const openers = all.map((each) => {
      const fold = each.closest("[data-fold]")?.dataset.fold;
      const menu = each.closest("#more, #maze-menu")?.id;
      return fold ? `[data-unfolds=${fold}][aria-expanded=false]` : menu && `[popovertarget=${menu}]`;
    });
    return openers.find((selector) => selector && document.querySelector(selector)?.checkVisibility());
  });
  if (opener) await page.locator(opener).click();
}

export const copied = (page) => page.evaluate(() => navigator.clipboard.readText());
export const expectSteps = (page, steps) => expect(page.locator("main")).toHaveAttribute("data-steps-done", `${steps}`);

export async function runToEnd(page) {
  // After a reload the button is there before the core is.
  await expect(page.locator("main")).toHaveAttribute("data-steps-done");
  await press(page, "Run to end");
  await expect(page.locator("main")).toHaveAttribute("data-digest", /./, { timeout: 150_000 });
  return page.locator("main").getAttribute("data-digest");
}

export async function enter(page, label, value) {
  await page.getByRole("spinbutton", { name: label }).fill(`${value}`);
  await page.keyboard.press("Enter");
}

export async function saved(page, ...names) {
  const download = page.waitForEvent("download");
  for (const name of names) await press(page, name);
  return readFileSync(await (await download).path());
}

export async function typeIn(page, name, text) {
  await page.getByRole("textbox", { name }).last().fill(text);
  await page.keyboard.press("Enter");
}

export const runsDone = async (page) => Number(await page.locator("#compare").getAttribute("data-runs-done"));
export const studyLink = (study) => {
  const out = mkdtempSync(join(tmpdir(), "study-"));
  sightline(["study", "-", "--out", out], JSON.stringify(study));
  return readFileSync(join(out, "link.txt"), "utf8").trim();
};

export async function swipe(page, [x, y], [toX, toY]) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, touchPoints, timestamp) =>
    device.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  // Lifted while it moves, a finger flings the page, and the next tap only stops that. So the moves are dated earlier.
  const start = Date.now() / 1000 - 0.25;
  await touch("touchStart", [{ x, y }], start);
  for (const share of [0.25, 0.5, 0.75, 1])
    await touch("touchMove", [{ x: x + share * (toX - x), y: y + share * (toY - y) }], start + 0.1 * share);
  await touch("touchEnd", []);
}

// A function from a cell to its centre on the screen.
export async function cells(page) {
  const { rows } = experimentIn(page).world;
  const { x, y, width, height } = await page.locator("#map").boundingBox();
  return (column, row) => [x + ((column + 0.5) * width) / rows[0].length, y + ((row + 0.5) * height) / rows.length];
}

// One jump, with no events in between: the fastest stroke there can be.
export async function drag(page, from, to = from) {
  const at = await cells(page);
  await page.mouse.move(...at(...from));
  await page.mouse.down();
  await page.mouse.move(...at(...to));
  await page.mouse.up();
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

// How many pixels of a canvas are close to one of the drawing's colours.
export function inked(page, selector, ink) {
  return page.locator(selector).evaluate((canvas, name) => {
    const css = getComputedStyle(canvas).getPropertyValue(`--ink-${name}`);
    const wanted = [1, 3, 5].map((place) => parseInt(css.slice(place, place + 2), 16));
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (data[at + 3] > 8 && (!name || wanted.every((value, channel) => Math.abs(value - data[at + channel]) < 20)))
        count++;
    }
    return count;
  }, ink ?? "");
}

export const ROOM = ["#########", "#S......#", "#.......#", "#.......#", "#......G#", "#########"];

// One short run through the camera and both networks, whose digest depends on every bit of their sums.
export const WITH_NETWORKS = {
  world: { rows: ROOM },
  metric: { kind: "camera" },
  agent: { kind: "ucrl-realtime" },
  horizon: 12,
  episodes: 60,
  changes: [
    { episode: 11, agent: { kind: "ucrl-fa", oracle: "network" } },
    { episode: 16, agent: { kind: "dqn", bonus: "rnd" } },
  ],
};

export const LESSONS = readdirSync("www/lessons")
  .filter((file) => /^\d.*\.md$/.test(file))
  .map((file) => file.replace(/\.md$/, ".html"))
  .sort((a, b) => parseInt(a) - parseInt(b));

// The examples that open side by side, and not in the Lab.
export const SIDE_BY_SIDE = ["real-time", "cliff", "dyna-shortcut", "cover-or-curiosity"];
