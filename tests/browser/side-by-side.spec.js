// Two runs side by side differ only as the user chose, and what is written on them can be read.

import {
  SIDE_BY_SIDE,
  ROOM,
  expect,
  experimentIn,
  linkTo,
  press,
  runToEnd,
  saved,
  sightline,
  test,
} from "./fixtures.js";

const choose = (page, side, name, kind) =>
  page
    .getByRole("group", { name: `${side} settings` })
    .getByRole("combobox", { name })
    .selectOption(kind);

test("choosing the other side's agent or metric copies its settings", async ({ open }) => {
  const agent = { kind: "ucrl-fa", lipschitz: 0.7, ties: "first" };
  const page = await open(linkTo({ world: { rows: ROOM }, metric: { kind: "euclid", scale: 2 }, agent, episodes: 9 }));
  const lab = experimentIn(page);
  const pair = () => {
    const { view, ...left } = experimentIn(page);
    return [left, { ...left, ...view.beside }];
  };
  await press(page, "Side by side");
  await choose(page, "Right", "Agent", "ucrl-fa");
  expect(pair()).toEqual([lab, lab]);
  await choose(page, "Right", "Metric", "geodesic");
  expect(pair()[1]).toMatchObject({ agent: lab.agent, metric: { kind: "geodesic" } });
  await choose(page, "Right", "Metric", "euclid");
  expect(pair()).toEqual([lab, lab]);

  await choose(page, "Left", "Agent", "random");
  await choose(page, "Left", "Agent", "ucrl-fa");
  expect(pair().map((run) => run.agent)).toEqual([lab.agent, lab.agent]);
});

test("a new metric leaves a shared agent's settings alone, though their defaults follow the metric", async ({
  open,
}) => {
  const oil = { world: { kind: "oil" }, agent: { kind: "ucrl-fa" }, episodes: 5 };
  const page = await open(linkTo(oil));
  const { agent } = experimentIn(page);
  await press(page, "Side by side");
  await choose(page, "Right", "Agent", "ucrl-fa");
  await choose(page, "Right", "Metric", "discrete");
  expect(experimentIn(page).view.beside).toMatchObject({ agent, metric: { kind: "discrete" } });
  const alone = JSON.parse(sightline(["show", linkTo({ ...oil, metric: { kind: "discrete" } })]));
  expect(alone.agent.lipschitz).not.toBe(agent.lipschitz);
});

test("a lane has a key only for a layer that it has, and none is worked out for ever", async ({ visit }) => {
  const beside = (kind, layers) => ({ screen: "side-by-side", layers, beside: { agent: { kind } } });
  for (const [experiment, keys] of [
    [{ world: { kind: "bandit" }, view: beside("thompson") }, 0],
    [{ world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, view: beside("random", ["optimism"]) }, 1],
    [{ world: { kind: "oil" }, agent: { kind: "ucrl-fa" }, view: beside("random") }, 2],
  ]) {
    const page = await visit(linkTo({ ...experiment, episodes: 5 }));
    await expect(page.locator("#side-clock")).toContainText("step 0");
    await expect(page.locator(".lane .heat-key:visible")).toHaveCount(keys);
    await expect(page.getByText("Working it out…").filter({ visible: true })).toHaveCount(0);
  }
});

// The names that a curve or another name touches, in a chart's own SVG file.
async function struckNames(page, chart, names) {
  await page.locator(`[data-chart=${chart}] .export`).dispatchEvent("click");
  const svg = String(await saved(page, "Save as SVG"));
  const picture = await page.context().newPage();
  await picture.setContent(svg);
  return picture.evaluate((wanted) => {
    const curves = [...document.querySelectorAll("polyline")].filter((line) => line.points.length > 2);
    const texts = [...curves[0].parentElement.querySelectorAll("text")];
    const boxes = wanted.map((name) => texts.find((text) => text.textContent.trim() === name).getBBox());
    const holds = (box, { x, y }) => box.x < x && x < box.x + box.width && box.y < y && y < box.y + box.height;
    const along = (line) =>
      Array.from({ length: 500 }, (_, at) => line.getPointAtLength((line.getTotalLength() * at) / 499));
    const middles = boxes.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
    const points = curves.flatMap(along);
    return wanted.filter((name, own) =>
      [...points, ...middles.filter((_, other) => other !== own)].some((point) => holds(boxes[own], point)),
    );
  }, names);
}

test("no curve strikes through a name, on the front door or side by side", async ({ visit }) => {
  const page = await visit("", { reducedMotion: "reduce" });
  const racers = ["At random", "To the edge of the known", "Hoping for the best"];
  await page.getByRole("slider", { name: "Scrub through the tries" }).waitFor();
  await expect(page.locator(".racer .score strong")).toHaveText(["0", "0", "0"]);
  await page.getByRole("slider", { name: "Scrub through the tries" }).fill("2100");
  await expect(page.locator("#race-result")).toBeVisible();
  expect(await struckNames(page, "missed-reward", racers)).toEqual([]);

  // Two steep curves, one just under the other.
  const view = { screen: "side-by-side", beside: { agent: { kind: "q-learning" } } };
  const pair = await visit(
    linkTo({ world: { rows: ROOM }, agent: { kind: "random" }, horizon: 14, episodes: 20, view }),
  );
  await runToEnd(pair);
  expect(await struckNames(pair, "race-regret", await pair.locator(".lane h2").allTextContents())).toEqual([]);
});

for (const name of SIDE_BY_SIDE) {
  test(`the example ${name} sets two agents side by side, each with the command line's last return`, async ({
    open,
  }) => {
    const page = await open();
    await press(page, "Examples");
    await page.locator(`[data-example=${name}]`).click();
    await expect(page.locator(".lane:visible")).toHaveCount(2);
    const { view, ...left } = experimentIn(page);
    await press(page, "Run to end");
    for (const [place, document] of [left, { ...left, ...view.beside }].entries()) {
      const { returns } = JSON.parse(sightline(["run", linkTo(document), "--json"]));
      await expect(page.locator(".lane:visible").nth(place)).toContainText(
        `Finished. The last episode earned ${returns.at(-1).toFixed(2).replace("-", "−")}`,
      );
    }
    expect(view.beside.agent).not.toEqual(left.agent);
  });
}
