// Browsers that lack a feature, as Chromium with that feature taken away.

import { readFileSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import { OLDEST } from "../../xtask/targets.js";
import { ROOM, expect as patiently, linkTo, press, test } from "./fixtures.js";

const expect = patiently.configure({ timeout: 20_000 });
const room = linkTo({ world: { rows: ROOM }, episodes: 5 });
const NAMES = new RegExp(
  `Chrome or Edge ${OLDEST.chrome}\\D.*Firefox ${OLDEST.firefox}\\D.*Safari ${OLDEST.safari}\\D`,
);

const withoutStyle = (word) => {
  const { supports } = CSS;
  CSS.supports = (...query) => !query.join().includes(word) && supports(...query);
};

const LACKS = {
  WebAssembly: [() => delete window.WebAssembly],
  SIMD: [() => (WebAssembly.validate = (bytes) => !bytes.includes(0x7b))],
  OffscreenCanvas: [() => delete window.OffscreenCanvas],
  ":has()": [withoutStyle, ":has"],
  "color-mix()": [withoutStyle, "color-mix"],
};

for (const [feature, removal] of Object.entries(LACKS)) {
  test(`a browser without ${feature} is told which browsers work, and keeps its link`, async ({ page, site }) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.addInitScript(...removal);
    await page.goto(site + room);
    await expect(page.getByRole("alert")).toHaveText(NAMES);
    await expect(page.getByText("Loading…")).toHaveCount(0);
    expect(page.url()).toBe(site + room);
    expect(errors).toEqual([]);
  });
}

test("the embedded mode, the offline file and the element give the message too", async ({ page, site }) => {
  await page.addInitScript(...LACKS.SIMD);
  for (const address of [`${site}?embed&panels=map`, pathToFileURL("dist/sightline.html").href]) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toHaveText(NAMES);
  }
  await page.goto(new URL("lessons/4-chance.html", site).href);
  const figure = page.locator("sightline-playground").first();
  await figure.scrollIntoViewIfNeeded();
  await expect(figure.locator("iframe").contentFrame().getByRole("alert")).toHaveText(NAMES);
});

for (const [error, answer, cause] of [
  ["cannot be read", (route) => route.fulfill({ contentType: "text/javascript", body: "/(?</" }), /SyntaxError/],
  ["does not come", (route) => route.abort(), /could not be downloaded/],
]) {
  test(`a script that ${error} does not leave the page loading`, async ({ page, site }) => {
    await page.route(/main-\w+\.js$/, answer);
    await page.goto(site);
    await expect(page.locator("#sentence")).toHaveText(/^Sightline could not start/);
    await expect(page.locator("#sentence")).toHaveText(cause);
    await expect(page.locator("#sentence")).toBeVisible();
  });
}

test("only a browser without popovers fetches the polyfill, and its menus work", async ({ page, site }) => {
  const fetched = [];
  page.on("request", (request) => request.url().endsWith(".js") && fetched.push(request.url()));
  await page.goto(site + room);
  await expect(page.locator("#clock")).toContainText("episode");
  const usual = new Set(fetched.splice(0));

  await page.addInitScript(() => {
    for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
  });
  await page.reload();
  await expect(page.locator("#clock")).toContainText("episode");
  expect(fetched.filter((address) => !usual.has(address))).toHaveLength(1);
  await press(page, "Files");
  await expect(page.locator("#files")).toHaveCSS("display", "grid");
  await press(page, "Save as a file");
  await expect(page.locator("#files")).toBeHidden();
});

test("the check is in ES5, and the docs name the browsers that it does", () => {
  const [, check] = readFileSync("dist/index.html", "utf8").match(/<script id="browser-check">(.*?)<\/script>/s);
  expect(transformSync(check, { target: "es5" }).code).toBe(transformSync(check).code);
  for (const doc of ["README.md", "docs/hosting.md"]) expect(readFileSync(doc, "utf8"), doc).toMatch(NAMES);
});

// Older browsers lack the first two, and the last freezes WebKit.
test("nothing that is built has light-dark(), a lookbehind or position-try", () => {
  const files = readdirSync("dist", { recursive: true }).filter((file) => /\.(css|js|html)$/.test(file));
  expect(files).toEqual(expect.arrayContaining(["sightline.html", "sightline.js"]));
  expect(
    files.filter((file) => /light-dark\(|\(\?<[=!]|position-try/.test(readFileSync(`dist/${file}`, "utf8"))),
  ).toEqual([]);
});
