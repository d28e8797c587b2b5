import { ROOM, cells, drag, expect, experimentIn, inked, linkTo, press, test } from "./fixtures.js";

const room = linkTo({ world: { rows: ROOM }, horizon: 9 });
const rows = (page) => experimentIn(page).world.rows.slice(1, -1);

test("walls, eraser, start, goals, undo and redo", async ({ open }) => {
  const page = await open(room);
  await drag(page, [3, 1], [5, 3]);
  const walled = ["#S.#....#", "#..##...#", "#...##..#", "#......G#"];
  expect(rows(page)).toEqual(walled);
  await drag(page, [1, 1], [6, 2]);
  await press(page, "Erase");
  await drag(page, [3, 1]);
  await press(page, "Goal");
  await drag(page, [7, 4]);
  await expect(page.getByText("A maze needs a goal")).toBeVisible();
  await drag(page, [1, 4]);
  await drag(page, [7, 4]);
  const edited = ["#.......#", "#..##.S.#", "#...##..#", "#G......#"];
  expect(rows(page)).toEqual(edited);

  for (let edit = 0; edit < 4; edit++) await press(page, "Undo");
  expect(rows(page)).toEqual(walled);
  for (let edit = 0; edit < 4; edit++) await page.keyboard.press("Control+Shift+Z");
  expect(rows(page)).toEqual(edited);
});

test("a finger and a pen draw on a scrolled phone, sharply and without scrolling it", async ({ open }) => {
  const page = await open(room, {
    viewport: { width: 390, height: 700 },
    deviceScaleFactor: 3,
    hasTouch: true,
    isMobile: true,
  });
  await press(page, "Wall");
  await page.evaluate(() => scrollTo(0, 90));
  const at = await cells(page);
  const device = await page.context().newCDPSession(page);
  const place = (column, row) => ({ x: at(column, row)[0], y: at(column, row)[1] });
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [place(3, 3)] });
  await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [place(3, 1)] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(() => rows(page)[0]).toBe("#S.#....#");
  const fingers = [
    { ...place(5, 1), id: 1 },
    { ...place(6, 3), id: 2 },
  ];
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers.slice(0, 1) });
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  for (const type of ["mousePressed", "mouseReleased"]) {
    await device.send("Input.dispatchMouseEvent", {
      type,
      ...place(6, 2),
      button: "left",
      clickCount: 1,
      pointerType: "pen",
    });
  }
  await expect.poll(() => rows(page)).toEqual(["#S.#....#", "#..#..#.#", "#..#....#", "#......G#"]);
  expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([90, 390]);
  const ratios = await page
    .locator("canvas:visible")
    .evaluateAll((all) => all.map((each) => each.width / each.clientWidth));
  for (const ratio of ratios) expect(ratio).toBeCloseTo(3, 1);
});

test("a goal out of reach is reported, with a horizon that reaches it", async ({ open }) => {
  const page = await open(room);
  await drag(page, [2, 1], [2, 3]);
  await drag(page, [5, 4], [5, 2]);
  await expect(page.locator("#advice")).toContainText("No goal can be reached within 9 steps");
  await page.getByRole("button", { name: /Use \d+ steps/ }).click();
  await expect(page.locator("#advice")).toBeHidden();
  await expect(page.locator("#figures dd").first()).toHaveText(/^[1-9].* \(exact\)/);
  await drag(page, [5, 1]);
  await expect(page.locator("#advice")).toContainText("walls cut off the start");
});

test("pointing shows the metric's ball", async ({ open }) => {
  const page = await open(room);
  const overlay = "[data-layer=overlay]";
  await page.getByRole("combobox", { name: "Metric" }).selectOption("chebyshev");
  await expect.poll(() => inked(page, overlay, "explore")).toBeGreaterThan(0);
  const before = await inked(page, overlay);
  const at = await cells(page);
  await page.mouse.move(...at(4, 2));
  const cell = at(1, 0)[0] - at(0, 0)[0];
  await expect.poll(async () => ((await inked(page, overlay)) - before) / cell ** 2).toBeCloseTo(16, 0);
});
