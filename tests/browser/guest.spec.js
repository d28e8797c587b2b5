// A figure in other people's pages: slides, phones, printers, dark themes and Quarto.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOM, digestOf, expect, linkTo, named, press, saved, swipe, test as base } from "./fixtures.js";

const explorer = linkTo({ world: { rows: ROOM }, horizon: 12, episodes: 5 });
const optimist = linkTo({ world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, horizon: 12, episodes: 20 });
const FAR = '<div style="height: 4000px"></div>';

const test = base.extend({
  // The host fits a phone, and has the element's script.
  host: ({ host, site }, use) =>
    use((body) =>
      host(
        `<meta name="viewport" content="width=device-width"><script src="${new URL("sightline.js", site)}"></script>${body}`,
      ),
    ),
});

const element = (attributes) => `<sightline-playground link="${explorer}" ${attributes}></sightline-playground>`;
const iframe = (site, options, height = 600) =>
  `<iframe src="${site}?embed&${options}${explorer}" width="340" height="${height}"></iframe>`;
const opener = (frame) => frame.getByRole("link", { name: "Open in Sightline" });
const expectUnchanged = (frame, site) => expect(opener(frame)).toHaveAttribute("href", site + explorer);

for (const form of ["element", "iframe"]) {
  test(`in reveal.js, an ${form} hands on the keys that it does not need`, async ({ page, host, site }) => {
    const figure = form === "element" ? element('controls="agent.alpha"') : iframe(site, "controls=agent.alpha");
    const reveal = (file) => readFileSync(`node_modules/reveal.js/dist/${file}`, "utf8");
    const frame = await host(`<style>${reveal("reveal.css")}</style>
      <div class="reveal"><div class="slides"><section>${figure}</section><section>Two</section><section>Three</section></div></div>
      <script>${reveal("reveal.js")}</script><script>Reveal.initialize({ center: false, transition: "none" })</script>`);
    const expectAdvance = async (key) => {
      await page.keyboard.press(key);
      await expect.poll(() => page.evaluate(() => window.Reveal.getIndices().h)).toBe(1);
      await page.evaluate(() => window.Reveal.slide(0));
      await expectUnchanged(frame, site);
    };
    const slider = frame.getByRole("slider");
    await press(frame, "Step");
    await expectAdvance("Space");
    await expect(frame.locator("main")).toHaveAttribute("data-steps-done", "1");
    // The start, on which a click draws nothing.
    const { width, height } = await frame.locator("#map").evaluate((map) => map.getBoundingClientRect().toJSON());
    for (const key of ["Space", "ArrowRight"]) {
      await frame.locator("#map").click({ position: { x: width / 6, y: height / 4 } });
      await expectAdvance(key);
    }
    await slider.focus();
    await expectAdvance("PageDown");
    await slider.focus();
    await page.keyboard.press("Escape");
    await expectAdvance("ArrowRight");

    await slider.press("ArrowRight");
    await expect(opener(frame)).not.toHaveAttribute("href", site + explorer);
    expect(await page.evaluate(() => window.Reveal.getIndices().h)).toBe(0);
  });
}

test("a reader who comes by Tab can draw with the keys", async ({ page, host, site }) => {
  const frame = await host(`<input autofocus>${element("")}`);
  await expectUnchanged(frame, site);
  await expect(async () => {
    await page.keyboard.press("Tab");
    await expect(frame.locator("#map")).toBeFocused({ timeout: 100 });
  }).toPass({ intervals: [0] });
  for (const key of ["ArrowRight", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await expect(opener(frame)).not.toHaveAttribute("href", site + explorer);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a swipe scrolls past a figure until the reader asks to draw", async ({ page, host, site }) => {
    const frame = await host(element("") + FAR);
    const swipeUp = async () => {
      await expectUnchanged(frame, site);
      const { x, y, width, height } = await frame.locator("#map").boundingBox();
      await swipe(page, [x + width / 2, y + 0.75 * height], [x + width / 2, y + 0.25 * height]);
    };
    await swipeUp();
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(30);
    await page.evaluate(() => scrollTo(0, 0));
    await named(frame, "Draw walls").tap();
    await swipeUp();
    await expect(opener(frame)).not.toHaveAttribute("href", site + explorer);
  });

  test("a frame that is too low says that there is more", async ({ host, site }) => {
    const low = await host(iframe(site, "panels=map,transport,regret", 400));
    await named(low, "More below ↓").tap();
    await expect(opener(low)).toBeInViewport();
    await expect(named(low, "More below ↓")).toBeHidden();
    const tall = await host(iframe(site, "panels=map", 600));
    await expect(tall.locator("#map")).toBeVisible();
    await expect(named(tall, "More below ↓")).toBeHidden();
  });
});

test("a printed page has every figure, even one that was never seen", async ({ page, host, site }) => {
  const frame = await host(FAR + iframe(site, "panels=map,regret") + FAR + element('panels="map transport regret"'));
  await expectUnchanged(frame, site);
  await page.pdf();
  await page.emulateMedia({ media: "print" });
  for (const still of [frame.locator(".still"), page.locator("sightline-playground .still")]) {
    await expect(still).toBeVisible();
    await expect(still.locator("svg.sightline")).toContainText(["after 60 steps", "Cumulative regret"]);
  }
});

test("a figure follows its host's theme, and a change of theme keeps its run", async ({ page, host }) => {
  const frame = await host(`<style>.night { background: #111; color: #eee }</style>${element("")}`);
  const figure = page.locator("sightline-playground");
  const expectTheme = (theme) => expect(frame.locator("html")).toHaveAttribute("data-theme", theme);
  await press(frame, "Step");
  await expectTheme("light");
  await page.evaluate(() => document.body.classList.add("night"));
  await expectTheme("dark");
  await figure.evaluate((each) => each.setAttribute("theme", "light"));
  await expectTheme("light");
  await figure.evaluate((each) => each.removeAttribute("theme"));
  await expectTheme("dark");
  await expect(frame.locator("main")).toHaveAttribute("data-steps-done", "1");
});

test("a figure with no Run button can be started again, and ends for a reader who wants stillness", async ({
  page,
  host,
  site,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const frame = await host(iframe(site, "panels=map&autoplay"));
  await expect(frame.locator("main")).toHaveAttribute("data-digest", digestOf(explorer));
  await page.workers()[0].evaluate(() => self.postMessage({ crash: "a test" }));
  await expect(frame.locator("#notices")).toContainText("The run failed");
  await expect(frame.locator("#notices")).not.toContainText("press Run");
  await press(frame, "Start again");
  await expect(frame.locator("main")).not.toHaveAttribute("data-steps-done", "0");
});

test("Embed makes no empty figure, none that cannot start, and no snippet with an old height", async ({ open }) => {
  const page = await open(explorer);
  await press(page, "Share");
  await press(page, "Embed");
  const tick = (name) => page.getByRole("dialog").getByRole("checkbox", { name, exact: true });
  await expect(tick("Slice")).toBeDisabled();
  await tick("Live sentence").uncheck();
  await expect(tick("Map")).toBeDisabled();
  await tick("Run buttons").uncheck();
  await expect(page.getByRole("combobox", { name: "Opens" })).toHaveValue("finish");

  const copiedHeight = async () => {
    await press(page, "Copy snippet");
    await expect(page.locator("#embed").getByRole("status")).toContainText("Copied");
    return Number((await page.evaluate(() => navigator.clipboard.readText())).match(/height="(\d+)"/)[1]);
  };
  const low = await copiedHeight();
  await tick("Theorem").check();
  expect(await copiedHeight()).toBeGreaterThan(low + 200);
});

test("exports from the offline file say nothing of the disk", async ({ page }) => {
  await page.goto(pathToFileURL(resolve("dist/sightline.html")).href + explorer);
  for (const buttons of [
    ["Save map", "Save as SVG"],
    ["Save regret", "Save as PNG"],
    ["Files", "Episodes as CSV"],
  ]) {
    const file = await saved(page, ...buttons);
    expect([file.includes(explorer), file.includes("file:"), file.includes("sightline.html")]).toEqual([
      true,
      false,
      false,
    ]);
  }
});

test("both snippets work in a Quarto page that embeds its resources, and the element follows its dark switch", async ({
  page,
  open,
  site,
}) => {
  test.skip(!process.env.QUARTO, "It needs the command that runs Quarto in QUARTO, one word to a line.");
  const author = await open(optimist);
  await press(author, "Share");
  await press(author, "Embed");
  await author.getByRole("combobox", { name: "Opens" }).selectOption("finish");
  const snippets = [];
  for (const form of ["Iframe", "Element"]) {
    await press(author, form);
    await expect(author.getByRole("textbox", { name: "Snippet" })).toHaveValue(/./);
    snippets.push(await author.getByRole("textbox", { name: "Snippet" }).inputValue());
  }
  const folder = mkdtempSync(join(tmpdir(), "quarto-"));
  // The script is a copy beside the document, since this process cannot serve it while it waits for Quarto.
  writeFileSync(join(folder, "sightline.js"), readFileSync("dist/sightline.js"));
  const html = snippets.join("\n").replace(new URL("sightline.js", site).href, "sightline.js");
  const header =
    "title: Notes\nformat:\n  html:\n    embed-resources: true\n    theme:\n      light: default\n      dark: slate";
  writeFileSync(join(folder, "notes.qmd"), `---\n${header}\n---\n\n\`\`\`{=html}\n${html}\n\`\`\`\n`);
  const [quarto, ...words] = process.env.QUARTO.split("\n");
  execFileSync(quarto, [...words, "render", "notes.qmd", "--quiet"], { cwd: folder, timeout: 150_000 });

  await page.goto(pathToFileURL(join(folder, "notes.html")).href);
  const [framed, custom] = [page.frameLocator("main > iframe"), page.frameLocator("sightline-playground iframe")];
  await expect(framed.locator("main")).toHaveAttribute("data-digest", digestOf(optimist));
  await page.locator("sightline-playground").scrollIntoViewIfNeeded();
  await expect(custom.locator("main")).toHaveAttribute("data-digest", digestOf(optimist));
  await expect(opener(custom)).toHaveAttribute("href", site + optimist);
  await page.locator(".quarto-color-scheme-toggle").click();
  await expect(custom.locator("html")).toHaveAttribute("data-theme", "dark");
});
