// Each lesson's figures are worked as its text asks, and their links are run on the command line. Every number that
// a lesson quotes, in a `data-quote`, is read from the page and must be used here.

import { readFileSync } from "node:fs";
import { LESSONS, test as base, expect, linkTo, sightline, sightlineLater } from "./fixtures.js";

const test = base.extend({
  // Opens a page of the lessons, and fails the test on any console error or request to another origin.
  visit: async ({ page, context, site }, use) => {
    const errors = [];
    const isOurs = (url) => new URL(url).origin === new URL(site).origin || /^(blob|data):/.test(url);
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    context.on("weberror", (error) => errors.push(error.error().stack));
    context.on("request", (request) => isOurs(request.url()) || errors.push(request.url()));
    await use((file) => page.goto(new URL(`lessons/${file}`, site).href));
    expect(errors).toEqual([]);
  },
});

class Quotes {
  #texts;
  unused;

  constructor(entries) {
    this.#texts = new Map(entries);
    this.unused = new Set(this.#texts.keys());
    expect(this.#texts.size, "no two quotes share a name").toBe(entries.length);
  }

  number(name) {
    this.unused.delete(name);
    return Number(this.#texts.get(name).replaceAll(",", ""));
  }

  // Each value, rounded to as many decimals as the page shows, is the page's number.
  match(values) {
    for (const [name, value] of Object.entries(values)) {
      const decimals = this.#texts.get(name).split(".")[1]?.length ?? 0;
      expect.soft(Number(value.toFixed(decimals)), `the quote "${name}"`).toBe(this.number(name));
    }
  }

  // Each quote is on screen, as the last number of the figure's row with that label.
  async shown(figure, labels) {
    for (const [name, label] of Object.entries(labels)) {
      const decimals = this.#texts.get(name).split(".")[1]?.length ?? 0;
      const row = figure.frame.locator(`#figures dt:text-is("${label}") + dd`);
      await expect(row).toBeVisible();
      const read = async () =>
        Number(
          (await row.innerText())
            .replaceAll(",", "")
            .match(/[\d.]+/g)
            ?.at(-1),
        );
      await expect
        .poll(async () => Number((await read()).toFixed(decimals)), `"${name}" on screen`)
        .toBe(this.number(name));
    }
  }
}

class Figure {
  constructor(page, id) {
    this.element = page.locator(`#${id} sightline-playground`);
    this.frame = this.element.frameLocator("iframe");
  }

  async link() {
    await this.element.scrollIntoViewIfNeeded();
    await expect(this.element).toHaveAttribute("data-link", /#v1\./);
    return this.element.getAttribute("data-link");
  }

  // Types a number into a control, chooses an option by its label, or sets a switch.
  async set(path, value) {
    const before = await this.link();
    const control = this.frame.locator(`[id="field-${path}"]`);
    if (typeof value === "string") await control.selectOption({ label: value });
    else if (typeof value === "boolean") await control.setChecked(value);
    else await control.fill(`${value}`).then(() => control.press("Enter"));
    await expect(this.element).not.toHaveAttribute("data-link", before);
    return this;
  }

  // What the command line makes of the figure as it now stands. A figure that finishes by itself must agree.
  async run() {
    const link = await this.link();
    const trace = test.info().outputPath("trace.jsonl");
    const run = JSON.parse(sightline(["run", link, "--json", "--trace", trace]));
    // Where luck makes the regret an estimate, the lessons quote expected regret.
    if (run.regret_is !== "exact") expect(run.expected_regret).toEqual(expect.any(Number));
    if ((await this.element.getAttribute("finish")) !== null) await this.#expectDigest(run);
    const experiment = JSON.parse(sightline(["show", link]));
    const taken = readFileSync(trace, "utf8").trim().split("\n").map(JSON.parse);
    const lastSteps = taken.slice(-experiment.horizon);
    return { ...experiment, ...run, best: run.optimum.lower, last: run.returns.at(-1), taken, lastSteps };
  }

  async runToEnd() {
    const run = await this.run();
    await this.frame.getByRole("button", { name: "Run to end", exact: true }).click();
    await this.#expectDigest(run);
    return run;
  }

  // The starter misses the goal, and meets it with this in place of its `return 0`.
  async finish(answer) {
    await this.link();
    const [code, task] = [this.frame.getByRole("textbox", { name: "Code" }), this.frame.locator("#task")];
    await expect(task).toContainText("Press Run my agent");
    await expect(this.frame.locator("iframe")).toHaveCount(0);
    await code.press("Control+Enter");
    await expect(task).toContainText("Goal not met.");
    await code.fill((await code.innerText()).replace("return 0", `return ${answer}`));
    await code.press("Control+Enter");
    await expect(task).toContainText("Goal met.");
  }

  async packing() {
    const { packing, upper } = JSON.parse(sightline(["cover", await this.link(), "--json"]));
    return { lower: packing.length, upper };
  }

  async drawnPacking() {
    const packing = await this.packing();
    await expect(this.frame.locator("#challenge")).toContainText(`Our packing has ${packing.lower} points`);
    return packing;
  }

  #expectDigest({ digest }) {
    return expect(this.element).toHaveAttribute("data-digest", digest);
  }
}

function lesson(file, check) {
  test(`${file} says what its figures do`, async ({ page, visit }) => {
    await visit(file);
    const quotes = new Quotes(
      await page.locator("[data-quote]").evaluateAll((all) => all.map((one) => [one.dataset.quote, one.textContent])),
    );
    const unseen = new Set(await page.locator("figure").evaluateAll((all) => all.map(({ id }) => id)));
    const figure = (id) => {
      unseen.delete(id);
      return new Figure(page, id);
    };
    await check(figure, quotes);
    expect([...quotes.unused, ...unseen], "quotes and figures that nothing checks").toEqual([]);
  });
}

const isBest = (run) => (earned) => Math.abs(earned - run.best) < 1e-9;
const isTreasure = (earned) => earned > 0.5;
const startValue = (run) => Math.max(...run.lastSteps[0].q);
const isBlocked = ({ state, next }) => `${state}` === `${next}`;

// The figure's expected regret is the quote, on the command line and on screen.
async function expectedRegretIs(quotes, name, figure, run) {
  quotes.match({ [name]: run.expected_regret });
  await quotes.shown(figure, { [name]: "Expected regret" });
}

lesson("1-arms.html", async (figure, quotes) => {
  await figure("own-bonus").finish("Math.sqrt((2 * Math.log(t)) / n)");
  const greedy = await figure("greedy").run();
  const { means } = greedy.world;
  quotes.match({ worst: 100 * Math.min(...means), best: 100 * Math.max(...means), pulls: greedy.episodes });
  expect(greedy.returns.slice(0, 5)).toEqual([0, 1, 0, 0, 0]);
  expect(greedy.taken.slice(5).every(({ action }) => action === 1)).toBe(true);
  await expectedRegretIs(quotes, "greedy-regret", figure("greedy"), greedy);
  const lucky = await figure("greedy").set("seed", quotes.number("lucky-seed"));
  await expectedRegretIs(quotes, "lucky-regret", lucky, await lucky.run());

  const optimist = figure("optimist");
  await expectedRegretIs(quotes, "ucb-regret", optimist, await optimist.runToEnd());
  await optimist.set("agent.bonus", quotes.number("narrow"));
  await expectedRegretIs(quotes, "narrow-regret", optimist, await optimist.runToEnd());

  const sampler = await figure("sampler").runToEnd();
  expect([sampler.world, sampler.seed]).toEqual([greedy.world, greedy.seed]);
  await expectedRegretIs(quotes, "thompson-regret", figure("sampler"), sampler);
});

lesson("2-river.html", async (figure, quotes) => {
  const dither = await figure("dither").run();
  const { horizon, episodes, best: optimum } = dither;
  quotes.match({ states: dither.world.states, horizon, episodes, optimum });
  expect([dither.agent.epsilon, dither.returns.some(isTreasure)]).toEqual([0.1, false]);
  await expectedRegretIs(quotes, "dither-regret", figure("dither"), dither);

  const ucbvi = await figure("ucbvi").runToEnd();
  quotes.match({ "ucbvi-first": ucbvi.returns.findIndex(isTreasure) + 1 });
  await expectedRegretIs(quotes, "ucbvi-regret", figure("ucbvi"), ucbvi);
  const paper = await (await figure("ucbvi").set("agent.form", "As in the paper")).runToEnd();
  expect(paper.taken.every(({ q, step }) => q.every((value) => value === horizon + 1 - step))).toBe(true);
  await expectedRegretIs(quotes, "paper-regret", figure("ucbvi"), paper);

  await expectedRegretIs(quotes, "psrl-regret", figure("psrl"), await figure("psrl").runToEnd());
});

lesson("3-counting.html", async (figure, quotes) => {
  await figure("own-optimist").finish("stepsLeft");
  const place = ({ state }) => `${state.map((coordinate) => Math.round(coordinate * 1e7))}`;
  const places = ({ taken }) => new Set(taken.map(place)).size;
  const four = await figure("four").run();
  expect(new Set(four.taken.map((step) => `${place(step)} ${step.action}`)).size).toBe(4 * places(four));
  quotes.match({ cells: places(four), episodes: four.episodes, "four-regret": four.regret });
  await quotes.shown(figure("four"), { "four-unknown": "Unknown visits", "four-regret": "Regret" });

  const eight = await figure("eight").run();
  expect([eight.world.rows, eight.last]).toEqual([four.world.rows, 0]);
  quotes.match({ points: places(eight), "eight-regret": eight.regret });
  await quotes.shown(figure("eight"), { "eight-unknown": "Unknown visits", "eight-regret": "Regret" });
  const metric = await figure("metric").run();
  expect([metric.world, metric.episodes]).toEqual([eight.world, eight.episodes]);
  quotes.match({ "metric-regret": metric.regret });
  await quotes.shown(figure("metric"), { "metric-regret": "Regret" });

  const lsvi = await figure("features").run();
  quotes.match({ doors: lsvi.world.actions, features: lsvi.world.features, "lsvi-regret": lsvi.regret });
  await quotes.shown(figure("features"), { "lsvi-regret": "Regret" });
  const counter = await (await figure("features").set("agent.kind", "UCBVI")).run();
  expect(counter.episodes).toBe(lsvi.episodes);
  quotes.match({ "counter-regret": counter.regret });
  await quotes.shown(figure("features"), { "counter-regret": "Regret" });
});

lesson("4-chance.html", async (figure, quotes) => {
  const walk = await figure("walk").runToEnd();
  quotes.match({ horizon: walk.horizon, episodes: walk.episodes, optimum: walk.best });
  expect(Math.max(...walk.returns)).toBe(0);

  const shallow = await figure("dive").run();
  quotes.match({
    shallow: shallow.world.size,
    dives: shallow.episodes,
    "shallow-finds": shallow.returns.filter(isTreasure).length,
  });
  const deep = await (await figure("dive").set("world.size", quotes.number("deep"))).run();
  expect(deep.episodes).toBe(shallow.episodes);
  expect(deep.returns.filter(isTreasure)).toEqual([]);

  const optimist = await figure("optimist").runToEnd();
  expect(optimist.world).toEqual(deep.world);
  quotes.match({
    wait: 2 ** deep.world.size,
    states: optimist.cover_size,
    "first-find": optimist.returns.findIndex(isTreasure) + 1,
  });
  expect(optimist.returns.slice(-100).every(isBest(optimist))).toBe(true);

  const plain = await figure("q-learning").run();
  const hopeful = await (await figure("q-learning").set("agent.plain", false)).run();
  expect(plain.world).toEqual(deep.world);
  expect(hopeful.agent.epsilon).toBeLessThan(plain.agent.epsilon);
  quotes.match({
    "q-dives": plain.episodes,
    "plain-finds": plain.returns.filter(isTreasure).length,
    "hopeful-find": hopeful.returns.findIndex(isTreasure) + 1,
  });
});

lesson("5-near.html", async (figure, quotes) => {
  const sight = figure("sight");
  const hidden = quotes.number("hidden");
  expect(await sight.drawnPacking()).toEqual({ lower: hidden, upper: hidden });
  await sight.set("agent.alpha", (await sight.run()).agent.alpha / 2);
  expect(await sight.drawnPacking()).toEqual({ lower: hidden, upper: hidden });

  const ruler = figure("ruler");
  const wide = await ruler.drawnPacking();
  quotes.match({ wide: (await ruler.run()).agent.alpha, "wide-lower": wide.lower, "wide-upper": wide.upper });
  const narrow = await (await ruler.set("agent.alpha", quotes.number("narrow"))).drawnPacking();
  quotes.match({ "narrow-lower": narrow.lower, "narrow-upper": narrow.upper });

  const { cover_size: marks } = await figure("marks").runToEnd();
  quotes.match({ marks });
  await quotes.shown(figure("marks"), { marks: "Cover size" });
  expect(marks).toBeLessThanOrEqual(wide.lower);
});

lesson("6-explore-or-exploit.html", async (figure, quotes) => {
  const loop = await figure("loop").runToEnd();
  const { m, epsilon, delta } = loop.agent;
  const most = m * (await figure("loop").packing()).upper;
  const bound = ((loop.horizon * most) / epsilon) * Math.log(1 / delta) + most;
  expect(m).toBe(1);
  expect(loop.returns[0]).toBeGreaterThan(0);
  expect(loop.returns.slice(loop.halted_after / loop.horizon).every(isBest(loop))).toBe(true);
  quotes.match({
    barren: loop.returns.indexOf(0) + 1,
    escapes: loop.escapes,
    halt: loop.halted_after,
    optimum: loop.best,
    "most-escapes": most,
    delta,
    bound: Math.ceil(bound),
  });
  await quotes.shown(figure("loop"), {
    escapes: "Escapes",
    halt: "Halted",
    optimum: "Optimum",
    "most-escapes": "Packing number",
  });
  await expect(figure("loop").frame.locator("[data-chart=returns]")).toBeVisible();
  await figure("promise").run();
  await expect(figure("promise").frame.locator("#promise")).toContainText(quotes.number("bound").toLocaleString("en"));
  await expect(figure("promise").frame.locator("[id='field-agent.delta']")).toHaveValue(`${delta}`);

  const patient = await figure("patience").run();
  expect(patient.last).toBeCloseTo(patient.best, 9);
  const impatient = await (await figure("patience").set("agent.epsilon", quotes.number("impatient"))).run();
  const perStep = impatient.best / impatient.horizon;
  quotes.match({ patient: patient.agent.epsilon, "few-escapes": impatient.escapes, "per-step": perStep });
  quotes.match({ best: impatient.best, horizon: impatient.horizon });
  await quotes.shown(figure("patience"), { "few-escapes": "Escapes", best: "Optimum" });
  await expect(figure("patience").frame.locator("#clock")).toContainText(`of ${impatient.horizon}`);
  expect(impatient.halted_after).not.toBeNull();
  expect(Math.max(...impatient.returns)).toBe(0);
  expect(perStep).toBeLessThan(impatient.agent.epsilon);
});

lesson("7-grid.html", async (figure, quotes) => {
  const grid = figure("grid");
  const coarse = await grid.run();
  const stuck = await (await grid.set("world.step", quotes.number("step"))).run();
  const fine = await (await grid.set("agent.cell", quotes.number("cell"))).run();
  quotes.match({
    squares: coarse.world.rows.join("").replaceAll("#", "").length,
    "grid-coarse": coarse.unknown_visits,
    "grid-last": coarse.last,
    "grid-optimum": coarse.best,
    "grid-stuck": stuck.unknown_visits,
    "grid-fine": fine.unknown_visits,
    growth: fine.unknown_visits / coarse.unknown_visits,
  });
  expect(stuck.agent.cell).toBe(coarse.agent.cell);
  expect(stuck.halted_after).not.toBeNull();
  expect(Math.max(...stuck.returns)).toBe(0);
  expect(fine.last).toBeGreaterThan(0.9 * fine.best);

  const cover = figure("cover");
  const whole = await cover.run();
  await quotes.shown(cover, { escapes: "Escapes", packing: "Packing number", "cover-coarse": "Unknown visits" });
  const short = await (await cover.set("world.step", quotes.number("step"))).run();
  expect(short.world).toEqual(fine.world);
  quotes.match({
    "cover-coarse": whole.unknown_visits,
    "cover-fine": short.unknown_visits,
    bound: short.world.moves * (await cover.packing()).upper,
    last: short.last,
    optimum: short.best,
  });
  await quotes.shown(cover, { "cover-fine": "Unknown visits" });
  expect(short.world.moves * quotes.number("packing")).toBe(quotes.number("bound"));
  const narrow = await (await cover.set("agent.alpha", quotes.number("radius"))).run();
  quotes.match({ "cover-narrow": narrow.unknown_visits });
  expect(narrow.halted_after).not.toBeNull();
});

lesson("8-optimism.html", async (figure, quotes) => {
  const cones = await figure("cones").runToEnd();
  quotes.match({ horizon: cones.horizon, optimum: cones.best, regret: cones.regret });
  quotes.match({ optimum: cones.last });
  // The exercise's K, and its L = (L₂ + 2)·L₁ with L₂ = 1.
  expect([cones.episodes, 3 * cones.agent.lipschitz]).toEqual([100, 9]);

  const slope = figure("slope");
  const flat = await slope.run();
  const byDefault = JSON.parse(sightline(["show", "-"], JSON.stringify({ world: flat.world })));
  const proved = await (await slope.set("agent.lipschitz", quotes.number("proved"))).run();
  const steep = await (await slope.set("agent.lipschitz", quotes.number("steep"))).run();
  quotes.match({
    proved: byDefault.agent.lipschitz,
    flat: flat.agent.lipschitz,
    episodes: flat.episodes,
    peak: flat.best,
    "flat-last": flat.last,
    "proved-last": proved.last,
    "steep-last": steep.last,
  });
  expect(Math.max(...flat.returns)).toBeLessThan(0.8 * flat.best);

  const waiting = figure("waiting");
  const firstReward = (run) => run.returns.findIndex((earned) => earned > 0) + 1;
  const frozen = await waiting.run();
  const live = await (await waiting.set("agent.kind", "Real-time UCRL")).run();
  quotes.match({
    "frozen-first": firstReward(frozen),
    "frozen-regret": frozen.regret,
    "live-first": firstReward(live),
    "live-regret": live.regret,
  });
  expect(Math.min(frozen.last, live.last)).toBeCloseTo(live.best, 2);
});

lesson("9-walls.html", async (figure, quotes) => {
  const SIGHT = "Line of sight + Euclidean";
  const model = figure("model");
  const fooled = await model.run();
  await quotes.shown(model, { halted: "Halted", "model-regret": "Regret", "model-last": "Last return" });
  const warned = await (await model.set("metric.kind", SIGHT)).run();
  await quotes.shown(model, { "sight-halted": "Halted", "model-sight-regret": "Regret", "model-sight": "Last return" });
  expect(fooled.taken.slice(0, fooled.halted_after).filter(isBlocked).length).toBeGreaterThan(fooled.halted_after / 2);
  expect(warned.agent).toEqual(fooled.agent);
  quotes.match({
    halted: fooled.halted_after,
    "sight-halted": warned.halted_after,
    "model-regret": fooled.regret,
    "model-sight-regret": warned.regret,
    "model-last": fooled.last,
    "model-sight": warned.last,
  });
  const middle = fooled.taken.slice(0.4 * fooled.steps, 0.6 * fooled.steps);
  expect(middle.filter(isBlocked).length).toBeGreaterThan(middle.length / 2);

  const ceiling = figure("ceiling");
  const scale = async () => (await ceiling.frame.locator("#heat-key").innerText()).match(/^[\d.]+\s+[\d.]+/)?.[0];
  const leaky = await ceiling.run();
  await quotes.shown(ceiling, { belief: "Q at the start", optimum: "Optimum", regret: "Regret" });
  await expect.poll(scale).toBeDefined();
  const leakyScale = await scale();
  const sealed = await (await ceiling.set("metric.kind", SIGHT)).run();
  await quotes.shown(ceiling, {
    "sight-belief": "Q at the start",
    "sight-last": "Last return",
    "sight-regret": "Regret",
  });
  await expect.poll(scale).toBe(leakyScale);
  expect(sealed.agent).toEqual(leaky.agent);
  quotes.match({
    episodes: leaky.episodes,
    belief: startValue(leaky),
    optimum: leaky.best,
    regret: leaky.regret,
    "sight-last": sealed.last,
    "sight-regret": sealed.regret,
    "sight-belief": startValue(sealed),
  });
  for (const earned of leaky.returns.slice(-50)) expect(earned).toBeCloseTo(startValue(leaky), 6);
  expect(startValue(sealed)).toBeLessThan(sealed.best);
});

lesson("10-limits.html", async (figure, quotes) => {
  const cube = figure("cube");
  const line = await cube.run();
  quotes.match({ episodes: line.episodes, "regret-1": line.regret });
  for (const dimension of [2, 3, 4]) {
    const run = await (await cube.set("world.dimension", dimension)).run();
    quotes.match({ [`regret-${dimension}`]: run.regret });
    expect(run.best).toBeCloseTo(line.best, 9);
  }
  await cube.set("world.dimension", 2);
  const bent = await (await cube.set("world.ambient", quotes.number("ambient"))).run();
  quotes.match({ "regret-bent": bent.regret });
  expect(bent.world.distortion).toBe(1.1);

  const few = await figure("linear").run();
  const many = await (await figure("linear").set("world.actions", quotes.number("more-doors"))).run();
  quotes.match({
    doors: few.world.actions,
    "linear-bound": few.horizon * few.world.features,
    "linear-regret": few.regret,
    "more-regret": many.regret,
  });

  const tree = await figure("tree").runToEnd();
  const candidates = 2 ** tree.world.depth * tree.world.actions;
  const lucky = await (await figure("tree").set("seed", quotes.number("seed"))).run();
  quotes.match({
    candidates,
    "tree-optimum": tree.best,
    "lower-bound": (tree.best * (candidates - 1)) / 2,
    "tree-regret": tree.regret,
    lucky: lucky.returns.findIndex(isBest(lucky)) + 1,
  });
  expect(tree.episodes).toBeGreaterThanOrEqual(candidates);
  expect(lucky.regret).toBe(tree.regret);

  const world = { ...tree.world, actions: quotes.number("wide-actions") };
  const pairs = 2 ** world.depth * world.actions;
  const seeds = Array.from({ length: quotes.number("seeds") }, (_, place) => place + 1);
  const study = { world, episodes: pairs, seeds, entries: [{ agent: { kind: "metric-e3" } }] };
  const [sensor] = JSON.parse(sightline(["study", "-", "--json"], JSON.stringify(study)));
  quotes.match({ "wide-bound": (tree.best * (pairs - 1)) / 2, "sensor-regret": sensor.regret.mean });
  expect(sensor.regret.mean).toBeLessThan(quotes.number("wide-bound"));
});

lesson("11-change.html", async (figure, quotes) => {
  const closed = await figure("closed").runToEnd();
  const change = closed.changes[0].episode - 1;
  quotes.match({ open: closed.returns[change - 1], surprised: closed.returns[change], round: closed.optima.at(-1) });
  for (const earned of closed.returns.slice(change + 1)) expect(earned).toBeCloseTo(closed.optima.at(-1), 9);

  const shortcut = figure("shortcut");
  const blind = await shortcut.run();
  expect([blind.world.rows, blind.changes[0].world.rows]).toEqual([closed.changes[0].world.rows, closed.world.rows]);
  quotes.match({ gap: blind.optima.at(-1) - Math.max(...blind.returns), regret: blind.regret });
  await quotes.shown(shortcut, { regret: "Regret" });
  const forgetful = await (await shortcut.set("agent.forget", quotes.number("forget"))).run();
  const isInDoor = ({ state: [x, y] }) => Math.floor(x) === 8 && Math.floor(y) === 2;
  expect(blind.taken.some(isInDoor)).toBe(false);
  quotes.match({ found: forgetful.taken.find(isInDoor).episode, "forgetful-regret": forgetful.regret });
  await quotes.shown(shortcut, { "forgetful-regret": "Regret" });

  const heir = await figure("heir").run();
  const walked = heir.changes[0].episode - 1;
  const alone = JSON.parse(sightline(["run", "optimism", "--json"]));
  const firstReward = ({ returns }) => returns.findIndex((earned) => earned > 0) + 1;
  quotes.match({ walked, "heir-first": firstReward(heir) - walked, "alone-first": firstReward(alone) });
});

lesson("12-seeing.html", async (figure, quotes) => {
  const judged = async (id) => JSON.parse(sightline(["metric", await figure(id).link(), "--json"]));
  const painted = await figure("painted").run();
  await quotes.shown(figure("painted"), { last: "Last return", optimum: "Optimum" });
  const bare = await figure("bare").run();
  const [withPaint, without] = [await judged("painted"), await judged("bare")];
  quotes.match({
    rays: painted.metric.rays,
    numbers: 3 * painted.metric.rays,
    dimension: withPaint.dimension,
    first: painted.first_reward,
    last: painted.last,
    optimum: painted.best,
    episodes: bare.episodes,
    coverage: 100 * bare.measures.coverage.value,
    "painted-packing": withPaint.packing,
    "bare-packing": without.packing,
    "painted-wrong": 100 * withPaint.wrong_guesses,
    "bare-wrong": 100 * without.wrong_guesses,
  });
  expect(bare.first_reward).toBeNull();
  const sensor = { world: bare.world, metric: bare.metric, agent: { kind: "metric-e3", model: "sensor" } };
  const { returns } = JSON.parse(sightline(["run", "-", "--json"], JSON.stringify(sensor)));
  expect(returns.at(-1)).toBeGreaterThan(0.9 * bare.best);
});

lesson("13-curiosity.html", async (figure, quotes) => {
  const counts = await figure("counts").run();
  const cover = await figure("cover").run();
  const curious = await figure("bonus").run();
  await expect(figure("bonus").frame.locator("#heat-key")).toContainText("The bonus for coming here");
  const plain = await (await figure("bonus").set("agent.bonus", "None")).run();
  expect([counts.first_reward, counts.episodes, cover.episodes]).toEqual([null, plain.episodes, plain.episodes]);
  const medianWait = async ({ world, agent, horizon, episodes }) => {
    const wait = async (_, place) => {
      const link = linkTo({ world, agent, horizon, episodes, seed: place + 1 });
      return JSON.parse(await sightlineLater(["run", link, "--json"])).first_reward ?? episodes + 1;
    };
    const waits = (await Promise.all(Array.from({ length: quotes.number("seeds") }, wait))).sort((a, b) => a - b);
    return (waits[waits.length / 2 - 1] + waits[waits.length / 2]) / 2;
  };
  quotes.match({
    episodes: curious.episodes,
    "cover-first": cover.first_reward,
    "cover-regret": cover.regret,
    "bonus-first": curious.first_reward,
    "bonus-regret": curious.regret,
    "plain-first": plain.first_reward,
    "plain-regret": plain.regret,
    "plain-median": await medianWait(plain),
    "bonus-median": await medianWait(curious),
  });
});

test("on a phone, each lesson leads to the next, and its prediction and exercises unfold", async ({ page, visit }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await visit("index.html");
  await expect(page.locator(".contents a")).toHaveCount(13);
  await page.locator(".contents a").first().click();

  for (const [at, file] of LESSONS.entries()) {
    await page.waitForURL(`**/${file}`);
    if (at > 0) await expect(page.locator("[rel=prev]")).toHaveAttribute("href", LESSONS[at - 1]);
    await expect(page.locator("main")).not.toContainText("\\");
    await expect(page.locator("math").first()).toBeVisible();

    const answer = page.locator(".predict p");
    await expect(answer).toBeHidden();
    await page.locator(".predict button:not([data-right])").first().click();
    await expect(answer).toBeVisible();
    await expect(answer).toContainText("Not quite.");
    await page.locator(".predict [data-right]").press("Enter");
    await expect(answer).toContainText("You called it.");

    const exercises = await page.locator("details").all();
    expect(exercises.length).toBeGreaterThanOrEqual(2);
    for (const exercise of exercises) {
      await expect(exercise.locator("p")).toBeHidden();
      await exercise.locator("summary").press("Enter");
      await expect(exercise.locator("p")).toBeVisible();
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
    if (at + 1 < LESSONS.length) await page.locator("[rel=next]").press("Enter");
  }
});

test("the first release's addresses lead to the same lessons", async ({ page, visit }) => {
  const names = ["chance", "near", "explore-or-exploit", "grid", "optimism", "walls", "limits"];
  for (const [at, name] of names.entries()) {
    await visit(`${at + 1}-${name}.html#dive`);
    await page.waitForURL(`**/${at + 4}-${name}.html#dive`);
  }
});

test("a figure opens in the playground as the reader left it", async ({ page, context, visit }) => {
  await visit("4-chance.html");
  const dive = await new Figure(page, "dive").set("world.size", 6);
  const opened = context.waitForEvent("page");
  await dive.frame.getByRole("link", { name: "Open in Sightline" }).click();
  const playground = await opened;
  await expect(playground.locator("#clock")).toContainText("episode");
  await expect(playground.locator('[id="field-world.size"]')).toHaveValue("6");
});
