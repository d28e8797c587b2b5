// What the page shows while it works on a large input, and a table that is too long for its box.

import { mdpCsv } from "../../bench/inputs.js";
import { ROOM, expect, linkTo, named, press, saved, test, unfold } from "./fixtures.js";

const START = { world: { rows: ROOM }, agent: { kind: "random" }, episodes: 3 };
const LONG = { ...START, agent: { kind: "dqn" }, horizon: 40, episodes: 200_000 };

const give = (page, name, text) =>
  page.locator("#picker").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

// Notes each wait that a frame has shown, with a bar.
const watchWaits = (page) =>
  page.evaluate(() => {
    window.waits = new Set();
    const look = () => {
      const bar = document.querySelector(".notice progress:indeterminate");
      if (bar?.checkVisibility()) window.waits.add(bar.ariaLabel);
      requestAnimationFrame(look);
    };
    look();
  });
const waits = (page) => page.evaluate(() => [...window.waits]);

async function importMdp(page, csv) {
  await give(page, "mdp.csv", csv);
  await press(page, "Import this MDP");
  await expect(page.locator("#import")).toBeHidden();
}

test("a large file says so while it is read, opened and taken to Compare, and a small one does not", async ({
  open,
}) => {
  const page = await open(linkTo(START));
  await watchWaits(page);
  await importMdp(page, mdpCsv(0.1));
  expect(await waits(page)).toEqual([]);

  await importMdp(page, mdpCsv(5));
  await press(page, "Compare");
  await expect(page.locator("#compare")).toHaveAttribute("data-runs-done", "0");
  expect(await waits(page)).toEqual(["Reading the file…", "Opening the world…", "Opening Compare…"]);
  await expect(page.locator(".notice")).toHaveCount(0);
});

test("a large file that is refused leaves its reason on show", async ({ open }) => {
  const page = await open(linkTo(START));
  await give(page, "broken.json", JSON.stringify({ ...START, episodes: -1 }) + " ".repeat(300_000));
  await expect(page.locator(".notice")).toContainText("broken.json could not be opened");
  await expect(page.locator(".notice progress")).toHaveCount(0);
});

test("a run that is saved shows a bar until it ends or is cancelled", async ({ open }) => {
  const page = await open(linkTo(LONG));
  await press(page, "Files");
  await page.locator("#save-episodes").click();
  const bar = page.getByRole("progressbar", { name: "Running the experiment to its end…" });
  await expect(bar).toBeVisible();
  await page.locator(".notice").getByRole("button", { name: "Cancel" }).click();
  await expect(bar).toBeHidden();

  const short = await open(linkTo(START));
  await saved(short, "Files", await short.locator("#save-steps").textContent());
  await expect(short.locator(".notice")).toHaveCount(0);
});

test("the task's dialog shows a bar for as long as its start is running", async ({ open }) => {
  for (const experiment of [LONG, START]) {
    const page = await open(linkTo(experiment));
    await press(page, "Share");
    await press(page, "Set as a task");
    await expect(page.locator("#set-task")).toContainText(
      experiment === LONG ? "Running the start" : "nothing changed",
    );
    await expect(page.getByRole("progressbar", { name: "Running the start" })).toHaveCount(experiment === LONG ? 1 : 0);
    await page.close();
  }
});

test("a long table is shown on request, and can be replaced unseen", async ({ open }) => {
  const cells = ROOM.join("").replaceAll("#", "").length;
  const vectorsOf = (length) =>
    Array.from({ length: cells }, (_, cell) =>
      Array.from({ length }, (__, axis) => Math.sin(1 + cell * length + axis)),
    );
  const withLong = {
    ...START,
    agent: { kind: "ucrl-realtime" },
    metric: { kind: "embedding", vectors: vectorsOf(200) },
  };
  const field = (page) => page.locator("[data-path='metric.vectors']");
  const vectorsIn = async (page) => JSON.parse(await field(page).locator("textarea").inputValue());

  const page = await open(linkTo(withLong));
  await unfold(page, field(page));
  await expect(field(page).locator("textarea")).toHaveValue("");
  await expect(field(page)).not.toContainText("not in force");
  // An edit beside it must not take the empty box for the table.
  await press(page, "New seed");
  for (const text of ["[[1]]", ""]) {
    await field(page).locator("textarea").fill(text);
    await field(page).locator("textarea").blur();
    await expect(field(page).locator(".error")).toHaveText(text ? /vector/i : "");
  }
  await press(page, "Show the table");
  await expect(field(page).locator("textarea")).toBeFocused();
  await expect(named(page, "Show the table")).toBeHidden();
  expect(await vectorsIn(page)).toEqual(vectorsOf(200));

  const other = await open(linkTo(withLong));
  await field(other)
    .locator("textarea")
    .fill(JSON.stringify(vectorsOf(2)));
  await field(other).locator("textarea").blur();
  await expect(named(other, "Show the table")).toBeHidden();
  await other.reload();
  await expect(field(other).locator("textarea")).not.toHaveValue("");
  expect(await vectorsIn(other)).toEqual(vectorsOf(2));
});
