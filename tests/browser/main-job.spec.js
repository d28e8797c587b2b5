import { readFileSync } from "node:fs";
import {
  SIDE_BY_SIDE,
  digestOf,
  drag,
  expect,
  expectSteps,
  experimentIn,
  inked,
  press,
  runToEnd,
  sightline,
  test,
} from "./fixtures.js";

test("a visitor to the Lab draws, runs and shares, and the link gives the same run", async ({ open }) => {
  const page = await open();
  await expect(page.locator("#sentence")).toContainText("Exploring");
  await press(page, "Pause");

  await drag(page, [7, 13], [11, 13]);
  expect(experimentIn(page).world.rows[13]).toBe("#.....######..#..G..#");
  await page.getByRole("combobox", { name: "Metric" }).selectOption({ label: "Geodesic" });
  await expectSteps(page, 0);
  await press(page, "Step");
  await press(page, "Step");
  await expectSteps(page, 2);
  await press(page, "Episode");
  await expect(page.locator("main")).toHaveAttribute("data-episodes-done", "1");
  await page.getByRole("combobox", { name: "Speed" }).selectOption("100");
  await press(page, "Run");
  await expect(page.locator("main")).not.toHaveAttribute("data-episodes-done", "1");
  const digest = await runToEnd(page);

  await expect.poll(() => inked(page, "[data-layer=cover]", "run")).toBeGreaterThan(50_000);
  await expect.poll(() => inked(page, "[data-chart=regret] canvas", "run")).toBeGreaterThan(400);

  await press(page, "Copy link");
  await expect(page.getByText("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const theirs = await open(link);
  await expect(theirs.locator("#run")).toHaveText("Run");
  await expectSteps(theirs, 0);
  expect(await runToEnd(theirs)).toBe(digest);
  expect(digestOf(link)).toBe(digest);
});

// The Rust tests hold the native core to these digests.
const STORED = readFileSync("tests/links.tsv", "utf8")
  .split("\n")
  .map((line) => line.split("\t"));
// Those that open on another screen are tested with that screen, and the testbed's study in gridworld.spec.js.
const EXAMPLES = sightline(["examples"])
  .split("\n")
  .filter((line) => ![...SIDE_BY_SIDE, "testbed"].includes(line.split(" ")[0]));
const IN_ONE_PAGE = 10;

for (let first = 0; first < EXAMPLES.length; first += IN_ONE_PAGE) {
  test(`examples ${first + 1} and on give the command line's digests, one after another`, async ({ open }) => {
    const page = await open();
    for (const line of EXAMPLES.slice(first, first + IN_ONE_PAGE)) {
      const [name] = line.split(" ");
      await press(page, "Examples");
      await page.locator(`[data-example=${name}]`).click();
      await expect(page.locator("#caption")).toContainText(line.slice(name.length).trim());
      const digest = await runToEnd(page);
      const stored = STORED.findLast(([other]) => other === name);
      expect(digest, name).toBe(stored[1]);
    }
  });
}
