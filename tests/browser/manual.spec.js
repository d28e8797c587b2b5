// The manual on the site: its contents, its search, and the links that lead to it.

import { readFileSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expectNoViolations } from "./axe.js";
import { DEVICES, PHONE, ROOM, expect, linkTo, press, test } from "./fixtures.js";
import { withCode } from "./sealed.js";

const WRITTEN = readdirSync("docs").flatMap((file) => (file.endsWith(".md") ? file.replace(/md$/, "html") : []));
const SHORT = { world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, horizon: 9, episodes: 5 };

const contents = (page) => page.getByRole("navigation", { name: "Contents" });
const searchBox = (page) => page.getByRole("searchbox", { name: "Search the manual" });
const results = (page) => page.getByRole("search").getByRole("link");
const toManual = (part) => part.getByRole("link", { name: "Manual", exact: true });

// The link opens a tab at this page, or at this heading of it, and leaves the first tab as it was.
async function expectLeadsTo(part, title) {
  const page = part.page();
  const [tab] = await Promise.all([page.context().waitForEvent("page"), toManual(part).click()]);
  await tab.waitForURL(/\/manual\//);
  await expect(tab.locator(new URL(tab.url()).hash ? ":target" : "h1")).toHaveText(title);
  await tab.close();
  await expect(part).toBeVisible();
}

test("the contents list every page, and lead to a page and its sections", async ({ visit }) => {
  const page = await visit("about.html");
  await toManual(page).click();
  await expect(page).toHaveTitle(/Sightline manual/);
  const listed = await contents(page)
    .getByRole("link")
    .evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  expect(["index.html", ...listed].sort()).toEqual([...WRITTEN, "changelog.html"].sort());

  await contents(page).getByRole("link", { name: "UCRL-FA" }).click();
  await expect(contents(page).locator("[aria-current]:visible")).toHaveText("UCRL-FA");
  await page.getByRole("navigation", { name: "On this page" }).getByRole("link", { name: "Where we depart" }).click();
  await expect(page.getByRole("heading", { name: "Where we depart from the paper" })).toBeInViewport();
  await expect(searchBox(page)).toBeInViewport();
  await page.getByRole("link", { name: /^Next/ }).click();
  await expect(page).toHaveURL(new RegExp(listed[listed.indexOf("ucrl-fa.html") + 1]));
});

test("on a phone the contents are folded, no page is wider than the screen, and a wide table scrolls", async ({
  visit,
}) => {
  const page = await visit("manual/", PHONE);
  await expect(contents(page).getByRole("link")).toHaveCount(0);
  await contents(page).getByText("Contents").tap();
  await contents(page).getByRole("link", { name: "Parameters" }).tap();
  const table = page.getByRole("group", { name: "Table" }).first();
  await table.press("ArrowRight");
  await expect.poll(() => table.evaluate((box) => box.scrollLeft)).toBeGreaterThan(0);

  // A figure that has yet to start is as wide as one that has.
  await page.route(/sightline\.js$/, (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  for (const file of readdirSync("dist/manual").filter((name) => name.endsWith(".html"))) {
    await page.goto(new URL(file, page.url()).href);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), file).toBe(390);
  }
});

test("the search loads on demand, and leads by keyboard to a section", async ({ visit }) => {
  const page = await visit("manual/index.html");
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType("resource").filter(({ name }) => /\.js$/.test(name)).length);
  const before = await fetched();
  await page.keyboard.press("/");
  await page.keyboard.type("metric-e3 depart");
  await expect(results(page).first()).toContainText("Metric-E³ › Where we depart from the paper");
  expect(await fetched()).toBe(before + 1);
  await page.keyboard.press("ArrowDown");
  await expect(results(page).first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/week-3\/manual\/metric-e3\.html#where-we-depart-from-the-paper$/);
  await expect(page.locator(":target")).toBeInViewport();

  await searchBox(page).fill("interquartle");
  await expect(results(page).first().locator("mark").first()).toHaveText(/^interquartile$/i);
  await searchBox(page).fill("zzzzqq");
  await expect(page.getByRole("status")).toHaveText("No section has these words.");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("status")).toBeHidden();

  // In the reference, each kind is a section.
  await searchBox(page).fill("parameters goal_radius");
  await page.keyboard.press("Enter");
  await expect(page.locator(":target")).toContainText("maze (Maze)");
});

test("a file of the project is shown as a page, and can be downloaded", async ({ visit }) => {
  const page = await visit("manual/extending.html");
  await page.locator('main a[href*="own_agent"]').first().click();
  const source = readFileSync("examples/own_agent.rs", "utf8");
  expect(await page.locator("main pre").textContent()).toBe(source);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download own_agent").click()]);
  expect(readFileSync(await download.path(), "utf8")).toBe(source);

  await contents(page).getByRole("link", { name: "Importing worlds" }).click();
  const [, name] = readFileSync("docs/import.md", "utf8").match(/^```\w+ file=(\S+)/m);
  await expect(page.locator(".code").getByText(name, { exact: true })).toBeVisible();
});

for (const [device, options] of DEVICES) {
  test(`on ${device} the manual has no fault of accessibility`, async ({ visit }) => {
    const page = await visit("manual/index.html", options);
    await searchBox(page).fill("regret");
    await expect(results(page).first()).toBeInViewport({ ratio: 1 });
    await expectNoViolations(page);
    await page.goto(new URL("api.html", page.url()).href);
    await expectNoViolations(page);
  });
}

test("each screen and each dialog links to its place in the manual", async ({ visit }) => {
  const page = await visit("", { reducedMotion: "reduce" });
  const masthead = page.locator(".masthead");
  await expect(page.locator("#door-clock")).toContainText("Try");
  await expectLeadsTo(masthead, "The front door");
  const task = { may_change: ["agent.lipschitz"], goal: { under: 5 } };
  await page.goto(page.url().replace(/#.*|$/, linkTo({ ...SHORT, view: { task } })));
  await expect(page.locator("#clock")).toContainText("episode");
  await expectLeadsTo(masthead, "Exploring in the Lab");
  await page.getByText("Is this metric any good?").click();
  await expectLeadsTo(page.locator("#metric-report"), "Is this metric any good?");
  for (const [presses, dialog, title] of [
    [["Import"], "#import", /^Import/],
    [["Share"], "#share", /^Shar/],
    [["Share", "Embed"], "#embed", /^Figures/],
    [["Share", "Set as a task"], "#set-task", "Tasks"],
    [["Share", "Mark a class"], "#marks", "Marking"],
  ]) {
    for (const name of presses) await press(page, name);
    await expectLeadsTo(page.locator(dialog), title);
    await page.locator("dialog[open]").evaluateAll((all) => all.forEach((each) => each.close()));
  }
  for (const [name, part, title] of [
    ["Write an agent", page.locator("#code"), "Writing an agent"],
    ["Side by side", masthead, /side by side/i],
    ["Compare", masthead, /^(Studies|Compar)/],
  ]) {
    await press(page, name);
    await expectLeadsTo(part, title);
  }
});

test("About leads to each paper's departures, and a lesson to the manual", async ({ visit }) => {
  const page = await visit("about.html");
  for (const name of ["Metric-E³", "UCRL-FA"]) {
    await page.getByRole("link", { name }).click();
    await expect(page.locator("h1")).toHaveText(name);
    await expect(page.locator(":target")).toHaveText("Where we depart from the paper");
    await page.goBack();
  }
  await page.getByRole("link", { name: "All lessons" }).click();
  await toManual(page).click();
  await expect(page).toHaveURL(/manual\/index\.html$/);
});

test("a figure and the offline file have no manual beside them, and no link to one", async ({ page, host, site }) => {
  const link = withCode(SHORT, "function agent() {}");
  async function expectNoLink(root) {
    await expect(root.locator("#code")).toBeVisible();
    await expect(root.locator('#code a[href^="manual/"]')).toHaveCount(1);
    await expect(root.locator('a[href^="manual/"]:visible')).toHaveCount(0);
  }
  await expectNoLink(await host(`<iframe src="${site}?embed&panels=code,map${link}"></iframe>`));
  // The notebook's widget is this element too.
  const element = `<sightline-playground link="${link}" panels="code map"></sightline-playground>`;
  await expectNoLink(await host(`<script src="${new URL("sightline.js", site)}"></script>${element}`));
  await page.goto(pathToFileURL(resolve("dist/sightline.html")) + link);
  await expectNoLink(page);
});
