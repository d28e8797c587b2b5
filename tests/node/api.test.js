// The JavaScript API as built, against the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Run, RunError, examples, link, regretSvg, run, show } from "sightline";

const sightline = (words, experiment) =>
  execFileSync(process.env.SIGHTLINE ?? "target/release/sightline", words, {
    input: JSON.stringify(experiment),
    encoding: "utf8",
  }).trim();
const reportOf = (experiment) => JSON.parse(sightline(["run", "-", "--json"], experiment));

const ROOM = { world: { rows: ["S..#...", "...#...", "......G"] }, horizon: 12, episodes: 6, seed: 3 };
const OIL = { world: { kind: "oil" }, episodes: 8 };
const euclid = (a, b) => Math.sqrt(a.reduce((sum, along, axis) => sum + (along - b[axis]) ** 2, 0));
const wanderer = ({ randomAction }) => ({ act: randomAction });

function faultOf(act) {
  try {
    act();
  } catch (error) {
    return error;
  }
  assert.fail("nothing was thrown");
}

test("run, show, link and examples give what the command line does", () => {
  for (const experiment of [ROOM, { ...ROOM, agent: { kind: "ucrl-fa" } }, OIL]) {
    assert.deepEqual(run(experiment), reportOf(experiment));
    assert.deepEqual(show(experiment), JSON.parse(sightline(["show", "-"], experiment)));
    const base = "https://example.org/a/#old";
    assert.equal(link(experiment, base), sightline(["link", "-", "--base", base], experiment));
  }
  const names = sightline(["examples"]).match(/^\S+/gm);
  assert.deepEqual(
    examples().map(({ name }) => name),
    names,
  );
});

test("a document, its JSON, its link and an example's name are all sources", () => {
  const whole = show("gallery");
  for (const source of [whole, JSON.stringify(whole), link(whole), link("gallery", "https://example.org/")]) {
    assert.deepEqual(show(source), whole);
  }
});

test("steps are the lines of a trace, however they are taken", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "sightline-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const experiment = { ...ROOM, agent: { kind: "ucrl-fa" } };
  const file = join(folder, "trace.jsonl");
  sightline(["run", "-", "--json", "--trace", file], experiment);
  const trace = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
  delete trace[0].link;

  const stepped = new Run(experiment);
  const first = stepped.step();
  const rest = stepped.episode();
  assert.deepEqual([rest.length, stepped.steps, stepped.report().returns.length], [11, 12, 1]);
  assert.equal(stepped.isFinished, false);
  assert.deepEqual([first, ...rest, ...stepped], trace);
  assert.deepEqual([stepped.isFinished, stepped.step(), stepped.episode()], [true, null, []]);
  assert.deepEqual(stepped.finish(), reportOf(experiment));
});

test("an agent that draws random actions has the random agent's run, in every kind of world", () => {
  const worlds = [ROOM.world, { ...ROOM.world, moves: "any" }, { kind: "smooth", dimension: 2, ambient: 9 }];
  const kinds = ["oil", "ambulance", "tree", "deep-sea", "linear", "mountain-car", "pendulum"];
  for (const world of [...worlds, ...kinds.map((kind) => ({ kind }))]) {
    const experiment = { world, horizon: 7, episodes: 3 };
    const steered = [];
    const agent = (equipment) => ({ ...wanderer(equipment), observe: (step) => steered.push(step) });
    const mine = new Run(experiment, { agent });
    const theirs = new Run({ ...experiment, agent: { kind: "random" } });
    assert.deepEqual([...mine], [...theirs]);
    assert.equal(steered.length, 21);
  }
});

test("an agent is told the moment, and earns what the maze's rules say", () => {
  const moments = [];
  const corridor = { world: { rows: ["S..G"], moves: 4, goal_radius: 2 }, horizon: 5, episodes: 2 };
  const report = run(corridor, { agent: () => ({ act: (state, moment) => (moments.push([state, moment]), 0) }) });
  // It is paid for standing 3, 2, 1, 0 and 0 cells from the goal.
  assert.deepEqual([report.returns, report.regret, report.regret_is], [[2.5, 2.5], 0, "exact"]);
  assert.deepEqual(moments[6], [[1.5, 0.5], { episode: 2, step: 2 }]);
});

test("an agent measures with the run's metric, and only between states that it was given", () => {
  const equipped = (experiment, plugins) => {
    let equipment;
    const agent = (given) => ((equipment = given), { act: () => 0 });
    const step = new Run(experiment, { ...plugins, agent }).step();
    return { ...equipment, step };
  };
  const scaled = { ...ROOM, world: { ...ROOM.world, moves: 4 }, metric: { scale: 3, action_weight: 2 } };
  const { actions, range, horizon, episodes, distance, pairDistance, step } = equipped(scaled);
  assert.deepEqual([actions, range, horizon, episodes], [4, null, 12, 6]);
  assert.equal(distance(step.state, step.next), 3);
  assert.equal(pairDistance(step, { state: step.next, action: 2 }), 3 + 2 * 2);
  assert.throws(() => distance(step.state, [6.5, 2.5]), /Only a state that this run gave/);

  const own = equipped(scaled, { metric: (a, b) => 5 * euclid(a, b) });
  assert.equal(own.distance(own.step.state, own.step.next), 15);
  assert.deepEqual(equipped(OIL).range, [0, 1]);
  const linear = equipped({ world: { kind: "linear", features: 5 } });
  assert.equal(linear.features(linear.step).length, 5);
});

test("a metric in JavaScript gives the run of the same built-in one", () => {
  for (const agent of [{ model: "learned" }, { kind: "ucrl-fa", lipschitz: 1 }]) {
    const [built, other] = ["euclid", "discrete"].map((kind) => ({ ...ROOM, agent, metric: { kind } }));
    assert.equal(run(other, { metric: euclid }).digest, reportOf(built).digest);
    assert.notEqual(run(other).digest, reportOf(built).digest);
  }
  assert.equal(run(OIL, { metric: euclid }).digest, reportOf(OIL).digest);
});

test("a plug-in's error stops its run, keeps the results so far, and harms no other run", () => {
  const bystander = new Run(ROOM);
  const mistake = new RangeError("off the table");
  bystander.episode();
  const act = (_, { episode, step }) => {
    if (episode === 3 && step === 2) throw mistake;
    return 0;
  };
  const broken = new Run(ROOM, { agent: () => ({ act }) });
  const error = faultOf(() => broken.finish());
  assert.ok(error instanceof RunError);
  assert.equal(error.message, "The run stopped at episode 3, step 2. The agent's act failed: off the table");
  assert.equal(error.cause, mistake);
  assert.deepEqual([error.report.steps, error.report.returns.length, error.report.error], [25, 2, error.message]);
  assert.deepEqual([broken.report(), broken.error, faultOf(() => broken.step())], [error.report, error, error]);
  assert.deepEqual(bystander.finish(), reportOf(ROOM));
});

test("each mistake in a plug-in is named", () => {
  const fail = () => assert.fail("no luck");
  const acting = (act) => ({ agent: () => ({ act }) });
  const recurse = () => recurse();
  const measuring = ({ distance }) => ({ act: (state) => distance(state, state) });
  const mistakes = [
    [acting(() => 8), /step 1\. The agent's act failed: An action must be a whole number from 0 to 7, not 8/],
    [acting(() => NaN), /not NaN/],
    [acting(() => "1"), /must be a number, not "1"/],
    [acting(() => {}), /must be a number, not undefined/],
    [acting(async () => 1), /not a promise/],
    [acting(recurse), /act failed: Maximum call stack/],
    [acting((state) => state.push(1)), /act failed/],
    [{ agent: fail }, /set-up failed: no luck/],
    [{ agent: () => ({}) }, /function named act/],
    [{ agent: () => ({ act: () => 0, observe: fail }) }, /step 1\. The agent's observe failed: no luck/],
    [{ agent: () => ({ act: () => 0, observe: async () => {} }) }, /must not be async/],
    [{ metric: fail }, /The metric failed for \[0\.5, 0\.5\] and .*: no luck/],
    [{ metric: recurse }, /The metric failed .* Maximum call stack/],
    [{ metric: () => null }, /A distance must be a number, not null/],
    [{ metric: () => 1 }, /must be 0 from a state to itself/],
    [{ metric: (a, b) => Math.max(0, a[0] - b[0]) }, /must be symmetric/],
    [{ metric: fail, agent: measuring }, /step 1\. The metric failed .*: no luck/],
  ];
  for (const [plugins, message] of mistakes) assert.throws(() => run(ROOM, plugins), { name: "RunError", message });
  assert.equal(faultOf(() => run(ROOM, { metric: fail })).cause.message, "no luck");

  const selfish = new Run(ROOM, { metric: () => selfish.step() });
  assert.throws(() => selfish.finish(), /cannot step its own run/);
  assert.deepEqual(run(ROOM), reportOf(ROOM));
});

test("each mistake in a call is named", () => {
  const mistakes = [
    [() => run("galery"), /gallery/],
    [() => run("mine.json"), /looks like a file's name/],
    [() => run(), /not undefined/],
    [() => run(null), /must be a JSON object/],
    [() => run({ ...ROOM, episodes: 1e9 }), /episodes/],
    [() => run({ ...ROOM, metric: { action_weight: NaN } }), /"action_weight" is NaN/],
    [() => run({ ...ROOM, agent: wanderer }), /"agent" is a function\. Plug-ins are the second argument/],
    [() => run(ROOM, wanderer), /\{ agent, metric \}/],
    [() => run(ROOM, { agnet: wanderer }), /no plug-in "agnet"/],
    [() => run(ROOM, { agent: { kind: "random" } }), /must be a function/],
    [() => regretSvg(run(ROOM)), /reports by name/],
    [() => regretSvg({ life: run({ ...ROOM, agent: { reset: false } }) }), /life has no regret/],
  ];
  for (const [call, message] of mistakes) assert.throws(call, { message });

  const freed = new Run(ROOM, { agent: wanderer });
  freed.free();
  freed.free();
  assert.throws(() => freed.step(), /has been freed/);
});

test("a link names no code, whatever it is made to hold", () => {
  assert.throws(() => link({ ...ROOM, agent: { kind: "javascript", code: "process.exit(1)" } }), /agent\.kind/);
});

test("pictures keep names as text, and claim a link only if one repeats the run", () => {
  const plain = new Run(ROOM);
  const steered = new Run(ROOM, { agent: wanderer });
  const chart = regretSvg({ "<b>&": plain.finish(), mine: steered.finish() });
  assert.ok(chart.includes("&lt;b&gt;&amp; (exact)") && !chart.includes("<b>"));
  assert.ok(plain.mapSvg().includes(link(ROOM)) && plain.mapSvg().includes("after 72 steps"));
  assert.ok(steered.mapSvg().includes("Your agent") && !steered.mapSvg().includes("link"));
  assert.ok(new Run(OIL).mapSvg().includes("after 0 steps") && regretSvg({}).includes("Cumulative regret"));
});

test("a plug-in's run has a link that replays its finished episodes, with no code", () => {
  const steered = new Run(ROOM, { agent: wanderer });
  assert.throws(() => steered.replayLink("Mine"), /episode/);
  const first = [...steered.episode(), ...steered.episode()];
  steered.step();
  assert.deepEqual(
    show(steered.replayLink("Mine")).agent.actions,
    first.map(({ action }) => action),
  );
  const { digest, regret } = steered.finish();
  const replayed = steered.replayLink("Mine", "https://example.org/lab/#old");
  assert.ok(replayed.startsWith("https://example.org/lab/#v1."));
  assert.deepEqual([run(replayed).digest, run(replayed).regret, show(replayed).agent.name], [digest, regret, "Mine"]);
});
