// The main job in stock Firefox, through WebDriver BiDi. Puppeteer drives it, since Playwright's BiDi channel needs
// commands that Firefox ESR lacks.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { launch } from "puppeteer-core";
import {
  WITH_NETWORKS,
  test as base,
  digestOf,
  drag,
  example,
  expect,
  experimentIn,
  inked,
  linkTo,
} from "./fixtures.js";
import { expectMarksDrawn } from "./mathematics.js";
import { ARMS, expectSealedTwin } from "./sealed.js";

// Beyond Puppeteer's own preferences, which turn off updates, telemetry and safe browsing.
const NO_BACKGROUND_NETWORKING = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  // Whatever is left cannot look up a host. The site is served at a bare address.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
};

function firefoxPath() {
  const { FIREFOX, PATH = "" } = process.env;
  const onPath = ["firefox-esr", "firefox"].flatMap((name) => PATH.split(delimiter).map((place) => join(place, name)));
  const found = (FIREFOX ? [FIREFOX] : onPath).find(existsSync);
  if (found) return found;
  throw new Error(
    FIREFOX
      ? `FIREFOX is ${FIREFOX}, and there is no such file.`
      : "These tests need Firefox. Install it, and put it on PATH or its path in FIREFOX.",
  );
}

const test = base.extend({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const firefox = await launch({
        browser: "firefox",
        executablePath: firefoxPath(),
        extraPrefsFirefox: NO_BACKGROUND_NETWORKING,
        defaultViewport: { width: 1440, height: 900 },
        timeout: 90_000,
      });
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker", timeout: 120_000 },
  ],

  // Opens a link in a fresh context, and fails the test on any console error or request to another origin.
  open: async ({ firefox, site }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (link, clock = "#clock") => {
      const context = await firefox.createBrowserContext();
      contexts.push(context);
      const page = await context.newPage();
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("request", (request) => {
        const { protocol, origin } = new URL(request.url());
        if (protocol !== "data:" && origin !== new URL(site).origin) errors.push(request.url());
      });
      await page.goto(new URL(link, site).href);
      await expect.poll(() => textOf(page, clock)).toContain(" of ");
      return page;
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },
});

const textOf = (page, selector) => page.$eval(selector, (part) => part.textContent);
const stateOf = (page) => page.$eval("main", (main) => ({ ...main.dataset }));
const expectState = (page, state) => expect.poll(() => stateOf(page)).toMatchObject(state);
const press = (page, name) => page.locator(`::-p-xpath(//button[.="${name}"][not(ancestor::*[@hidden])])`).click();

// As much of a Playwright page as the shared helpers use.
async function adapted(page) {
  const address = await page.evaluate(() => location.href);
  return {
    url: () => address,
    mouse: page.mouse,
    evaluate: (script) => page.evaluate(script),
    locator: (selector) => ({
      evaluate: (script, argument) => page.$eval(selector, script, argument),
      boundingBox: () => page.$eval(selector, (part) => part.getBoundingClientRect().toJSON()),
    }),
  };
}

const expectInk = (page, selector, ink) => expect.poll(async () => inked(await adapted(page), selector, ink));

async function runToEnd(page) {
  await press(page, "Run to end");
  await expectState(page, { digest: expect.any(String) });
  return (await stateOf(page)).digest;
}

// A page may not read the clipboard unasked, so this pastes it into an empty one.
async function clipboard(context) {
  const page = await context.newPage();
  await page.setContent("<textarea></textarea>");
  await page.click("textarea");
  await page.keyboard.down(process.platform === "darwin" ? "Meta" : "Control");
  await page.keyboard.press("v");
  const pasted = () => page.$eval("textarea", (box) => box.value);
  await expect.poll(pasted).not.toBe("");
  return pasted();
}

test("in Firefox a newcomer draws, runs and shares, with the command line's digest", async ({ open }) => {
  const page = await open(example("gallery"));
  await press(page, "Run");
  await expect.poll(() => textOf(page, "#sentence")).toContain("Exploring");
  await press(page, "Pause");

  await drag(await adapted(page), [7, 13], [11, 13]);
  await page.select("[data-path='metric.kind'] select", "geodesic");
  await expectState(page, { stepsDone: "0" });
  await press(page, "Step");
  await press(page, "Step");
  await expectState(page, { stepsDone: "2" });
  await press(page, "Episode");
  await expectState(page, { episodesDone: "1" });
  const digest = await runToEnd(page);

  await expectInk(page, "[data-layer=cover]", "run").toBeGreaterThan(50_000);
  await expectInk(page, "[data-chart=regret] canvas", "run").toBeGreaterThan(400);

  await press(page, "Copy link");
  await expect.poll(() => textOf(page, "#notices")).toContain("Link copied");
  const link = await clipboard(page.browserContext());
  expect(digestOf(link)).toBe(digest);

  const theirs = await open(link);
  const { world, metric } = experimentIn(await adapted(theirs));
  expect([world.rows[13], metric.kind]).toEqual(["#.....######..#..G..#", "geodesic"]);
  await expectState(theirs, { stepsDone: "0" });
  expect(await runToEnd(theirs)).toBe(digest);
});

test("in Firefox the front door's race ends, and its gallery leads to UCRL-FA", async ({ open }) => {
  const page = await open("", "#door-clock");
  await expectState(page, { episodesDone: "70" });
  await press(page, "All examples");
  await page.locator("[data-example=optimism]").click();
  await expect.poll(() => textOf(page, "#caption")).toContain("UCRL-FA");
  expect(await runToEnd(page)).toBe(digestOf("optimism"));
  await expectInk(page, "#map [data-layer=value]").toBeGreaterThan(50_000);
});

test("in Firefox bars, strikes and equation numbers are drawn", async ({ firefox }) => {
  const page = await firefox.newPage();
  await expectMarksDrawn(page);
  await page.close();
});

test("in Firefox a twin of UCB1 gives its digest, and cannot leave its sandbox", async ({ firefox, site }) => {
  // Not by `open`, since the console reports each try that is refused.
  const page = await firefox.newPage();
  await expectSealedTwin(
    async (link) => {
      await page.goto(site + link);
      await page.locator("#run-code").click();
      await page.waitForSelector("main[data-digest]");
      return { output: await textOf(page, "#code pre"), digest: (await stateOf(page)).digest };
    },
    digestOf(linkTo(ARMS)),
  );
  await page.close();
});

test("in Firefox the camera and the networks give the command line's digest", async ({ open }) => {
  const link = linkTo(WITH_NETWORKS);
  expect(await runToEnd(await open(link))).toBe(digestOf(link));
});
