// The Share dialog, and links that hold a view or a recorded run.

import { decompressFrames, parseGIF } from "gifuct-js";
import readQrCode from "jsqr";
import sharp from "sharp";
import {
  DEVICES,
  ROOM,
  copied,
  digestOf,
  enter,
  example,
  expect,
  expectSteps,
  experimentIn,
  inked,
  linkTo,
  press,
  runToEnd,
  saved,
  sightline,
  test,
} from "./fixtures.js";

const SHORT = { world: { rows: ROOM }, horizon: 12, episodes: 4 };
const room = linkTo(SHORT);
const tick = (page, name) => page.getByRole("checkbox", { name });

async function qrCodeIn(screenshot) {
  const { data, info } = await screenshot.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return readQrCode(new Uint8ClampedArray(data), info.width, info.height)?.data;
}

// Plays a GIF, and gives each frame's count of pixels of this colour in its left half, where the map is.
function countsIn(bytes, colour) {
  const gif = parseGIF(bytes);
  const { width, height } = gif.lsd;
  const screen = new Uint8Array(4 * width * height);
  return decompressFrames(gif, true).map(({ patch }) => {
    let count = 0;
    for (let at = 0; at < patch.length; at += 4) {
      if (patch[at + 3] > 0) screen.set(patch.subarray(at, at + 4), at);
      if ((at / 4) % width < width / 2 && colour.every((value, channel) => Math.abs(screen[at + channel] - value) < 10))
        count++;
    }
    return count;
  });
}

for (const [device, options] of DEVICES) {
  test(`on ${device} a link holds a title, a note, the moment, the layers and the speed`, async ({ open }) => {
    const page = await open(room, options);
    await press(page, "Episode");
    await press(page, "Best path");
    await page.getByRole("combobox", { name: "Speed" }).selectOption("30");
    await expectSteps(page, 12);
    await press(page, "Share");
    await page.getByRole("textbox", { name: "Title" }).fill("<img src=x> **Week 3**");
    await page.getByRole("textbox", { name: "Note" }).fill("Watch V_explore.\n</p><b>Then 走迷宫</b>");
    for (const name of ["after 12 steps", "layers", "speed"]) await tick(page, name).check();
    await press(page, "Copy this link");
    await expect(page.locator("#notices")).toContainText("Link copied");

    const theirs = await open(await copied(page), options);
    await expect(theirs.locator("#titles")).toHaveText(
      "<img src=x> **Week 3** Watch V_explore.\n</p><b>Then 走迷宫</b>",
    );
    await expect(theirs.locator("#titles")).toBeInViewport();
    await expect(theirs).toHaveTitle("<img src=x> **Week 3** · Sightline");
    await expectSteps(theirs, 12);
    await expect(theirs.locator("#layer-key")).toContainText("Best path");
    await expect(theirs.getByRole("combobox", { name: "Speed" })).toHaveValue("30");
    expect(await runToEnd(theirs)).toBe(digestOf(room));

    // An edit keeps the words and the layers in the link. The moment was of the old run.
    await press(theirs, "Best path");
    await enter(theirs, "Seed", 5);
    const { view } = experimentIn(theirs);
    expect([view.title, view.at, view.layers.includes("best")]).toEqual(["<img src=x> **Week 3**", undefined, false]);
    await press(theirs, "Undo");
    expect(experimentIn(theirs).view.at).toBe(12);
  });

  test(`on ${device} the QR code is read from a screenshot, in the dark theme too`, async ({ open }) => {
    const page = await open(example("gallery"), { ...options, colorScheme: "dark" });
    await press(page, "Share");
    await page.getByRole("textbox", { name: "Title" }).fill("Tuesday");
    await page.locator("#qr-code").scrollIntoViewIfNeeded();
    expect(await qrCodeIn(sharp(await page.screenshot()))).toBe(page.url());
    await press(page, "Show it large");
    // As a phone sees a projector: smaller, and out of focus.
    const seen = sharp(await page.screenshot())
      .resize({ width: options.hasTouch ? 600 : 900 })
      .blur(0.8);
    expect(await qrCodeIn(seen)).toBe(page.url());
  });

  test(`on ${device} the run becomes a GIF, in which the fog lifts`, async ({ open }) => {
    const page = await open(example("gallery"), options);
    await press(page, "Share");
    await press(page, "Save as a GIF");
    await expect(page.getByRole("progressbar", { name: "Frames drawn" })).toHaveAttribute("value", /^0\./);
    await press(page, "Cancel the GIF");
    await expect(page.locator("#gif-news")).toHaveText("Cancelled.");

    const fog = countsIn(await saved(page, "Save as a GIF"), [0xc9, 0xce, 0xdb]);
    expect(fog).toHaveLength(160);
    expect(new Set(fog).size).toBeGreaterThan(30);
    expect(fog[0]).toBeGreaterThan(30_000);
    expect(fog[40]).toBeLessThan(0.8 * fog[0]);
    expect(fog.at(-1)).toBeLessThan(0.2 * fog[0]);
    await expectSteps(page, 0);
  });

  test(`on ${device} a plug-in's run opens from a link, with its name, cover and regret`, async ({ open }) => {
    const page = await open(room, options);
    const { link, digest, regret } = await page.evaluate(async (experiment) => {
      const { Run } = await import("./api.js");
      const run = new Run(experiment, { agent: () => ({ act: (_, { step }) => (step < 4 ? 1 : 0) }) });
      return { ...run.finish(), link: run.replayLink("<i>Mine") };
    }, SHORT);
    const theirs = await open(link, options);
    await expect(theirs.locator("#algorithm-name")).toHaveText("<i>Mine");
    expect(await runToEnd(theirs)).toBe(digest);
    await expect(theirs.locator("#figures")).toContainText(`Regret${regret.toFixed(2)}`);
    await expect.poll(() => inked(theirs, "[data-layer=cover]")).toBeGreaterThan(1000);
    await enter(theirs, "Steps per episode", 13);
    await expect(theirs.locator("[data-path=horizon] .error")).toContainText("has 48 actions, and it needs");
  });
}

test("the link of a run under a plug-in's metric draws and counts nothing in another metric", async ({ open }) => {
  const page = await open(room);
  const { link, digest } = await page.evaluate(async (rows) => {
    const { Run } = await import("./api.js");
    const metric = (a, b) => 3 * Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
    const run = new Run({ world: { rows }, agent: { kind: "ucrl-fa" }, episodes: 5 }, { metric });
    return { ...run.finish(), link: run.replayLink("Mine") };
  }, ROOM);
  const theirs = await open(link);
  expect(await runToEnd(theirs)).toBe(digest);
  await expect(theirs.locator("#figures")).toContainText("Regret");
  await expect(theirs.locator("#figures")).not.toContainText(/Cover size|Packing/);
  await expect(theirs.locator("[data-chart=cover], [data-path='metric.kind']")).toHaveCount(0);
  await expect(theirs.getByRole("button", { name: /^(Known|Cover|Packing)/ })).toHaveCount(0);
  expect(await inked(theirs, "[data-layer=cover]", "run")).toBe(0);
  await theirs.screenshot({ path: test.info().outputPath("own-metric.png") });
  await press(theirs, "Side by side");
  await expect(theirs.getByText("Mine · Metric not recorded").first()).toBeVisible();
});

test("a GIF has the link's note, on as many lines as it needs", async ({ open }) => {
  const page = await open(linkTo(SHORT));
  await press(page, "Share");
  const plain = parseGIF(await saved(page, "Save as a GIF"));
  await page.getByRole("textbox", { name: "Note" }).fill("Watch where the fog lifts first. ".repeat(8));
  const noted = parseGIF(await saved(page, "Save as a GIF"));
  const { width, height } = noted.lsd;
  expect([width, height]).toEqual([plain.lsd.width, plain.lsd.height + 3 * 20]);
  const [{ patch }] = decompressFrames({ ...noted, frames: noted.frames.slice(0, 2) }, true);
  for (const top of [40, 60, 80]) {
    const line = patch.subarray(4 * width * top, 4 * width * (top + 20));
    expect(line.filter((value, at) => at % 4 === 0 && value < 100).length).toBeGreaterThan(100);
  }
});

test("a link that is too long for a projector, or for a QR code, says so", async ({ open }) => {
  for (const [side, remark, hasCode] of [
    ["91", "too long to read from a projector", true],
    ["255", "too long for a QR code", false],
  ]) {
    const maze = sightline(["generate", "caves", "--width", side, "--height", side]);
    const page = await open(sightline(["link", "-"], maze));
    await press(page, "Share");
    await expect(page.locator("#qr-remark")).toContainText(remark);
    await expect(page.locator("#qr-code")).toBeVisible({ visible: hasCode });
  }
});

test("the front door, two runs side by side and a study are shared too", async ({ visit }) => {
  const page = await visit("", { reducedMotion: "reduce" });
  const share = async (title) => {
    await press(page, "Share");
    await expect(page.locator("#share")).toBeVisible();
    if (title) await page.getByRole("textbox", { name: "Title" }).fill(title);
    await press(page, "Show it large");
    const link = await qrCodeIn(sharp(await page.screenshot()));
    expect(link).toBe(page.url());
    await press(page, "Make it small again");
    await expect(page.locator("#share-film")).toBeVisible({ visible: Boolean(title) });
    await press(page, "Close");
    return link;
  };
  const door = await visit(await share("Welcome"));
  await expect(door.locator("#titles")).toHaveText("Welcome");
  await expect(door.locator("#door-clock")).toContainText("Try 1");
  await press(page, "Lab");
  await press(page, "Side by side");
  await expect((await visit(await share("Two"))).locator(".lane")).toHaveCount(2);
  await press(page, "Compare");
  expect(await share()).toContain("#s1.");
});
