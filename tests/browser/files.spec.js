import { existsSync } from "node:fs";
import { ROOM, digestOf, example, expect, experimentIn, linkTo, press, runToEnd, sightline, test } from "./fixtures.js";

const room = linkTo({ world: { rows: ROOM } });
const expectRows = (page, rows) => expect.poll(() => experimentIn(page).world.rows).toEqual(rows);
const dialog = (page) => page.getByRole("dialog");

async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const carried = new DataTransfer();
      carried.items.add(new File([new Uint8Array(file.bytes)], file.name));
      return carried;
    },
    { name, bytes: typeof bytes === "number" ? bytes : [...Buffer.from(bytes)] },
  );
  await page.dispatchEvent("#map", "drop", { dataTransfer });
}

test("a guess that loses the floor waits for the legend, and a record of pulls is no maze", async ({ open }) => {
  const page = await open(room);
  const accept = page.locator("#import-accept");
  await drop(page, "pulls.csv", "arm,reward\n0,1\n1,0\n0,0\n");
  await expect(page.locator("#import-error")).toContainText("seems to be a bandit");
  await expect(accept).toBeDisabled();

  await page.locator("#import-text").fill("..XXG\n.XX..\nSX...");
  await expect(page.locator("#import-error")).toContainText('"X" was guessed to be wall');
  await expect(accept).toBeDisabled();
  await press(page, "Confirm this legend");
  await expect(accept).toBeEnabled();

  await page.locator("#import-text").fill("#####\n#CCC#\n#####");
  await expect(page.locator("#import-error")).toContainText('"C" may be the floor');
  await expect(accept).toBeDisabled();
  await page.getByLabel("Meaning of C").selectOption("floor");
  await accept.click();
  await expectRows(page, ["#####", "#S.G#", "#####"]);
});

test("an MDP and a bandit are previewed with what was assumed, and open as the command line reads them", async ({
  open,
}) => {
  const page = await open(room);
  const edges =
    "Lamp\nfrom;action;to;p;reward\non;wait;on;0,75;1\non;wait;off;0,25;0\non;flip;off;1;0\noff;flip;on;1;-2\n";
  await drop(page, "lamp.csv", edges);
  await expect(dialog(page)).toContainText("An MDP, read as an edge list: 2 states, 2 actions, 4 transitions");
  await expect(dialog(page)).toContainText('Nothing is listed for action "wait" in state "off"');
  await expect(page.getByRole("img", { name: "Preview of 2 states" })).toBeVisible();
  await expect(page.locator("#import-goals")).toBeHidden();
  await page.getByLabel("First state").fill("dim");
  await expect(page.locator("#import-error")).toContainText("the states are on, off");
  await page.getByLabel("First state").fill("off");
  await press(page, "Import this MDP");
  await expect
    .poll(() => experimentIn(page))
    .toEqual(JSON.parse(sightline(["import", "-", "--start-state", "off"], edges)));

  await drop(page, "means.txt", "1.5\n-0.25\n0.75\n");
  await expect(dialog(page)).toContainText("The file gives no deviation, and 1 was assumed");
  await page.locator("#import-deviation").fill("2");
  await press(page, "Import this bandit");
  await expect
    .poll(() => experimentIn(page).world)
    .toEqual({ kind: "bandit", means: [1.5, -0.25, 0.75], deviation: 2 });
  await press(page, "Undo");
  await expect.poll(() => experimentIn(page).world.kind).toBe("mdp");
});

test("a grid of rewards is a maze, unless its rewards are to be kept", async ({ open }) => {
  const page = await open(room);
  const grid = "[[' ', ' ', 10], ['S', '#', -5]]";
  await drop(page, "grid.py", grid);
  await expect(dialog(page)).toContainText("A gridworld would keep them");
  await page.getByLabel("Keep its own rewards").check();
  await expect(dialog(page)).toContainText("Each goal and hole is an exit");
  await press(page, "Import this gridworld");
  await expect.poll(() => experimentIn(page)).toEqual(JSON.parse(sightline(["import", "-", "--gridworld"], grid)));
});

test("a dropped file is previewed, corrected, imported and undone", async ({ open }) => {
  const page = await open(room);
  await drop(page, "<b>week 3.csv", Buffer.from("\ufeff<i>Title</i>\r\nS;1;1\r\n0;0;1\r\n0;0;G\r\n", "utf16le"));
  await expect(dialog(page)).toContainText("<b>week 3.csv");
  await expect(dialog(page)).toContainText("3 × 3 cells, read as a matrix: wall 1, floor 0, start S, goal G");
  await expect(dialog(page)).toContainText('Line 1 ("<i>Title</i>") was skipped');
  await page.getByRole("combobox", { name: "Wall" }).selectOption("0");
  await page.getByRole("textbox", { name: "Start" }).fill("0,1");
  await expect(dialog(page)).toContainText("The start 0,1 is in a wall");
  await page.getByRole("textbox", { name: "Start" }).fill("");
  await page.getByRole("img", { name: "Preview of 3 × 3 cells" }).click({ position: { x: 70, y: 20 } });
  expect(experimentIn(page).world.rows).toEqual(ROOM);
  await press(page, "Import this maze");
  await expectRows(page, [".S.", "##.", "##G"]);
  await press(page, "Undo");
  await expectRows(page, ROOM);
});

test("the legend counts each symbol, marks guesses, and changes the maze as --legend does", async ({ open }) => {
  const page = await open(room);
  const cliff = "..<b>.\nSCCCCG";
  await drop(page, "cliff.txt", cliff);
  const meaning = (symbol) => page.getByRole("combobox", { name: `Meaning of ${symbol}` });
  const row = page.getByRole("row").filter({ has: meaning("C") });
  await expect(row.getByRole("cell").first()).toHaveText("4");
  await expect(meaning("C")).toHaveValue("hole");
  await expect(row.getByText("guess")).toBeVisible();
  await meaning("C").focus();
  await meaning("C").selectOption("ice");
  await expect(row.getByText("guess")).toBeHidden();
  await expect(meaning("C")).toBeFocused();
  await meaning("<").selectOption("wall");
  await press(page, "Import this maze");
  await expectRows(page, ["..#.>.", "SIIIIG"]);
  expect(experimentIn(page)).toEqual(JSON.parse(sightline(["import", "-", "--legend", "C=ice,<=wall"], cliff)));

  await drop(page, "again.txt", cliff);
  await expect(meaning("C")).toHaveValue("hole");
  await drop(page, "maze.svg", "<svg></svg>");
  await expect(dialog(page)).toContainText("SVG drawing, which cannot be read. Export it as a PNG.");
  await expect(meaning("C")).toBeHidden();
});

test("a paste imports as the command line does, and a scenario waits for its map", async ({ open }) => {
  const page = await open(room);
  const lake = 'lake = ["SFFH", "FHFF", "FFFG"]';
  await page.evaluate((text) => navigator.clipboard.writeText(text), lake);
  await page.keyboard.press("Control+v");
  await press(page, "Import this maze");
  await expect.poll(() => experimentIn(page)).toEqual(JSON.parse(sightline(["import", "-"], lake)));

  await drop(page, "a.scen", "version 1\n0\ta.map\t3\t2\t2\t0\t0\t1\t2.4\n");
  await expect(dialog(page)).toContainText("needs its map. Add a.map.");
  await drop(page, "a.map", "type octile\nheight 2\nwidth 3\nmap\n@..\n...\n");
  await press(page, "Import this maze");
  await expectRows(page, ["#.S", "G.."]);
});

test("a bad file is refused by name, and the maze stays", async ({ open }) => {
  const page = await open(room);
  await drop(page, "huge.txt", 20_000_001);
  await expect(page.getByText("huge.txt could not be opened. The file is larger than the limit of")).toBeVisible();
  await drop(page, "run.json", '{"world": {"rows": ["SG"]}, "horizn": 3}');
  await expect(page.getByText('run.json could not be opened. Unknown field "horizn"')).toBeVisible();
  await drop(page, "cut.png", Buffer.from("89504e470d0a1a0a0000", "hex"));
  await expect(dialog(page)).toContainText("The PNG is damaged");
  await expect(page.getByRole("button", { name: "Import this maze" })).toBeDisabled();
  await page.keyboard.press("Escape");
  expect(experimentIn(page).world.rows).toEqual(ROOM);
});

test("an experiment is saved by name and as a file, and either opens it whole", async ({ open }) => {
  const page = await open(example("skier"));
  const skier = experimentIn(page);
  await press(page, "Files");
  await page.getByRole("textbox", { name: "Name" }).fill("<Week 3>");
  await press(page, "Save");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Save as a file")]);
  expect(await page.evaluate(() => localStorage["sightline.experiment.<Week 3>"])).toBe(new URL(page.url()).hash);

  await page.goto(new URL(room, page.url()).href);
  await page.reload();
  await press(page, "Files");
  await press(page, "Delete <Week 3>");
  await press(page, "Put it back");
  await press(page, "Files");
  await press(page, "<Week 3>");
  await expect.poll(() => experimentIn(page)).toEqual(skier);
  await press(page, "Undo");
  await expectRows(page, ROOM);
  await press(page, "Files");
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open a file…")]);
  await picker.setFiles(await file.path());
  await expect.poll(() => experimentIn(page)).toEqual(skier);
});

test("storage that is full or blocked costs a notice", async ({ open }) => {
  const page = await open(room);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(size, "x".repeat(size));
      } catch {
        // Too large for the room that is left.
      }
    }
  });
  await press(page, "Files");
  await press(page, "Save");
  await expect(page.getByText("storage is full, so this was not saved")).toBeVisible();
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    }),
  );
  await page.reload();
  await expect(page.locator("#clock")).toContainText("episode");
  await press(page, "Files");
  await press(page, "Save");
  await expect(page.getByText("storage is blocked, so this was not saved")).toBeVisible();
  expect(experimentIn(page).world.rows).toEqual(ROOM);
});

for (const [how, kill] of [
  ["crashes", () => self.onmessage({ data: { type: "amend", link: "" } })],
  ["falls silent", () => void (self.onmessage = null)],
]) {
  test(`when the worker ${how}, the page says so and runs again`, async ({ open }) => {
    const page = await open(room);
    await page.workers()[0].evaluate(kill);
    await press(page, "Step");
    await expect(page.getByText("The run failed")).toBeVisible();
    expect(await runToEnd(page)).toBe(digestOf(room));
  });
}

for (const file of [
  "micromouse/alljapan-001-1980.txt",
  "pacman/mediumMaze.lay",
  "movingai/random-32-32-10.map",
  "png/normal.png",
]) {
  test(`Metric-E³ reaches the goal and halts in ${file}`, async ({ open }) => {
    const path = `../shared/mazes/${file}`;
    test.skip(!existsSync(path), "needs ../shared");
    const page = await open(room);
    await page.locator("#picker").setInputFiles(path);
    await press(page, "Import this maze");
    await expect.poll(() => experimentIn(page)).toEqual(JSON.parse(sightline(["import", path])));
    const { digest, returns, halted_after: halted } = JSON.parse(sightline(["run", page.url(), "--json"]));
    expect(await runToEnd(page)).toBe(digest);
    expect(halted > 0 && returns.at(-1) > 10).toBe(true);
  });
}
