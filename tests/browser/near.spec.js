// The camera, an embedding from a file, the metric's report and the networks' layers.

import { readFileSync } from "node:fs";
import { expectNoViolations } from "./axe.js";
import {
  cells,
  digestOf,
  drag,
  example,
  expect,
  experimentIn,
  inked,
  linkTo,
  press,
  runToEnd,
  sightline,
  test,
} from "./fixtures.js";

const ROWS = ["S..#..G", "...#...", "......."];
const choose = (page, path, value) => page.locator(`#form [data-path="${path}"] select`).selectOption(value);
const pictureIn = (page) => page.locator("#figure canvas").evaluate((canvas) => canvas.toDataURL());

test("the camera's picture follows the agent and the pointer, and bare corridors light up together", async ({
  open,
}) => {
  const page = await open(example("camera"));
  await expect.poll(() => inked(page, "#figure canvas")).toBeGreaterThan(10_000);
  const [picture, map] = await Promise.all(["#figure", "#map"].map((part) => page.locator(part).boundingBox()));
  expect(picture.y + picture.height).toBeLessThanOrEqual(map.y);
  const atStart = await pictureIn(page);
  await press(page, "Episode");
  await expect.poll(() => pictureIn(page)).not.toBe(atStart);

  const litInLastCorridor = () =>
    page.locator("#map [data-layer=overlay]").evaluate((canvas) => {
      const [x, y] = [(7.5 / 15) * canvas.width, (7.5 / 10) * canvas.height];
      return canvas.getContext("2d").getImageData(x, y, 1, 1).data[3] > 0;
    });
  const atEnd = await pictureIn(page);
  await page.mouse.move(...(await cells(page))(7, 1));
  await expect.poll(() => pictureIn(page)).not.toBe(atEnd);
  expect(await litInLastCorridor()).toBe(false);
  await choose(page, "metric.walls", "bare");
  await page.mouse.move(...(await cells(page))(8, 1));
  await expect.poll(litInLastCorridor).toBe(true);
});

test("an embedding comes from a CSV file, is drawn, and outlives a new wall", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROWS }, agent: { kind: "ucrl-realtime" }, episodes: 20 }));
  await choose(page, "metric.kind", "embedding");
  const field = page.locator('[data-path="metric.vectors"]');
  const give = (text) =>
    field.locator("[type=file]").setInputFiles({ name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  const saved = async () => {
    const [file] = await Promise.all([page.waitForEvent("download"), field.getByText("Save as CSV").click()]);
    return readFileSync(await file.path(), "utf8")
      .trim()
      .split("\n");
  };
  const lines = await saved();
  expect([lines.length, ...lines.slice(0, 2)]).toEqual([19, "0.5,0.5", "1.5,0.5"]);
  await give("1,2\n3,oops");
  await expect(field.getByRole("alert")).toContainText("Line 2");
  await give("1,2\n3,4");
  await expect(field.getByRole("alert")).toContainText("19 open cells");
  const vectors = Array.from({ length: 19 }, (_, cell) => [cell, cell % 3]);
  await give(`x,y\n${vectors.join("\n")}`);
  await expect.poll(() => experimentIn(page).metric.vectors).toEqual(vectors);
  await expect(page.locator("#notices")).toContainText("Read 19 vectors of 2 numbers");
  expect(await saved()).toEqual(vectors.map(String));
  await drag(page, [1, 0]);
  await expect.poll(() => experimentIn(page).metric.vectors).toEqual(vectors.toSpliced(1, 1));
  expect(await runToEnd(page)).toBe(digestOf(page.url()));
  await expect.poll(() => inked(page, "#map [data-layer=cover]")).toBeGreaterThan(1000);
});

test("the report sets metrics side by side, and a dot above the line shows its pair", async ({ open }) => {
  const link = linkTo({ world: { rows: ROWS, moves: 4 }, metric: { kind: "euclid" } });
  const page = await open(link);
  await page.getByText("Is this metric any good?").click();
  const columns = page.locator(".metric-column");
  await expect(columns.locator("h3")).toHaveText(["Euclidean", "Line of sight + Euclidean", "Line of sight"]);
  for (const value of await columns.first().locator("dd").allTextContents())
    expect(sightline(["metric", link])).toContain(value);
  await page.locator("#metric-report").getByLabel("Geodesic").check();
  await expect(columns.locator("h3").last()).toHaveText("Geodesic");
  await expectNoViolations(page);

  const plot = columns.first().locator("canvas");
  const marked = (map) => inked(page, `${map} [data-layer=overlay]`, "best");
  await plot.press("ArrowRight");
  const dot = await columns.first().locator(".picked").boundingBox();
  await plot.blur();
  await expect.poll(() => marked("#metric-report")).toBe(0);
  await page.mouse.move(dot.x + dot.width / 2, dot.y + dot.height / 2);
  await expect(page.locator("#metric-report").getByRole("status")).toContainText("their Q* differ by");
  for (const map of ["#map", "#metric-report"]) await expect.poll(() => marked(map)).toBeGreaterThan(50);

  await choose(page, "metric.kind", "camera");
  await expect(columns.locator("h3").first()).toHaveText("Camera");
});

test("the network oracle gives the command line's digest, and shows where it is not optimistic", async ({ open }) => {
  const page = await open(
    linkTo({ ...JSON.parse(sightline(["show", "oil-network"])), episodes: 30, view: { layers: ["optimism"] } }),
  );
  expect(await runToEnd(page)).toBe(digestOf(page.url()));
  await expect(page.locator("#heat-key")).toContainText("Optimism fails");
  await expect(page.locator("#checks")).toContainText("A network need not stay above");
});
