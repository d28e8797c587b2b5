// The page on phones, tablets, a laptop and projectors.

import {
  LESSONS,
  ROOM,
  cells,
  example,
  expect as patiently,
  experimentIn,
  linkTo,
  press,
  runToEnd,
  sightline,
  swipe,
  test,
  unfold,
} from "./fixtures.js";

const PHONES = ["320x568", "390x844", "844x390"];
const TABLETS = ["820x1180", "1180x820"];
const DESKS = ["1024x768", "1280x720", "1440x900", "1920x1080"];
const FINGER = { hasTouch: true, isMobile: true };
const DEVICES = [
  { name: "phones and tablets", sizes: [...PHONES, ...TABLETS], options: FINGER },
  { name: "a laptop and projectors", sizes: DESKS, options: {} },
];

// Layout does not wait for a run.
const expect = patiently.configure({ timeout: 15_000 });
const gallery = example("gallery");
const titleOf = (name) => sightline(["examples"]).match(new RegExp(`^${name} +(.*)`, "m"))[1];

async function atEach(page, sizes, check) {
  for (const size of sizes) {
    const [width, height] = size.split("x").map(Number);
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    await test.step(size, () => check(size));
  }
}

// A phone's browser widens its viewport to hold what overflows, so the measure is the size that was asked for.
async function expectNoOverflow(page) {
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}

// Those of the parts that are missing, off the screen, or under something else.
function outOfSight(page, selectors) {
  return page.evaluate(
    ([all, screen]) =>
      all.filter((selector) => {
        const part = document.querySelector(selector);
        const { left, top, right, bottom, width, height } = part?.getBoundingClientRect() ?? {};
        if (!width || left < -1 || top < -1 || right > screen.width + 1 || bottom > screen.height + 1) return true;
        return ![0.1, 0.5, 0.9].every((share) =>
          part.contains(document.elementFromPoint(left + width / 2, top + share * height)),
        );
      }),
    [selectors, page.viewportSize()],
  );
}

const expectInSight = (page, ...selectors) => expect.poll(() => outOfSight(page, selectors)).toEqual([]);

function smallTargets(page) {
  const controls = "button:not(.skips *), select, summary, a, input:not([type=checkbox], [type=radio])";
  return page.locator(controls).evaluateAll((all) =>
    all.flatMap((control) => {
      const { width, height } = control.getBoundingClientRect();
      const isSmall = control.checkVisibility() && Math.round(Math.min(width, height)) < 44;
      return isSmall ? `${control.id || control.ariaLabel || control.textContent}: ${width} × ${height}` : [];
    }),
  );
}

for (const { name, sizes, options } of DEVICES) {
  test(`on ${name} each kind of world is on screen with its sentence and transport`, async ({ open }) => {
    const page = await open(gallery, options);
    for (const world of ["gallery", "figure-1-sight", "oil", "pendulum", "tree"]) {
      await page.evaluate((link) => (location.hash = link.slice(link.indexOf("#"))), example(world));
      await expect(page.locator("#caption")).toContainText(titleOf(world));
      await expect(page.locator("#to-theorem")).toBeVisible({ timeout: 60_000 });
      await atEach(page, sizes, async (size) => {
        await expectNoOverflow(page);
        await expectInSight(page, "#map");
        // A phone has room for the rest only if there is no second picture, or challenge, before it.
        if (!PHONES.includes(size) || ["gallery", "tree"].includes(world))
          await expectInSight(page, "#sentence", "#stage .transport");
        if (DESKS.includes(size) || (TABLETS.includes(size) && world !== "figure-1-sight"))
          await expectInSight(page, "[data-chart=regret] .plot");
      });
    }
  });

  test(`on ${name} the maze stays in sight while a setting is changed`, async ({ open }) => {
    const page = await open(gallery, options);
    await atEach(page, sizes, async () => {
      for (const path of ["horizon", "agent.epsilon"]) {
        const slider = `[data-path="${path}"] [type=range]`;
        await page.locator(slider).focus();
        await expectInSight(page, "#map", slider);
      }
    });
  });

  test(`on ${name} menus and dialogs are inside the screen`, async ({ open }) => {
    const page = await open(gallery, options);
    for (const [presses, panel, ...within] of [
      [["Examples"], "#examples"],
      [["Files"], "#files", "#save"],
      [["Generate"], "#generate", "#generate-accept"],
      [["Import"], "#import", "#import-cancel"],
      [["Resize…"], "#resize", "#resize-accept"],
      [["Table of regret"], "#reader", "#reader-close"],
      [["Share"], "#share", "#share footer"],
      [["Share", "Embed"], "#embed", "#embed footer"],
    ]) {
      for (const button of presses) await press(page, button);
      await atEach(page, sizes, async () => {
        await expectInSight(page, panel, ...within);
        expect(await page.locator(panel).evaluate((box) => box.scrollWidth - box.clientWidth), panel).toBe(0);
        if (options.hasTouch) expect(await smallTargets(page)).toEqual([]);
      });
      await page.locator(panel).evaluate((box) => (box.popover ? box.hidePopover() : box.close()));
    }
    // These two open beside their buttons.
    await atEach(page, sizes, async () => {
      for (const [opener, menu] of [
        ["#open-maze-menu", "#maze-menu"],
        [".edits .export", "#export-menu"],
      ]) {
        await unfold(page, page.locator(opener));
        await page.locator(opener).click();
        await expectInSight(page, menu);
        await page.keyboard.press("Escape");
      }
    });
  });

  test(`on ${name} each tab of Compare opens on what it has to show`, async ({ open }) => {
    const page = await open(linkTo({ world: { rows: ROOM }, horizon: 9 }), options);
    await press(page, "Compare");
    for (const [tab, ...shown] of [
      ["Study", "#study-run"],
      ["Race", "#race-open", "#race-left", "#race-right"],
      ["Play it yourself", "#play-map"],
    ]) {
      await press(page, tab);
      await atEach(page, sizes, async () => {
        await expectNoOverflow(page);
        await expectInSight(page, ...shown);
        if (options.hasTouch) expect(await smallTargets(page)).toEqual([]);
      });
    }
  });

  test(`on ${name} a notice covers neither the maze nor the controls under it`, async ({ open }) => {
    const page = await open("#damaged", { ...options, reducedMotion: "reduce" });
    await atEach(page, sizes, async () => {
      await expectInSight(page, ".notice button");
      const notice = await page.locator(".notice").boundingBox();
      for (const selector of ["#map", "#sentence", "#stage .transport", "#layers"]) {
        const part = await page.locator(selector).boundingBox();
        const overlap = (at, span) =>
          Math.min(part[at] + part[span], notice[at] + notice[span]) - Math.max(part[at], notice[at]);
        expect(Math.min(overlap("x", "width"), overlap("y", "height")), selector).toBeLessThanOrEqual(0);
      }
    });
  });
}

test("on a phone the agent's picker and the regret curve are on the maze's screen", async ({ open }) => {
  const page = await open(gallery, { ...FINGER, viewport: { width: 390, height: 844 } });
  await expectInSight(page, "#home", "#map", "#who select", "[data-chart=regret] .plot");
  await page.getByRole("combobox", { name: "Who explores" }).selectOption("ucrl-fa");
  expect(experimentIn(page).agent.kind).toBe("ucrl-fa");
  await expect(page.getByRole("combobox", { name: "Agent", exact: true })).toHaveValue("ucrl-fa");
});

test("in a narrow window Tab goes down from the tools to the maze, and a skip reaches the results", async ({
  open,
}) => {
  const page = await open(gallery, { viewport: { width: 390, height: 844 } });
  const topOfFocus = () => page.locator(":focus").evaluate((part) => part.getBoundingClientRect().top + scrollY);
  await page.getByRole("button", { name: "Redo" }).focus();
  const above = await topOfFocus();
  await page.keyboard.press("Tab");
  await expect(page.locator("#map")).toBeFocused();
  expect(await topOfFocus()).toBeGreaterThan(above);
  await page.getByRole("button", { name: "Skip to the results" }).press("Enter");
  await expect(page.locator("#results")).toBeFocused();
  await expectInSight(page, "[data-chart=regret] .plot");
});

test("a large screen has large text", async ({ open }) => {
  const page = await open(gallery, { viewport: { width: 1920, height: 1080 } });
  const sizeOf = (selector) => page.locator(selector).evaluate((part) => parseFloat(getComputedStyle(part).fontSize));
  expect(await sizeOf("#sentence")).toBeGreaterThanOrEqual(24);
  expect(await sizeOf("#step")).toBeGreaterThanOrEqual(19);
});

test("a finger draws on the maze once it has a tool, and scrolls the page elsewhere, and every control fits it", async ({
  open,
}) => {
  const page = await open(linkTo({ world: { rows: ROOM }, horizon: 9 }), FINGER);
  const column = () => experimentIn(page).world.rows.map((row) => row[3]);
  await atEach(page, ["390x844"], async () => {
    const at = await cells(page);
    await swipe(page, at(3, 4), at(3, 1));
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(30);
    expect(column().join("")).toBe("#....#");
  });
  await press(page, "Wall");
  await atEach(page, [...PHONES, ...TABLETS], async () => {
    const at = await cells(page);
    await swipe(page, at(3, 3), at(3, 1));
    await expect.poll(() => column().join("")).toBe("####.#");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await page.getByRole("button", { name: "Undo" }).tap();
    await page.evaluate(() => scrollTo(0, 0));

    const { x, y, width } = await page.locator("#sentence").boundingBox();
    await swipe(page, [x + width / 2, y + 20], [x + width / 2, y - 80]);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(30);
    expect(column().join("")).toBe("#....#");
  });

  await press(page, "More tools");
  await press(page, "Layers");
  await press(page, "Chart tools");
  await page.locator("details").evaluateAll((folds) => folds.forEach((fold) => (fold.open = true)));
  await atEach(page, [...PHONES, ...TABLETS], async () => {
    await expectNoOverflow(page);
    expect(await smallTargets(page)).toEqual([]);
  });
});

test("the lessons, and a figure in one, fit every screen", async ({ open, site }) => {
  const page = await open(gallery, FINGER);
  for (const lesson of ["index.html", ...LESSONS]) {
    await page.goto(new URL(`lessons/${lesson}`, site).href);
    await page.evaluate(() => document.fonts.ready);
    await atEach(page, ["320x568", "844x390", "1920x1080"], () => expectNoOverflow(page));
  }

  await page.goto(new URL("lessons/6-explore-or-exploit.html", site).href);
  const figure = page.locator("sightline-playground").first();
  const inside = figure.frameLocator("iframe").locator("body");
  await atEach(page, ["320x568", "844x390", "1920x1080"], async () => {
    await figure.scrollIntoViewIfNeeded();
    await expect(inside.locator("#sentence")).toContainText("Ready", { timeout: 60_000 });
    const excess = () => inside.evaluate((body) => [body.scrollWidth - innerWidth, body.scrollHeight - innerHeight]);
    await expect.poll(async () => Math.max(...(await excess()))).toBeLessThanOrEqual(1);
  });
});

test("a tap on a chart leaves its values until the next tap elsewhere", async ({ open }) => {
  const page = await open(linkTo({ world: { rows: ROOM }, episodes: 5 }), FINGER);
  await runToEnd(page);
  const [chart, values] = ["canvas", ".tooltip"].map((part) => page.locator(`[data-chart=regret] ${part}`));
  await page.clock.install();
  // The click is a tap's last event. The clock then runs the frames and timers that the tap has asked for.
  await chart.evaluate((canvas) => canvas.addEventListener("click", () => (window.isClicked = true)));
  await chart.tap();
  await page.waitForFunction(() => window.isClicked);
  await page.clock.runFor(5000);
  await expect(values).toBeVisible();
  await page.locator("#sentence").tap();
  await expect(values).toBeHidden();
});

test("under a finger, a locked figure of a packing lets the page scroll until Points is chosen", async ({ open }) => {
  const page = await open("?embed&example=figure-1-sight&panels=map,tools&locked", FINGER);
  await expect(page.locator("#points")).toBeVisible();
  await expect(page.locator("#map")).toHaveCSS("touch-action", "pan-y");
  await page.locator("#points").tap();
  await expect(page.locator("#map")).toHaveCSS("touch-action", "none");
});
