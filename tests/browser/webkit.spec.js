// Safari's engine: every kind of world, Compare, the figures and the offline file, with the command line's digests.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { By, error as driverErrors, until } from "selenium-webdriver";
import { ROOM, WITH_NETWORKS, test as base, digestOf, expect, inked, linkTo, sightline } from "./fixtures.js";
import { expectMarksDrawn } from "./mathematics.js";
import { ARMS, expectSealedTwin } from "./sealed.js";
import { startWebKit } from "./webkit.js";

const { WEBKIT_DRIVER } = process.env;
const PATIENCE = 60_000;
const DESK = { width: 1440, height: 950 };
const TABLET = { width: 820, height: 1180 };
const PHONE = { width: 390, height: 844 };
const room = linkTo({ world: { rows: ROOM }, episodes: 5 });

const test = base.extend({
  driver: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const { driver, stop } = await startWebKit(WEBKIT_DRIVER);
      await use(driver);
      stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  // Loads an address afresh, and fails the test if the page throws from then on.
  open: async ({ driver, site }, use) => {
    const errors = [];
    const leave = async () => {
      await driver.switchTo().defaultContent();
      errors.push(...(await driver.executeScript(() => window.errors ?? [])));
      await driver.get("about:blank");
    };
    await use(async (address) => {
      await leave();
      await driver.manage().window().setRect(DESK);
      await driver.get(new URL(address, site).href);
      await driver.executeScript(() => {
        window.errors = [];
        addEventListener("error", ({ message }) => window.errors.push(message));
        addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
      });
    });
    await leave();
    expect(errors).toEqual([]);
  },
});

test.skip(!WEBKIT_DRIVER, "WEBKIT_DRIVER must be the path of WebKitWebDriver.");

// The page may replace an element while the driver is still taking hold of it.
const unlessStale = (error) => (error instanceof driverErrors.StaleElementReferenceError ? [] : Promise.reject(error));
const firstMatch = async (driver, selector) => (await driver.findElements(By.css(selector)).catch(unlessStale))[0];
const find = (driver, selector) => driver.wait(() => firstMatch(driver, selector), PATIENCE, selector, 50);
// By script: this driver does not wait for a button to stop moving, and so can miss it while the page settles.
const click = async (driver, selector) => driver.executeScript((part) => part.click(), await find(driver, selector));
const enter = async (driver, selector, text) =>
  driver.executeScript(
    (field, value) => Object.assign(field, { value }).dispatchEvent(new Event("change", { bubbles: true })),
    await find(driver, selector),
    text,
  );
const attributeOf = async (driver, selector, name) => (await find(driver, `${selector}[${name}]`)).getAttribute(name);
const started = (driver) => find(driver, "#clock strong");

async function runToEnd(driver) {
  await started(driver);
  await click(driver, "#finish");
  return attributeOf(driver, "main", "data-digest");
}

// As much of a Playwright page as `inked` uses.
const adapted = (driver) => ({
  locator: (selector) => ({
    evaluate: async (script, argument) => driver.executeScript(script, await find(driver, selector), argument),
  }),
});

const overflowOf = (driver) => driver.executeScript(() => document.documentElement.scrollWidth - innerWidth);

test("in WebKit every kind of world is drawn, and gives the command line's digest", async ({ driver, open }) => {
  await open(room);
  expect(await runToEnd(driver)).toBe(digestOf(room));
  const kinds = await driver.executeScript(() =>
    [...document.querySelectorAll("[data-path='world.kind'] option")].map(({ value }) => value),
  );
  expect(kinds).toHaveLength(14);

  for (const kind of kinds.slice(1)) {
    const link = linkTo({ world: { kind }, episodes: 8 });
    await driver.executeScript((hash) => (location.hash = hash), link);
    await find(driver, `main:not([data-digest]) [${kind === "gridworld" ? "data-gridworld" : "data-board"}]`);
    expect(await runToEnd(driver), kind).toBe(digestOf(link));
    await expect.poll(() => inked(adapted(driver), "[data-layer=overlay]"), kind).toBeGreaterThan(100);
  }
});

test("in WebKit a maze gives way to another world at every width, with its menu open", async ({ driver, open }) => {
  await open(room);
  for (const size of [DESK, TABLET, PHONE]) {
    await driver.manage().window().setRect(size);
    await driver.executeScript((hash) => (location.hash = hash), room);
    await find(driver, "#stage:not([data-board])");
    await started(driver);
    await click(driver, "#open-maze-menu");
    await find(driver, "#maze-menu:popover-open");
    await driver.executeScript((hash) => (location.hash = hash), linkTo({ world: { kind: "oil" } }));
    await find(driver, "[data-board]");
    expect(await overflowOf(driver)).toBeLessThanOrEqual(0);
    await driver.executeScript(() => document.getElementById("maze-menu").hidePopover());
  }
});

test("in WebKit the front door plays, and leads to the Lab and to two runs side by side", async ({ driver, open }) => {
  await open(room);
  await started(driver);
  await click(driver, "#home");
  await find(driver, "#moments li");
  expect(await inked(adapted(driver), "#door-maps figure:not([hidden]) [data-layer=overlay]")).toBeGreaterThan(500);
  await click(driver, "#door-to-lab");
  await click(driver, "#open-side-by-side");
  await find(driver, "#side-clock strong");
  await click(driver, "#side-by-side [data-act=finish]");
  expect(await attributeOf(driver, "main", "data-digest")).toBe(digestOf(await driver.getCurrentUrl()));
});

test("in WebKit Compare's runs are the command line's", async ({ driver, open }) => {
  await open(room);
  await started(driver);
  await click(driver, "#open-compare");
  await driver.wait(until.elementIsVisible(await find(driver, "#compare")), PATIENCE);
  await enter(driver, "#study-seeds", "1-2");
  await enter(driver, "#study-episodes", "10");
  await click(driver, "#study-run");
  await find(driver, "#compare[data-runs-done='4']");

  // WebDriver cannot download, so the file is read where the page hands it over.
  await driver.executeScript(() => {
    HTMLAnchorElement.prototype.click = function () {
      window.savedCsv = fetch(this.href).then((response) => response.text());
    };
  });
  await click(driver, "#study-runs-csv");
  const csv = await driver.wait(() => driver.executeScript(() => window.savedCsv), PATIENCE);
  const folder = test.info().outputPath();
  sightline(["study", await driver.getCurrentUrl(), "--out", folder]);
  const site = (await driver.getCurrentUrl()).split("#")[0];
  expect(csv).toBe(readFileSync(join(folder, "runs.csv"), "utf8").replaceAll("#v1.", `${site}#v1.`));
});

test("in WebKit a lesson's figures give the command line's digests", async ({ driver, open }) => {
  await open("lessons/4-chance.html");
  await click(driver, ".predict button");
  await find(driver, ".predict.answered");
  const selector = "sightline-playground[finish]";
  await driver.executeScript((figure) => figure.scrollIntoView(), await find(driver, selector));
  const digest = await attributeOf(driver, selector, "data-digest");
  expect(digest).toBe(digestOf(await attributeOf(driver, selector, "data-link")));
});

test("in WebKit bars, strikes and equation numbers are drawn", async ({ driver, open }) => {
  await expectMarksDrawn({
    goto: open,
    evaluate: (script) => driver.executeScript(script),
    screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
  });
});

test("in WebKit the embedded mode and the offline file run a world that is no maze", async ({ driver, open }) => {
  const link = linkTo({ world: { kind: "deep-sea" }, episodes: 8 });
  for (const address of ["?embed", pathToFileURL("dist/sightline.html")]) {
    await open(address + link);
    expect(await runToEnd(driver), address).toBe(digestOf(link));
  }
});

test("in WebKit the address ends up right after the limit on its changes is reached", async ({ driver, open }) => {
  await open(room);
  await started(driver);
  const refusal = await driver.executeScript(() => {
    try {
      for (let change = 0; change < 1000; change++) history.replaceState(null, "");
    } catch ({ name }) {
      return name;
    }
  });
  expect(refusal).toBe("SecurityError");
  await enter(driver, "[data-path='metric.kind'] select", "euclid");
  const metric = async () => JSON.parse(sightline(["show", await driver.getCurrentUrl()])).metric.kind;
  await expect.poll(metric).toBe("euclid");
});

test("in WebKit a twin of UCB1 gives its digest, and cannot leave its sandbox", async ({ driver, open }) => {
  await expectSealedTwin(
    async (link) => {
      await open(link);
      await click(driver, "#run-code");
      const digest = await attributeOf(driver, "main", "data-digest");
      const printed = await find(driver, "#code pre:not(:empty)");
      return { output: await printed.getAttribute("textContent"), digest };
    },
    digestOf(linkTo(ARMS)),
  );
});

test("in WebKit the camera and the networks give the command line's digest", async ({ driver, open }) => {
  const link = linkTo(WITH_NETWORKS);
  await open(link);
  expect(await runToEnd(driver)).toBe(digestOf(link));
});
