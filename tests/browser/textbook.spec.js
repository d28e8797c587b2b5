// Bandits, tables and slippery mazes in the Lab.

import {
  DEVICES,
  PHONE,
  digestOf,
  enter,
  example,
  expect,
  experimentIn,
  inked,
  linkTo,
  named,
  press,
  runToEnd,
  swipe,
  test,
} from "./fixtures.js";

const meansIn = (page) => experimentIn(page).world.means;

test("a bandit's means follow a drag, the form and Undo, and each run is that of its link", async ({ open }) => {
  const page = await open(example("ucb"));
  const grip = await page.locator(".arm-handle").last().boundingBox();
  const map = await page.locator("#map").boundingBox();
  await page.mouse.move(grip.x + grip.width / 2, grip.y + grip.height / 2);
  await page.mouse.down();
  await page.mouse.move(grip.x, map.y, { steps: 4 });
  await page.mouse.up();
  await expect.poll(() => meansIn(page)).toEqual([0.9, 0.8, 0.7, 0.5, 1]);
  await press(page, "Undo");
  await expect.poll(() => meansIn(page)).toEqual([0.9, 0.8, 0.7, 0.5, 0.3]);

  await enter(page, "Arm A", 0.25);
  await press(page, "Add arm");
  await expect(page.locator(".arm-handle")).toHaveCount(6);
  await expect.poll(() => meansIn(page)).toEqual([0.25, 0.8, 0.7, 0.5, 0.3, 0.5]);
  expect(await runToEnd(page)).toBe(digestOf(page.url()));
  await expect(page.locator("#slice h2")).toHaveText("What the agent believes");
  await expect.poll(() => inked(page, "#slice canvas >> nth=0", "run")).toBeGreaterThan(50);
});

test("a finger drags a mean", async ({ open }) => {
  const page = await open(example("thompson"), PHONE);
  const { x, y, width, height } = await page.locator(".arm-handle").first().boundingBox();
  await swipe(page, [x + width / 2, y + height / 2], [x + width / 2, y + height / 2 + 60]);
  await expect.poll(() => meansIn(page)[0]).toBeLessThan(0.7);
});

for (const [device, options] of DEVICES) {
  test(`on ${device}, a person plays the arms against an agent, and then watches both`, async ({ open }) => {
    const page = await open(example("thompson"), options);
    await page.locator("#play-arms").click();
    const lever = page.locator("#bandit-arms button").nth(2);
    await expect(lever).toBeVisible();
    await expect(page.locator("#bandit")).not.toContainText("0.9");
    for (let pull = 0; pull < 50; pull++) await lever.dispatchEvent("click");

    const [, mean, pulls] = await page.locator("#bandit-result tbody tr").nth(2).locator("th, td").allInnerTexts();
    expect(pulls).toBe("50");
    const cost = (await page.locator("#bandit-news").innerText()).match(/cost you exactly ([\d.]+\d|\d)/)[1];
    expect(Number(cost)).toBeCloseTo(50 * (0.9 - mean), 2);

    await named(page, "Watch both side by side").click();
    await expect.poll(() => experimentIn(page).view?.screen).toBe("side-by-side");
    expect(JSON.stringify(experimentIn(page))).toContain('"replay"');
  });
}

test("a bad table is refused by name, and stays in its box to be mended", async ({ open }) => {
  const world = {
    kind: "mdp",
    transitions: [
      [
        [1, 0],
        [0, 1],
      ],
      [
        [1, 0],
        [0, 1],
      ],
    ],
    rewards: [
      [0, 0],
      [0, 1],
    ],
  };
  const page = await open(linkTo({ world, episodes: 20 }));
  const table = page.getByRole("textbox", { name: "Transitions" });
  for (const [text, message] of [
    ["[[[1, 0], [0.5, 0.4]], [[1, 0], [0, 1]]]", "[0][1] sums to 0.9"],
    ["[[[1, 0], [1]], [[1, 0], [0, 1]]]", "[0][1] has a length of 1"],
    ["[[[1, 0]", "not a table in JSON"],
  ]) {
    await table.fill(text);
    await table.blur();
    await expect(page.getByText(message).first()).toBeVisible();
    await expect(table).toHaveValue(text);
    expect(experimentIn(page).world.transitions).toEqual(world.transitions);
  }
  await table.fill("[[[1, 0], [0.5, 0.5]], [[1, 0], [0, 1]]]");
  await table.blur();
  await expect.poll(() => experimentIn(page).world.transitions[0][1]).toEqual([0.5, 0.5]);
  expect(await runToEnd(page)).toBe(digestOf(page.url()));
});

test("FrozenLake's import offers Gymnasium's moves, and its first chart is then expected regret", async ({ open }) => {
  const page = await open(example("gallery"));
  await press(page, "Import");
  const offer = page.locator("#import-gymnasium");
  await page.locator("#import-text").fill("S.#\n..G");
  await expect(page.locator("#import-summary")).toContainText("3");
  await expect(offer).toBeHidden();
  await page.locator("#import-text").fill("SFFF\nFHFH\nFFFH\nHFFG");
  await offer.check();
  await press(page, "Import this maze");
  await expect.poll(() => experimentIn(page).world).toMatchObject({ moves: 4, slip: 2 / 3 });
  await expect(page.getByRole("heading", { name: "Expected regret" })).toBeVisible();
});
