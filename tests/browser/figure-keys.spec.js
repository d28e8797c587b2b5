// A figure gives the keys back to a lesson or a slide show, and has a way back from a hint.

import { readFileSync } from "node:fs";
import { ROOM, digestOf, expect, expectSteps, linkTo, named, sightline, test as base } from "./fixtures.js";

const RUN = {
  world: { rows: ROOM },
  metric: { kind: "euclid" },
  agent: { kind: "ucrl-fa" },
  horizon: 12,
  episodes: 20,
};
const OPTIONS = { panels: "map transport", controls: "agent.lipschitz metric.kind" };
const [STYLES, REVEAL] = ["css", "js"].map((type) =>
  readFileSync(`node_modules/reveal.js/dist/reveal.${type}`, "utf8"),
);

const FIGURES = Object.entries({
  "an element": (site, link, options) => {
    const attributes = Object.entries({ ...options, link }).map(([name, value]) => `${name}="${value}"`);
    return `<script src="${new URL("sightline.js", site)}"></script><sightline-playground ${attributes.join(" ")}></sightline-playground>`;
  },
  "an iframe": (site, link, options) =>
    `<iframe src="${site}?embed&${new URLSearchParams(options)}${link}" width="720" height="680"></iframe>`,
});

const test = base.extend({
  // Waits for the figure to start.
  host: ({ host }, use) =>
    use(async (html) => {
      const frame = await host(html);
      await expect(frame.locator("main")).toHaveAttribute("data-steps-done");
      return frame;
    }),
});

const numberBox = (frame) => frame.getByRole("spinbutton", { name: "Lipschitz constant" });
const linkIn = (frame) => frame.getByRole("link", { name: "Open in Sightline" }).getAttribute("href");
const shownIn = async (frame) => JSON.parse(sightline(["show", await linkIn(frame)]));

// Scrolling is smooth, so this waits for its end.
async function expectScrollDown(page, key) {
  const before = await page.evaluate(() => {
    window.onscrollend = () => (window.endedAt = scrollY);
    return (window.endedAt = scrollY);
  });
  await page.keyboard.press(key);
  await expect.poll(() => page.evaluate(() => window.endedAt), key).toBeGreaterThan(before);
}

async function expectScroll(page, key) {
  await expectScrollDown(page, key);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(() => page.evaluate(() => window.endedAt)).toBe(0);
}

async function typeNumber(page, frame, text) {
  await numberBox(frame).click({ clickCount: 3, position: { x: 12, y: 12 } });
  await page.keyboard.type(text);
}

for (const [name, figure] of FIGURES) {
  test(`after a click in ${name}, Down, Space and End scroll the page and work no control`, async ({
    page,
    host,
    site,
  }) => {
    const frame = await host(`${figure(site, linkTo(RUN), OPTIONS)}<div style="height: 4000px"></div>`);
    for (const [before, key] of ["ArrowDown", "Space", "End"].entries()) {
      await named(frame, "Step").click();
      await expectScroll(page, key);
      await expectSteps(frame, before + 1);
    }
    // In a bare iframe, the first key that would work a control only gives the focus back.
    const menu = frame.getByRole("combobox", { name: "Metric" });
    for (const use of [() => typeNumber(page, frame, "3"), () => menu.focus()]) {
      await use();
      if (name === "an iframe") await page.keyboard.press("ArrowDown");
      await expectScroll(page, "ArrowDown");
    }
    expect(await shownIn(frame)).toMatchObject({ agent: { lipschitz: 3 }, metric: { kind: "euclid" } });

    // A reader who came by Tab keeps their place, and Space presses the button.
    await named(frame, "Reset").click();
    await named(frame, "Episode").focus();
    await page.keyboard.press("Shift+Tab");
    await expectScroll(page, "ArrowDown");
    await page.keyboard.press("Space");
    await expectSteps(frame, 1);
  });

  test(`after typing in ${name}, the arrows move the slides, and the hidden figure stays as it is`, async ({
    page,
    host,
    site,
  }) => {
    // A slide that has faded is still in its place.
    const frame = await host(`<style>${STYLES}</style><div class="reveal"><div class="slides">
      <section>${figure(site, linkTo(RUN), OPTIONS)}</section><section>Two</section><section>Three</section>
      </div></div><script>${REVEAL}</script><script>Reveal.initialize({ transition: "fade", center: false })</script>`);
    const expectSlide = (number) => expect.poll(() => page.evaluate("Reveal.getIndices().h + 1")).toBe(number);
    for (const [text, lipschitz] of [
      ["3", 3],
      ["4\n", 4],
    ]) {
      await typeNumber(page, frame, text);
      await page.keyboard.press("ArrowRight");
      await expectSlide(2);
      // N is the figure's key for a step, and the slide show's for the next slide.
      await page.keyboard.press("n");
      await expectSlide(3);
      for (const key of ["ArrowUp", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
      await expectSlide(1);
      expect((await shownIn(frame)).agent.lipschitz).toBe(lipschitz);
      await expectSteps(frame, 0);
    }

    // Before anything is typed, the arrows move the caret.
    await numberBox(frame).click({ position: { x: 12, y: 12 } });
    for (const key of ["End", "ArrowLeft", "1", "Enter"]) await page.keyboard.press(key);
    await expect(numberBox(frame)).toHaveValue("14");

    // The show may also move by itself.
    await named(frame, "Step").click();
    await page.evaluate("Reveal.configure({ viewDistance: 1 }); Reveal.next()");
    await expect.poll(() => frame.locator("body").evaluate(() => document.hasFocus())).toBe(false);
    await page.keyboard.press("n");
    await expectSlide(3);
    await expectSteps(frame, 1);
  });
}

test("in a lesson, the keys scroll after a click on a figure's button", async ({ visit }) => {
  const page = await visit("lessons/8-optimism.html");
  const figure = page.locator("sightline-playground[panels~=transport]").first();
  const frame = figure.locator("iframe").contentFrame();
  for (const key of ["ArrowDown", "Space", "End"]) {
    await figure.scrollIntoViewIfNeeded();
    await expect(frame.locator("#clock")).toContainText("episode");
    await named(frame, "Reset").click();
    await expectScrollDown(page, key);
  }
});

test("a hint that swaps the agent has a way back, which keeps the reader's own edits", async ({ page, host, site }) => {
  const link = linkTo({ ...RUN, agent: { kind: "random" }, horizon: 7, episodes: 3 });
  const frame = await host(FIGURES[0][1](site, link, { panels: "map", controls: "seed", locked: "", finish: "" }));
  const back = frame.getByRole("button", { name: /^Back to/ });
  const takeHint = async () => {
    await expect(back).toBeHidden();
    await frame.locator("#advice button").click();
    await expect.poll(async () => (await shownIn(frame)).agent.kind).not.toBe("random");
  };
  await takeHint();
  await expect(back).toHaveText(/Back to Random/);
  await back.click();
  await expect(page.locator("sightline-playground")).toHaveAttribute("data-digest", digestOf(link));

  await takeHint();
  await frame.getByRole("spinbutton", { name: "Seed" }).fill("9");
  await page.keyboard.press("Enter");
  await back.click();
  await expect.poll(() => shownIn(frame)).toEqual({ ...JSON.parse(sightline(["show", link])), seed: 9 });
});
