import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  ROOM,
  enter,
  expect,
  experimentIn,
  inked,
  linkTo,
  press,
  runToEnd,
  runsDone,
  saved,
  sightline,
  studyLink,
  test,
  typeIn,
} from "./fixtures.js";

const room = linkTo({ world: { rows: ROOM }, horizon: 12 });

// The page's CSV has a byte-order mark, and an address before each link.
const forSpreadsheets = (page, csv) => `\ufeff${csv.replaceAll("#v1.", `${page.url().split("#")[0]}#v1.`)}`;

test("a study is built, run, cancelled and restarted, and exports what the command line does", async ({ open }) => {
  const page = await open(room);
  await press(page, "Compare");
  await press(page, "Add an entry");
  await typeIn(page, "Entry's name", "**<mine>**");
  await typeIn(page, "Seeds", "1-8");
  await page.getByRole("combobox", { name: "Sweep", exact: true }).selectOption("world.goal_radius");
  await typeIn(page, "Values of sweep 1", "1, 300");
  await expect(page.locator("#study-error")).toContainText("world.goal_radius must be");
  await typeIn(page, "Values of sweep 1", "1, 2, 3");
  await expect(page.locator("#study-count")).toHaveText("0 of 72 runs");

  await press(page, "Run study");
  await page.evaluate(async () => {
    while (document.querySelector("#compare").dataset.runsDone < 3) await new Promise(requestAnimationFrame);
    document.querySelector("#study-cancel").click();
  });
  await expect.poll(() => page.workers().length).toBe(1);
  expect(await runsDone(page)).toBeLessThan(72);
  await enter(page, "Workers", 3);
  await press(page, "Run study");
  await expect.poll(() => runsDone(page)).toBe(72);
  await expect(page.locator("[data-chart=study-regret] .legend")).toContainText("**<mine>**");
  await expect.poll(() => inked(page, "[data-chart=study-sweep] canvas", "s3")).toBeGreaterThan(200);

  const out = mkdtempSync(join(tmpdir(), "study-"));
  sightline(["study", page.url(), "--out", out]);
  const written = (name) => readFileSync(join(out, name), "utf8");
  expect(`${await saved(page, "Runs as CSV")}`).toBe(forSpreadsheets(page, written("runs.csv")));
  expect(`${await saved(page, "Every episode as CSV")}`).toBe(forSpreadsheets(page, written("episodes.csv")));
  const svg = `${await saved(page, "Save study-regret", "Save as SVG")}`;
  expect(svg.replace(page.url(), new URL(page.url()).hash)).toBe(written("regret-1.svg"));
  const words = await page.evaluate(
    (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement.textContent,
    svg,
  );
  expect(words).toContain("**<mine>**");

  const link = page.url();
  await press(page, "Runs of **<mine>**");
  await page.getByRole("button", { name: "Seed 7:" }).click();
  await expect.poll(() => page.url()).toContain("#v1.");
  expect(experimentIn(page)).toMatchObject({ seed: 7, agent: { kind: "kernel-ucbvi" }, world: { goal_radius: 1 } });
  expect(written("runs.csv")).toContain(await runToEnd(page));
  await page.goto(link);
  await page.reload();
  await expect(page.locator("#study-count")).toHaveText("72 of 72 runs");
});

test("an edit keeps the runs that it does not change, and a long CSV is saved whole", async ({ open }) => {
  const entries = [{ agent: { kind: "random" } }];
  const study = { world: { kind: "oil" }, horizon: 1, episodes: 30_000, seeds: [1, 2], entries };
  const out = mkdtempSync(join(tmpdir(), "study-"));
  writeFileSync(join(out, "study.json"), JSON.stringify(study));
  sightline(["study", join(out, "study.json"), "--out", out]);
  const page = await open(readFileSync(join(out, "link.txt"), "utf8").trim());
  await press(page, "Run study");
  await expect.poll(() => runsDone(page)).toBe(2);

  await typeIn(page, "Entry's name", "a\uffffb");
  await typeIn(page, "Seeds", "3, 2, 1");
  await expect(page.locator("#study-count")).toHaveText("2 of 3 runs");
  await press(page, "Run study");
  await expect.poll(() => runsDone(page)).toBe(3);
  sightline(["study", page.url(), "--out", out]);
  const episodes = await saved(page, "Every episode as CSV");
  expect(episodes.length).toBeGreaterThan(3_000_000);
  expect(`${episodes}` === forSpreadsheets(page, readFileSync(join(out, "episodes.csv"), "utf8"))).toBe(true);
  // The PNG is made from the SVG, which the browser refuses unless it is well formed.
  expect((await saved(page, "Save study-regret", "Save as PNG")).readUInt32BE(16)).toBe(2160);
});

test("two agents race on one clock, and a player's regret is set beside theirs", async ({ open }) => {
  const page = await open(room);
  await press(page, "Compare");
  await enter(page, "Episodes in a run", 20);
  await press(page, "Race");
  await press(page, "Race them side by side");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("300");
  await press(page, "Run");
  await expect(page.locator("#side-clock")).toHaveText("episode 20 of 20 · step 12 of 12");
  await expect(page.locator(".lane .sentence")).toContainText(["Finished", "Finished"]);

  await page.goBack();
  await press(page, "Play it yourself");
  await expect.poll(() => inked(page, "#play-map", "wall")).toBeGreaterThan(1000);
  expect(await inked(page, "#play-map", "reward")).toBe(0);
  for (const key of "ccc") await page.keyboard.press(key);
  const { width, height } = await page.locator("#play-map").boundingBox();
  await page.locator("#play-map").click({ position: { x: (7.5 * width) / 9, y: (3.5 * height) / 6 } });
  await expect(page.locator("#play-sentence")).toContainText("step 7 of");
  await expect.poll(() => inked(page, "#play-map", "reward")).toBeGreaterThan(50);
  for (let step = 0; step < 5; step++) await page.keyboard.press("ArrowRight");
  await expect(page.locator("#play-sentence")).toContainText(
    /Episode 2, step 0 of 12.*Your regret is \d\.\d\d \(exact\)/,
  );
  await expect(page.locator("[data-chart=play-regret] .legend")).toContainText(/you.*Metric-E³.*UCRL-FA/);
});

test("a curve is pinned, and the map and the run are saved with their link", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM }, horizon: 12, episodes: 200 }));
  await runToEnd(page);
  await press(page, "Pin");
  await page.getByRole("combobox", { name: "Agent", exact: true }).selectOption("adaptive-q");
  await page.getByText("More: episodes and rules").click();
  await enter(page, "Episodes", 200);
  await press(page, "Cells");
  await runToEnd(page);
  await expect(page.locator("[data-chart=regret] .legend")).toContainText(/this run: Adaptive.*Metric-E³/);
  await expect.poll(() => inked(page, "[data-chart=regret] canvas", "s2")).toBeGreaterThan(20);
  await expect.poll(() => inked(page, "[data-layer=split]")).toBeGreaterThan(100);

  const picture = await saved(page, "Save map", "Save as PNG");
  expect([picture.readUInt32BE(16), picture.includes(page.url())]).toEqual([2160, true]);
  const trace = join(mkdtempSync(join(tmpdir(), "trace-")), "steps.jsonl");
  sightline(["run", page.url(), "--trace", trace]);
  expect((await saved(page, "Files", "Steps as JSON Lines")).equals(readFileSync(trace))).toBe(true);
  expect(`${await saved(page, "Files", "Episodes as CSV")}`.trim().split("\n")).toHaveLength(201);
});

test("a saved map has the marks of the command line's", async ({ open }) => {
  const link = linkTo({ world: { rows: ROOM }, agent: { kind: "random" }, horizon: 12, episodes: 5 });
  const page = await open(link);
  const out = mkdtempSync(join(tmpdir(), "plot-"));
  await runToEnd(page);
  sightline(["plot", link, "--out", out]);
  const marks = (svg) => `${svg}`.match(/<(polygon|polyline|circle) [^>]*>/g);
  const expected = marks(readFileSync(join(out, "map.svg")));
  expect(expected.length).toBeGreaterThan(20);
  // The page folds the cover of an agent that uses no metric.
  await press(page, "Cover");
  await expect.poll(() => inked(page, "#map [data-layer=cover]")).toBeGreaterThan(0);
  expect(marks(await saved(page, "Save map", "Save as SVG"))).toEqual(expected);
});

test("interquartile means and who beats whom follow from the command line's runs", async ({ visit }) => {
  const entries = ["q-learning", "net-q"].map((kind, place) => ({ label: "AB"[place], agent: { kind } }));
  const study = { world: { kind: "oil" }, episodes: 20, seeds: [1, 2, 3, 4, 5, 6, 7, 8], entries };
  const rows = JSON.parse(sightline(["study", "-", "--json"], JSON.stringify(study)));
  const [a, b] = rows.map(({ runs }) => runs.map((run) => run[2]).sort((one, other) => one - other));
  const middle = a.slice(2, 6).reduce((sum, regret) => sum + regret) / 4;
  const wins = a.flatMap((own) => b.filter((other) => own < other)).length;

  const page = await visit(studyLink(study));
  await page.getByText("Interquartile means, and who beats whom").click();
  await press(page, "Run study");
  await expect.poll(() => runsDone(page)).toBe(16);
  const cells = page.locator("#study-standings tbody tr:first-child td");
  await expect(cells).toHaveText([middle.toFixed(2), "–", `${Math.round((100 * wins) / 64)}%`]);

  // Eight seeds are too few for an interval.
  await typeIn(page, "Seeds", "1-14");
  await press(page, "Run study");
  await expect.poll(() => runsDone(page)).toBe(28);
  await expect(cells.first()).toHaveText(/^[\d.]+ \([\d.]+ to [\d.]+\)$/);
});

test("taking another maze keeps the entries of a study that never named its kind of world", async ({ open }) => {
  const page = await open(room);
  const entries = ["Ann", "Bo", "Cy"].map((label) => ({ label, agent: { kind: "random" } }));
  await page.evaluate((link) => (location.hash = link), studyLink({ world: { rows: ["S.G"] }, entries }));
  await press(page, "Take the Lab's world");
  await expect(page.locator("#study-world")).toBeHidden();
  await expect(page.getByLabel("Entry's name")).toHaveCount(3);
  await expect(page.getByLabel("Entry's name").last()).toHaveValue("Cy");
});

test("a study's link gives an empty Lab its first run, and the table names its point of the sweep", async ({
  open,
}) => {
  const entries = [{ agent: { kind: "ucrl-fa" }, metric: { kind: "geodesic" } }];
  const sweeps = [{ path: "metric.scale", values: [0.5, 1] }];
  const page = await open(studyLink({ world: { rows: ["S.#", "..G"] }, episodes: 5, entries, sweeps }));
  await expect(page.locator("#study-caption")).toContainText("0.5");
  await expect(page.locator("#study-other-world")).toBeHidden();
  await press(page, "Lab");
  await expect.poll(() => experimentIn(page).metric?.kind).toBe("geodesic");
});
