// A seeded walk over the page's controls. After each step the address reproduces the screen, and each curve's label
// matches its experiment. At the end, every document that was made can still be had.

import { ROOM, drag, enter, expect, linkTo, named, press, runToEnd, sightline, test, typeIn } from "./fixtures.js";
import { chooser } from "./walk-invariants.js";

const SEEDS = process.env.WALKS?.split(",").map(Number) ?? [1, 2];
const STEPS = 45;
const START = { world: { rows: ROOM }, agent: { kind: "ucrl-fa", lipschitz: 1 }, horizon: 12, episodes: 15 };

const remembered = (words) => {
  const known = new Map();
  return (link) => known.get(link) ?? known.set(link, JSON.parse(sightline(words(link)))).get(link);
};
const documentOf = remembered((link) => ["show", link]);
const reportOf = remembered((link) => ["run", link, "--json"]);
const rowsOf = remembered((link) => ["study", link, "--json"]);
const linkIn = (page) => new URL(page.url()).hash;
const isStudy = (link) => link.startsWith("#s");
const pressIfLit = async (page, name) => (await named(page, name).isEnabled()) && press(page, name);

function moves(page, choose) {
  const travel = async (direction, can) => {
    if (await page.evaluate((name) => window.navigation[name], can)) await page[direction]();
  };
  const anywhere = {
    reload: () => page.reload(),
    back: () => travel("goBack", "canGoBack"),
    forward: () => travel("goForward", "canGoForward"),
    undo: () => pressIfLit(page, "Undo"),
    redo: () => pressIfLit(page, "Redo"),
    otherScreen: () => press(page, "Compare"),
  };
  const pin = async () => {
    await runToEnd(page);
    await pressIfLit(page, "Pin");
  };
  const slope = () => enter(page, "Lipschitz constant", choose([0.25, 0.5, 2, 4, -1]));
  const lab = {
    ...anywhere,
    pin,
    slope,
    slopeAndPin: () => slope().then(pin),
    run: () => runToEnd(page),
    seed: () => enter(page, "Seed", choose([1, 2, 3])),
    wall: () => drag(page, [choose([3, 4, 5]), choose([2, 3])]),
  };
  const compare = {
    ...anywhere,
    rename: () => typeIn(page, "Entry's name", choose(["Ann", "Bo", ""])),
    seeds: () => typeIn(page, "Seeds", choose(["2", "3", "abc"])),
    episodes: () => enter(page, "Episodes in a run", choose([5, 8, 0])),
    adopt: async () => (await page.locator("#study-world").isVisible()) && press(page, "Take the Lab's world"),
    run: async () => {
      await page.locator("#study-run").dispatchEvent("click");
      await expect(page.locator("#study-count")).toHaveText(/^(\d+) of \1 runs$/);
    },
  };
  return { lab, compare };
}

async function checkLab(page, made) {
  const link = linkIn(page);
  const { agent, seed, world } = documentOf(link);
  await expect(page.locator("#map")).toBeVisible();
  await expect(page.getByRole("spinbutton", { name: "Lipschitz constant" })).toHaveValue(`${agent.lipschitz}`);
  await expect(page.getByRole("spinbutton", { name: "Seed" })).toHaveValue(`${seed}`);
  expect([null, reportOf(link).digest]).toContain(await page.locator("main").getAttribute("data-digest"));

  // What a label leaves out, it shares with this run. So a label names an experiment, whose regret must be the curve's.
  await expect(async () => {
    const legend = page.locator("[data-chart=regret] .legend > [data-ending]");
    const curves = await legend.evaluateAll((all) => all.map((each) => [each.textContent, each.dataset.ending]));
    expect(curves.length).toBeGreaterThan(0);
    for (const [label, ending] of curves) {
      const said = (pattern, otherwise) => Number(label.match(pattern)?.[1] ?? otherwise);
      const claim = [said(/L₁ = ([\d.]+)/, agent.lipschitz), said(/seed (\d+)/, seed), !label.includes("another maze")];
      const fits = [...made].filter((other) => {
        const its = isStudy(other) ? null : documentOf(other);
        return its && `${[its.agent.lipschitz, its.seed, `${its.world.rows}` === `${world.rows}`]}` === `${claim}`;
      });
      if (label.startsWith("this run")) expect(fits).toContain(link);
      else
        expect(
          fits.map(reportOf).map(({ regret }) => ` (ends at ${regret.toFixed(regret < 100 ? 2 : 0)})`),
          label,
        ).toContain(ending);
    }
  }).toPass({ timeout: 10_000 });
}

async function checkCompare(page, finished) {
  const link = linkIn(page);
  const rows = rowsOf(link);
  const total = rows.reduce((sum, { runs }) => sum + runs.length, 0);
  const count = page.locator("#study-count");
  await expect(count).toHaveText(finished.has(link) ? `${total} of ${total} runs` : new RegExp(` of ${total} runs$`));
  await expect(count).toBeVisible();
  const names = await page
    .getByRole("textbox", { name: "Entry's name" })
    .evaluateAll((all) => all.map(({ value }) => value));
  expect(names).toEqual(rows.map(({ entry }) => entry));
  if ((await count.innerText()) !== `${total} of ${total} runs`) return;
  finished.add(link);
  const legend = page.locator("[data-chart=study-regret] .legend > [data-ending]");
  await expect
    .poll(() => legend.evaluateAll((all) => all.map((each) => each.textContent + each.dataset.ending)))
    .toEqual(
      rows.map(
        ({ entry, regret: { mean } }) =>
          `${entry} (ends at ${mean.toLocaleString("en", { maximumFractionDigits: mean < 100 ? 2 : 0, minimumFractionDigits: mean < 100 ? 2 : 0 })})`,
      ),
    );
}

// By the page's own controls: Redo and Undo on both screens, and the list in Files.
async function recoverable(page) {
  const found = new Set();
  for (let screen = 0; screen < 2; screen++) {
    for (const name of ["Redo", "Undo"]) {
      found.add(linkIn(page));
      while (await named(page, name).isEnabled()) {
        await press(page, name);
        found.add(await page.evaluate(() => location.hash));
      }
    }
    while (await named(page, "Redo").isEnabled()) await press(page, "Redo");
    await press(page, "Compare");
  }
  for (let place = 0; ; place++) {
    await press(page, "Files");
    if (await page.locator("#set-aside").isHidden()) return found;
    await page.locator("#set-aside summary").click();
    const items = page.locator("#set-aside-list button");
    await expect(items.first()).toBeVisible();
    if (place === (await items.count())) return found;
    await items.nth(place).click();
    found.add(await page.evaluate(() => location.hash));
  }
}

for (const seed of SEEDS) {
  test(`random walk ${seed} keeps the address, the labels and the work`, async ({ open }) => {
    const page = await open(linkTo(START));
    const choose = chooser(seed);
    const byScreen = moves(page, choose);
    const made = new Set([linkIn(page)]);
    const finished = new Set();
    for (let step = 1; step <= STEPS; step++) {
      const [name, move] = choose(Object.entries(byScreen[isStudy(linkIn(page)) ? "compare" : "lab"]));
      await test.step(`${step}: ${name}`, async () => {
        await move();
        await expect(page.locator("#clock")).toContainText("episode");
        made.add(await page.evaluate(() => location.hash));
        await (isStudy(linkIn(page)) ? checkCompare(page, finished) : checkLab(page, made));
      });
    }
    expect(new Set([...made].map(isStudy)).size, "the walk reaches both screens").toBe(2);
    const found = await recoverable(page);
    expect([...made].filter((link) => !found.has(link))).toEqual([]);
  });
}
