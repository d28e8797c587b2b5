import {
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

for (const line of sightline(["examples"]).split("\n")) {
  const [name] = line.split(" ");
  test(`the example ${name} gives the command line's digest`, async ({ open }) => {
    const page = await open();
    await press(page, "Examples");
    await page.locator(`[data-example=${name}]`).click();
    await expect(page.locator("#caption")).toContainText(line.slice(name.length).trim());
    expect(await runToEnd(page)).toBe(digestOf(name));
  });
}
