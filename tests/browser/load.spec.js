// The page opens with the lean module, and fetches the complete one only when the user needs it.

import { firstLoad } from "../../bench/first-load.js";
import { ROOM, digestOf, expect, expectSteps, linkTo, press, runToEnd, test } from "./fixtures.js";

const BUDGET = 450_000;
const COMPLETE = /complete_bg\.wasm$/;
const explorer = linkTo({ world: { rows: ROOM }, episodes: 5 });
const optimist = linkTo({ world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, episodes: 20 });

// The fixture's pages fail a test on a failed request, which these are about.
async function openWith(page, site, link, answer) {
  await page.route(COMPLETE, answer);
  await page.goto(site + link);
}

// A route that keeps the module back until `release` is called.
function held() {
  let release;
  const promise = new Promise((resolve) => (release = resolve));
  return { answer: (route) => promise.then(() => route.continue()), release };
}

test("the first load is within its budget", async ({ browser, site }) => {
  const { total, files } = await firstLoad(browser, site);
  const names = files.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["index.html", "js/worker.js", "pkg/sightline_bg.wasm"]));
  expect(total, JSON.stringify(files)).toBeLessThan(BUDGET);
});

for (const [name, outcome] of [
  ["Compare", "#study-rows tr"],
  ["Import", "#import[open]"],
  ["Generate", "#generate[open]"],
  ["Run to end", "[data-digest]"],
]) {
  test(`${name} fetches the complete module`, async ({ open }) => {
    const page = await open(explorer);
    await Promise.all([page.waitForResponse(COMPLETE), press(page, name)]);
    await expect(page.locator(outcome).first()).toBeVisible();
  });
}

test("both modules give the command line's digest", async ({ page, site }) => {
  const { answer, release } = held();
  await openWith(page, site, explorer, answer);
  await expect(page.locator("#clock")).toContainText("episode");
  expect(await runToEnd(page)).toBe(digestOf(explorer));

  release();
  await press(page, "Import");
  await press(page, "Cancel");
  await Promise.all([page.waitForEvent("worker"), press(page, "Reset")]);
  expect(await runToEnd(page)).toBe(digestOf(explorer));
});

test("a run to the end goes over to the complete module when it comes", async ({ page, site }) => {
  const { answer, release } = held();
  await openWith(page, site, linkTo({ world: { rows: ROOM }, horizon: 10, episodes: 1_000_000 }), answer);
  await expect(page.locator("#clock")).toContainText("episode");
  await press(page, "Run to end");
  await Promise.all([page.waitForEvent("worker"), release()]);
  await expect(page.locator("#progress")).toBeVisible();
});

test("a press is kept while the run waits for its module", async ({ page, site }) => {
  const { answer, release } = held();
  await openWith(page, site, optimist, answer);
  await expect(page.getByText("Loading the rest of Sightline")).toBeVisible();
  await press(page, "Step");
  release();
  await expectSteps(page, 1);
  await expect(page.getByText("Loading the rest of Sightline")).toBeHidden();
});

test("a run whose module does not come says so, and can be tried again", async ({ page, site }) => {
  await openWith(page, site, optimist, (route) => route.abort());
  await expect(page.locator("#notices")).toContainText("could not be downloaded");
  await page.unroute(COMPLETE);
  expect(await runToEnd(page)).toBe(digestOf(optimist));
});

test("a dropped maze outlives a failed download", async ({ page, site }) => {
  await openWith(page, site, explorer, (route) => route.fulfill({ status: 503 }));
  await expect(page.locator("#clock")).toContainText("episode");
  await page
    .locator("#picker")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("S.#\n..G") });
  await expect(page.locator("#notices")).toContainText("the server answered 503");
  await page.unroute(COMPLETE);
  await press(page, "Try again");
  await expect(page.locator("#import-notes")).toContainText("3 × 2 cells");
});
