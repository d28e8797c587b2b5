// The playground as a figure in another page, and the dialog that makes one.

import { ROOM, digestOf, expect, inked, linkTo, press, sightline, test as base } from "./fixtures.js";
import { isOnScreen, stepsAtRest, watchModes } from "./rest.js";

const SHORT = { world: { rows: ROOM }, horizon: 12, episodes: 3 };
const short = linkTo(SHORT);
const endless = linkTo({ ...SHORT, episodes: 100_000 });
const documentOf = (link) => JSON.parse(sightline(["show", link]));

const test = base.extend({
  // The host keeps the last state that it was sent.
  host: ({ host, page }, use) =>
    use(async (html) => {
      const frame = await host(
        `<script>onmessage = ({ data }) => (window.state = data.sightline === 'state' ? data : window.state);</script>${html}`,
      );
      await page.waitForFunction(() => window.state?.link, null, { polling: 50 });
      return frame;
    }),

  figure: ({ host, site }, use) =>
    use((options, attributes = "") =>
      host(`<iframe src="${site}?embed&${options}" width="720" height="700" ${attributes}></iframe>`),
    ),
});

const stateOf = (page) => page.evaluate(() => window.state);
const expectState = (page, part) => expect.poll(() => stateOf(page), { intervals: [100] }).toMatchObject(part);
const expectStepsBeyond = (page, steps) =>
  expect.poll(async () => (await stateOf(page)).stepsDone, { intervals: [100] }).toBeGreaterThan(steps);

function paste(frame, text) {
  return frame.locator("body").evaluate((body, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

test("a figure shows the usual panels, reports its run, and leaves history and storage alone", async ({
  page,
  figure,
  site,
}) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new Error("A figure must not touch this.");
    };
    history.pushState = history.replaceState = refuse;
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
  });
  const frame = await figure(short);
  for (const shown of ["#map", "#sentence", "#run"]) await expect(frame.locator(shown)).toBeVisible();
  for (const hidden of [".masthead", "#tools", "#scrubber", "#layers", "#form", "#results", "#theorem"])
    await expect(frame.locator(hidden)).toBeHidden();
  await expectState(page, { sightline: "state", stepsDone: 0, episodesDone: 0, digest: null, link: short });

  await frame.locator("#map").click();
  await expect.poll(async () => (await stateOf(page)).link).not.toBe(short);
  const { link } = await stateOf(page);
  const opener = frame.getByRole("link", { name: "Open in Sightline" });
  await expect(opener).toHaveAttribute("href", site + link);
  await expect(opener).toHaveAttribute("target", "_blank");
  await press(frame, "Run to end");
  await expectState(page, { stepsDone: 36, episodesDone: 3, digest: digestOf(link) });
});

test("options choose the experiment, panels, controls, layers, speed and theme", async ({ page, figure }) => {
  const options = new URLSearchParams({
    experiment: JSON.stringify(SHORT),
    set: "agent.alpha=1 metric.kind=euclid, points=[[1.5, 1.5], [6.5, 3.5]]",
    panels: "transport, layers regret",
    controls: "metric.kind agent.alpha horizon",
    layers: "samples",
    speed: "20",
    theme: "dark",
    finish: "",
  });
  const frame = await figure(options);
  const { link } = await stateOf(page);
  expect(documentOf(link)).toMatchObject({ agent: { alpha: 1 }, metric: { kind: "euclid" } });
  expect(documentOf(link).points).toHaveLength(2);
  await expectState(page, { digest: digestOf(link) });
  await expect(frame.locator("#map")).toBeHidden();
  await expect(frame.locator(".chart:visible h2")).toHaveText(["Cumulative regret"]);
  await expect.poll(() => inked(frame, "[data-chart=regret] canvas", "run")).toBeGreaterThan(0);
  await expect(frame.locator(".field:visible > label")).toHaveText([/Metric/, /Radius/, /./]);
  await expect(frame.locator("#layers [aria-pressed=true]")).toHaveText(["Samples"]);
  await expect(frame.locator("#speed")).toHaveValue("20");
  await expect(frame.locator("html")).toHaveCSS("color-scheme", "dark");

  await frame.locator("#field-horizon").fill("7");
  await page.keyboard.press("Enter");
  await expectState(page, { stepsDone: 21, digest: expect.any(String) });
  const edited = await stateOf(page);
  expect(edited.digest).toBe(digestOf(edited.link));
});

test("each bad value is named, as text, and the figure still runs", async ({ page, figure }) => {
  const frame = await figure(
    "example=nowhere&panels=transport,<b>mop&controls=agent.omega&layers=fogg&speed=fast&theme=pink&locked=maybe&set=seed=x,loose",
  );
  for (const value of ["nowhere", "<b>mop", "agent.omega", "fogg", "fast", "pink", "maybe", "seed=x", "loose"])
    await expect(frame.locator("#notices")).toContainText(value);
  await press(frame, "Step");
  await expectState(page, { stepsDone: 1 });
});

test("a control that a choice can bring is no mistake", async ({ figure }) => {
  const frame = await figure("example=random-walk&controls=agent.kind,agent.alpha");
  await expect(frame.locator("#notices")).toBeEmpty();
  await frame.getByRole("combobox", { name: "Agent" }).selectOption("metric-e3");
  await expect(frame.locator("[data-path='agent.alpha']")).toBeVisible();
});

test("a locked maze yields to no pointer, key, paste or drop", async ({ page, figure }) => {
  const frame = await figure(`locked&panels=map,tools,transport${short}`);
  await expect(frame.getByRole("button", { name: "Wall" })).toBeHidden();
  await frame.locator("#map").click();
  for (const key of ["w", "ArrowRight", "Space", "f", "Space", "g", "Shift+ArrowDown"]) await page.keyboard.press(key);
  await paste(frame, endless);
  await frame.locator("body").evaluate((body, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", text);
    body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, endless);
  await expect(frame.locator("#notices")).toContainText("locked");
  await press(frame, "Step");
  await expectState(page, { stepsDone: 1, link: short });

  await paste(await figure(short), endless);
  await expectState(page, { link: endless });
});

test("a figure plays only while it is on screen, and not for a reader who wants stillness", async ({
  page,
  host,
  site,
}) => {
  const html = `<div style="height: 3000px"></div><iframe src="${site}?embed&autoplay&speed=30${endless}"></iframe>`;
  await watchModes(page);
  const frame = await host(html);
  expect(await isOnScreen(frame.locator("body"))).toBe(false);
  expect(await stepsAtRest(frame)).toBe(0);
  await page.evaluate(() => scrollTo(0, 3000));
  await expectStepsBeyond(page, 10);
  await page.evaluate(() => scrollTo(0, 0));
  const rested = await stepsAtRest(frame);
  expect(rested).toBeGreaterThan(10);
  await expectState(page, { stepsDone: rested });
  await page.evaluate(() => scrollTo(0, 3000));
  await expectStepsBeyond(page, rested);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await host(html.replace("3000", "0"));
  expect(await isOnScreen(frame.locator("body"))).toBe(true);
  expect(await stepsAtRest(frame)).toBe(0);
});

test("the height follows the width, and never the frame's height", async ({ page, figure }) => {
  const panels = "map,sentence,transport,scrubber,layers,tools,regret,return,cover,figures,theorem,slice";
  const frame = await figure(`panels=${panels}&controls=seed&finish${short}`);
  await expectState(page, { digest: expect.any(String) });
  const measure = async (width, height) => {
    await page.locator("iframe").evaluate((iframe, size) => Object.assign(iframe, size), { width, height });
    await expect.poll(() => frame.locator("html").evaluate(() => [innerWidth, innerHeight])).toEqual([width, height]);
    return frame.locator("body").evaluate((body) => [body.scrollWidth, Math.ceil(body.getBoundingClientRect().height)]);
  };
  for (const width of [340, 640, 1100]) {
    await expect(async () => {
      const low = await measure(width, 200);
      const tall = await measure(width, 2500);
      expect([low, tall]).toEqual([[width, tall[1]], low]);
      expect((await stateOf(page)).height).toBe(tall[1]);
    }).toPass({ timeout: 15_000 });
  }
});

test("a figure runs in a sandbox that has no origin", async ({ page, figure }) => {
  await figure(`finish${short}`, 'sandbox="allow-scripts"');
  await expectState(page, { digest: digestOf(short) });
});

test("the dialog's two snippets make the figure that it previews", async ({ page, open, host }) => {
  const author = await open(short);
  await press(author, "Share");
  await press(author, "Embed");
  const dialog = author.getByRole("dialog", { name: "Embed this experiment" });
  await dialog.getByRole("checkbox", { name: "Regret" }).check();
  await dialog.locator("details", { hasText: "Radius α" }).locator("summary").click();
  await dialog.getByRole("checkbox", { name: "Radius α" }).check();
  await dialog.getByRole("checkbox", { name: "Lock the maze" }).check();
  await dialog.getByRole("combobox", { name: "Opens" }).selectOption("Run to the end");
  await expect(dialog.frameLocator("iframe").locator("main")).toHaveAttribute("data-digest", digestOf(short));
  const copy = async () => {
    await press(dialog, "Copy snippet");
    await expect(dialog.getByRole("status")).toContainText("Copied");
    return author.evaluate(() => navigator.clipboard.readText());
  };
  const iframe = await copy();
  await press(dialog, "Element");
  const custom = await copy();
  await press(dialog, "Close");
  await expect(author.locator("iframe")).toHaveCount(0);

  expect(custom).toContain("<sightline-playground ");
  for (const snippet of [custom, iframe]) {
    const frame = await host(snippet);
    await expectState(page, { link: short, digest: digestOf(short) });
    await expect(page.locator("iframe")).toHaveAttribute("title", /^Sightline: ./);
    await expect(frame.locator("[data-chart=regret]")).toBeVisible();
    await expect(frame.locator(".field:visible")).toHaveAttribute("data-path", "agent.alpha");
    await expect(frame.locator("html")).toHaveAttribute("data-locked");
  }
  const spare = Number(await page.locator("iframe").getAttribute("height")) - (await stateOf(page)).height;
  expect(spare).toBeGreaterThanOrEqual(0);
  expect(spare).toBeLessThan(60);
});

test("from Side by side, the dialog makes a slide with both runs", async ({ page, visit, host }) => {
  const author = await visit(linkTo({ ...documentOf("cliff"), episodes: 20 }));
  await expect(author.locator("#side-clock")).toContainText("episode");
  await press(author, "Share");
  await press(author, "Embed");
  const dialog = author.getByRole("dialog", { name: "Embed this experiment" });
  await dialog.getByRole("combobox", { name: "Opens" }).selectOption("Run to the end");
  await dialog.getByRole("combobox", { name: "Text" }).selectOption("large");
  await press(dialog, "Element");
  const snippet = dialog.getByRole("textbox", { name: "Snippet" });
  const both = await snippet.inputValue();
  await dialog.getByRole("checkbox", { name: "Show both runs" }).uncheck();
  expect((await snippet.inputValue()).match(/<sightline-playground /g)).toHaveLength(1);

  await host(both);
  await expect(page.locator("strong")).toHaveText([/Q-learning/, /SARSA/]);
  for (const figure of await page.locator("sightline-playground").all()) {
    await expect(figure).toHaveAttribute("data-digest", digestOf(await figure.getAttribute("link")));
    await expect(figure).toHaveAttribute("layers", "path value policy");
    await expect(figure).toHaveAttribute("speed", "200");
    await expect(figure).toHaveAttribute("locked");
    await expect(figure.locator("iframe").contentFrame().locator("html")).toHaveCSS("font-size", "20px");
  }
});

test("on a phone the masthead and the dialog fit, and a refused copy selects the snippet", async ({ open }) => {
  const page = await open(short, { viewport: { width: 390, height: 800 } });
  const lessons = page.getByRole("link", { name: "Lessons" });
  const copy = page.locator("#copy");
  await press(page, "Menu");
  await expect(lessons).toHaveAttribute("href", "lessons/index.html");
  for (const part of [lessons, page.locator("#open-share"), copy]) await expect(part).toBeInViewport({ ratio: 1 });
  expect((await page.locator(".masthead").boundingBox()).height).toBeLessThan(60);

  await page.keyboard.press("Escape");
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error("refused"))));
  await press(page, "Share");
  await press(page, "Embed");
  await press(page, "Copy snippet");
  await expect(page.locator("#embed").getByRole("status")).toContainText("would not allow");
  const snippet = page.getByRole("textbox", { name: "Snippet" });
  await expect(snippet).toBeFocused();
  await expect(page.locator("#embed").frameLocator("iframe").locator("#sentence")).toContainText("Ready");
  expect(await snippet.evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd))).toMatch(
    /^<iframe.*iframe>$/,
  );
  expect(await page.locator("#embed").evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
});
