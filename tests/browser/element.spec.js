// <sightline-playground> in a host page whose origin is not the script's. Neither server sends special headers.

import { once } from "node:events";
import { createServer } from "node:http";
import { ROOM, digestOf, expect, linkTo, press, sightline, test as base } from "./fixtures.js";
import { isOnScreen, stepsAtRest, watchModes } from "./rest.js";

const explorer = linkTo({ world: { rows: ROOM }, episodes: 5 });
const optimist = linkTo({ world: { rows: ROOM }, agent: { kind: "ucrl-fa" }, episodes: 20 });
const endless = linkTo({ world: { rows: ROOM }, episodes: 100_000 });

const test = base.extend({
  // Opens a page with this body, and with the script in its head.
  host: async ({ page, site }, use) => {
    const pages = {};
    const errors = [];
    const server = createServer((request, response) => {
      // An old encoding, as a course page may have.
      response.writeHead(200, { "content-type": "text/html; charset=windows-1252" }).end(pages[request.url]);
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    page.on("pageerror", (error) => errors.push(error.stack));
    await use(async (body, path = "/notes") => {
      pages["/notes"] = `<!doctype html><script src="${new URL("sightline.js", site)}"></script>${body}`;
      pages["/sandbox"] =
        '<!doctype html><iframe sandbox="allow-scripts" src="/notes" width="1300" height="850"></iframe>';
      await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
    });
    server.close();
    server.closeAllConnections();
    expect(errors).toEqual([]);
  },
});

const figure = (id, attributes) => `<sightline-playground id="${id}" ${attributes}></sightline-playground>`;
const abreast = (...figures) =>
  `<div style="display: grid; grid-auto-flow: column; grid-auto-columns: 1fr">${figures.join("")}</div>`;
const inside = (element) => element.locator("iframe").contentFrame();
const stepsOf = async (element) => Number(await element.getAttribute("data-steps-done"));

test("figures share one download, and each gives the command line's digest", async ({ page, host, site }) => {
  const fetched = [];
  page.on("request", (request) => request.url().startsWith("http") && fetched.push(new URL(request.url()).pathname));
  await host(abreast(figure("a", `link="${explorer}"`), figure("b", `link="https://example.org/any/${explorer}"`)));
  const a = page.locator("#a");
  const b = page.locator("#b");
  await press(inside(a), "Step");
  await expect(a).toHaveAttribute("data-steps-done", "1");
  await expect(b).toHaveAttribute("data-steps-done", "0");
  await expect(b).toHaveAttribute("data-link", explorer);
  await expect(inside(b).getByRole("link", { name: "Open in Sightline" })).toHaveAttribute("href", site + explorer);
  expect(fetched).toEqual(["/notes", "/course/week-3/sightline.js"]);

  await b.evaluate((element, link) => element.setAttribute("link", link), optimist);
  for (const element of [a, b]) await press(inside(element), "Run to end");
  await expect(a).toHaveAttribute("data-digest", digestOf(explorer));
  await expect(b).toHaveAttribute("data-digest", digestOf(optimist));
  expect(fetched.slice(2)).toEqual([]);
});

test("the host's styles, address, history and keys are left alone", async ({ page, host }) => {
  await host(`<style>button { display: none }</style><input>${figure("a", `link="${explorer}" title="A room"`)}`);
  const a = page.locator("#a");
  const facts = () =>
    page.evaluate(() => [location.href, history.length, document.styleSheets.length, document.fonts.size]);
  const before = await facts();
  await expect(a).toHaveAttribute("data-steps-done", "0");
  await expect(a.locator("iframe")).toHaveAttribute("title", "A room");
  await expect(page.locator("input")).not.toBeFocused();
  await page.locator("input").pressSequentially("we sg");
  await expect(page.locator("input")).toHaveValue("we sg");

  await page.evaluate(() => addEventListener("keydown", () => (document.title = "heard")));
  await inside(a).locator("#map").click();
  await page.keyboard.press("n");
  await expect(a).toHaveAttribute("data-steps-done", "1");
  await expect(a).not.toHaveAttribute("data-link", explorer);
  await a.evaluate((element) => element.setAttribute("speed", "3"));
  await expect(a).toHaveAttribute("data-link", explorer);
  expect(await facts()).toEqual(before);
  expect(before.slice(2)).toEqual([1, 0]);
  await expect(page).toHaveTitle("");
});

test("a figure fits its content, reports progress, and hears only its own frame", async ({ page, host }) => {
  await host(figure("a", `link="${explorer}" panels="map transport regret figures"`));
  const a = page.locator("#a");
  await expect(a).toHaveAttribute("data-steps-done", "0");
  for (const width of [1200, 380]) {
    await page.setViewportSize({ width, height: 900 });
    const gap = (body) => Math.abs(innerHeight - body.getBoundingClientRect().height);
    await expect.poll(() => inside(a).locator("body").evaluate(gap)).toBeLessThan(1);
  }
  await a.evaluate((element) => {
    window.heard = [];
    element.addEventListener("progress", ({ detail }) => window.heard.push(detail));
    postMessage({ sightline: "state", stepsDone: 999 }, "*");
  });
  await press(inside(a), "Step");
  await expect(a).toHaveAttribute("data-steps-done", "1");
  const heard = await page.evaluate(() => window.heard);
  expect(heard.at(-1)).toEqual({ stepsDone: 1, episodesDone: 0, digest: null, link: explorer });
  expect(heard.map(({ stepsDone }) => stepsDone)).not.toContain(999);
});

test("a figure starts when it nears the screen, and rests when it has left", async ({ page, host }) => {
  await watchModes(page);
  await host(`<div style="height: 4000px"></div>${figure("a", `link="${endless}" autoplay`)}`);
  const a = page.locator("#a");
  expect(await isOnScreen(a)).toBe(false);
  await expect(a.locator("iframe")).toHaveCount(0);
  await a.scrollIntoViewIfNeeded();
  await expect.poll(() => stepsOf(a)).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect(a).toHaveAttribute("data-steps-done", `${await stepsAtRest(inside(a))}`);
});

test("figures work in a sandboxed host", async ({ page, host }) => {
  await host(abreast(figure("a", `link="${explorer}" finish`), figure("b", `link="${optimist}" finish`)), "/sandbox");
  const notes = page.frameLocator("iframe");
  await expect(notes.locator("#a")).toHaveAttribute("data-digest", digestOf(explorer));
  await expect(notes.locator("#b")).toHaveAttribute("data-digest", digestOf(optimist));
});

test("markup in an attribute stays text", async ({ page, host }) => {
  const text = `</script><!--<b id=stray>"$&\\`;
  await host(figure("a", `link='#${text}' panels='${text}' title='${text}'`));
  const frame = inside(page.locator("#a"));
  await expect(frame.locator("#notices")).toContainText("</script>");
  await expect(frame.locator("#stray")).toHaveCount(0);
  expect(await frame.locator("body").evaluate(() => globalThis.sightlineFrame.hash)).toBe(`#${text}`);
});

test("the example page works from a file", async ({ page }) => {
  await page.goto(new URL("../../examples/page.html", import.meta.url).href);
  await page.locator("#explorer").scrollIntoViewIfNeeded();
  await expect(page.locator("#explorer")).toHaveAttribute("data-digest", digestOf("cover-coarse"));
  await expect(page.locator("#episodes")).toHaveText(
    await page.locator("#explorer").getAttribute("data-episodes-done"),
  );
});

test("the example slide plays only while it is shown", async ({ page }) => {
  await watchModes(page);
  await page.goto(new URL("../../examples/slides.html", import.meta.url).href);
  const element = page.locator("sightline-playground");
  await expect(page.locator(".reveal.ready")).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => stepsOf(element)).toBeGreaterThan(0);
  await expect(element).toBeInViewport({ ratio: 0.99 });
  await page.keyboard.press("ArrowRight");
  const rested = await stepsAtRest(inside(element));
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => stepsOf(element)).toBeGreaterThan(rested);
});

test("a figure that is moved keeps its reader's edits, until an attribute changes", async ({ page, host }) => {
  await host(figure("a", 'example="gallery" set="episodes=7" controls="episodes"'));
  const a = page.locator("#a");
  await expect(a).toHaveAttribute("data-link", /./);
  const first = await a.getAttribute("data-link");
  await inside(a).getByRole("spinbutton", { name: "Episodes" }).fill("9");
  await page.keyboard.press("Enter");
  await expect(a).not.toHaveAttribute("data-link", first);
  const edited = await a.getAttribute("data-link");
  await a.evaluate((element) => document.body.append(element));
  await expect(a).toHaveAttribute("data-link", edited);
  await a.evaluate((element) => {
    element.remove();
    element.setAttribute("example", "oil");
    document.body.append(element);
  });
  await expect(a).toHaveAttribute("data-link", linkTo({ ...JSON.parse(sightline(["show", "oil"])), episodes: 7 }));
});
