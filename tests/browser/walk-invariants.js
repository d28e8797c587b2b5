// What must hold on every screen, after every move of a random walk.

import { inflateSync } from "node:zlib";
import { expect } from "./fixtures.js";

// Park and Miller's generator.
export function chooser(seed) {
  let state = 7919 * seed;
  return (options) => options[(state = (state * 48271) % 2147483647) % options.length];
}

export const addressOf = (page) => page.evaluate(() => location.hash);
export const screenOf = (page) => page.locator("html").getAttribute("data-screen");
export const unpacked = (link) => JSON.parse(inflateSync(Buffer.from(link.slice(4), "base64url")));

// What decides the run, with the view left out.
export const runIn = (link) => JSON.stringify({ ...unpacked(link), view: undefined });
const layoutIn = (run) => JSON.stringify([JSON.parse(run).world.kind, JSON.parse(run).world.rows]);
const textsOf = (all) => all.evaluateAll((parts) => parts.map((each) => each.value ?? each.textContent));

// `named` holds pairs of a name and a run.
function expectNamesApart(named) {
  const runs = new Map();
  for (const [name, run] of named) {
    expect(name, "a name is never a hash").not.toMatch(/\b(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{4,}\b/);
    expect(runs.get(name) ?? run, `"${name}" names one experiment`).toBe(run);
    runs.set(name, run);
  }
}

// A document leaves some fields out while they are off. These are off at another value than 0.
const UNWRITTEN = { "world.deviation": [""], "world.discount": ["1"], "world.order": ["state-first"] };

// Each field on show holds the value that its experiment has.
async function expectFieldsOf(root, experiment) {
  const shown = await root.locator("[data-path]").evaluateAll((fields) =>
    fields.flatMap((field) => {
      const control = field.querySelector(":scope > :is(select, [type=number], [type=checkbox])");
      return control ? [[field.dataset.path, control.type === "checkbox" ? `${control.checked}` : control.value]] : [];
    }),
  );
  for (const [path, value] of shown) {
    const held = path.split(".").reduce((part, name) => part?.[name], experiment);
    if (held !== "any")
      expect([path, held === undefined ? (UNWRITTEN[path] ?? ["0", "false"]) : [`${held ?? ""}`]]).toEqual([
        path,
        expect.arrayContaining([value]),
      ]);
  }
  return shown.length;
}

// `pins` are the runs that have been pinned, in order.
async function checkLab(page, pins) {
  const run = runIn(await addressOf(page));
  const { changes = [] } = JSON.parse(run);
  await expect(page.locator("#changes li")).toHaveCount(changes.length, { timeout: 1000 });
  if (changes.length === 0) expect(await expectFieldsOf(page.locator("#form"), JSON.parse(run))).toBeGreaterThan(3);
  const names = await textsOf(page.locator("[data-chart=regret] .legend > [data-ending]"));
  const pinNames = names.slice(1).filter((name) => !/^(previous|earlier value)/.test(name));
  const here = pins.filter((pin) => layoutIn(pin) === layoutIn(run));
  expect(pinNames.length).toBeGreaterThanOrEqual(names.length > 0 ? here.length : 0);
  const pinned = here.map((pin, place) => [pinNames.at(place - here.length), pin]);
  expectNamesApart([[names[0] ?? "", run], ...(names.length > 0 ? pinned : [])]);
}

async function checkSideBySide(page) {
  const left = unpacked(await addressOf(page));
  const runs = [left, { ...left, ...left.view.beside }];
  const names = await textsOf(page.locator("#side-lanes h2"));
  expectNamesApart(
    runs.map(({ agent, metric, changes }, lane) => [names[lane], JSON.stringify([agent, metric, changes])]),
  );
  for (const [lane, run] of runs.entries())
    expect(await expectFieldsOf(page.locator("#side-forms .entry").nth(lane), run)).toBeGreaterThan(0);
}

// A study's link holds each row's experiment, filled in.
async function checkCompare(page) {
  const { document: study, cells } = unpacked(await addressOf(page));
  const names = await textsOf(page.getByRole("textbox", { name: "Entry's name" }));
  expect(names).toEqual(study.entries.map(({ label }) => label));
  expectNamesApart(names.map((name, entry) => [name, entry]));
  for (const [entry, { runs }] of cells.slice(0, names.length).entries()) {
    if (!runs) continue;
    const card = page.locator("#study-entries .entry").nth(entry);
    await expect(card.locator(".change")).toHaveCount(runs.changes?.length ?? 0, { timeout: 1000 });
    // A sweep moves the defaults that follow its field, so then only what the entry gives is its card's.
    const { agent, metric } = study.entries[entry];
    if (study.sweeps.length === 0) expect(await expectFieldsOf(card, runs)).toBeGreaterThan(0);
    else
      for (const [section, given] of Object.entries({ agent, metric }))
        for (const [name, value] of Object.entries(given))
          if (name in runs[section] && !study.sweeps.some(({ path }) => path.startsWith(section)))
            expect(runs[section][name]).toEqual(value);
  }
}

export async function checkScreen(page, pins) {
  const check = { lab: checkLab, compare: checkCompare, "side-by-side": checkSideBySide }[await screenOf(page)];
  if (check) await expect(() => check(page, pins)).toPass({ timeout: 20_000 });
}
