// Beat it: the user explores a maze under fog, and then sees their run beside the agent's, and a challenger's.

import { Play } from "../../pkg/sightline.js";
import { besideOf, opened } from "../app/opened.js";
import { printed } from "../charts/series.js";
import { HandMap } from "../race/hand-map.js";
import { finalRegret } from "../race/race-chart.js";
import { Announcer } from "../ui/announcer.js";
import { box, button, byId, element, fill, messageOf, rich } from "../ui/dom.js";
import { warn } from "../ui/notices.js";

/** @import { Opened } from "../app/opened.js" */
/** @import { News, Store } from "../app/store.js" */
/** @import { Theme } from "../ui/theme.js" */
/** @import { Entrant, PlayStatus, Snapshot } from "../engine/types.js" */
/** @import { Stage } from "./stage.js" */

const NAMELESS = "A friend";
/** Regrets that differ by less than is shown are a draw. */
const DRAW = 0.05;

export class Challenge {
  #store;
  #stage;
  #map;
  #name = byId("player-name", HTMLInputElement);
  #announcer = new Announcer("beat-it");
  /** The agent is the last. @type {Entrant[]} */
  #rivals = [];
  /** The agent, as a view's `beside`. */
  #agent = {};
  #length = { horizon: 1, episodes: 1 };
  #isOver = false;

  /**
   * @param {Store} store
   * @param {Theme} theme
   * @param {Stage} stage
   * @param {{ copyLink: (about: string) => void, newMaze: () => void }} listener
   */
  constructor(store, theme, stage, { copyLink, newMaze }) {
    this.#store = store;
    this.#stage = stage;
    this.#map = new HandMap(byId("hand-map", HTMLCanvasElement), theme, (status) => this.#report(status), {
      collects: true,
    });
    this.#name.addEventListener("input", () => this.#publish());
    box("challenge-form").addEventListener("submit", (event) => {
      event.preventDefault();
      copyLink("Your friend plays the same maze, against your run.");
    });
    button("new-maze").addEventListener("click", newMaze);
  }

  /**
   * @param {Opened} document
   * @param {News["race"]} news
   */
  take(document, { isOpening }) {
    if (!isOpening && this.#isOver) return;
    const { experiment, link, world, horizon, episodes } = document;
    const beside = besideOf(document);
    const challenger = beside
      ? [{ link, label: document.agent.name ?? NAMELESS, ink: /** @type {const} */ ("s5") }]
      : [];
    this.#rivals = [...challenger, { link: beside?.link() ?? link, label: "The agent", ink: "s1" }];
    this.#agent = JSON.parse((beside ?? experiment).asBeside());
    beside?.free();
    this.#length = { horizon, episodes };
    this.#stage.close();
    this.#showPhase(false);
    const lead = beside ? [element("strong", {}, challenger[0].label), " has challenged you. "] : [];
    box("challenge-rules").replaceChildren(
      ...lead,
      `A goal is hidden in the fog. You have ${episodes} tries of ${horizon} steps, and each step near the goal pays. Find it early, and go straight back.`,
    );
    try {
      this.#map.start(new Play(experiment, false), world.rows ?? []);
      this.#map.focus();
    } catch (error) {
      warn(messageOf(error));
    }
  }

  leave() {
    this.#map.stop();
    box("hand").hidden = true;
  }

  /** @param {boolean} isOver */
  #showPhase(isOver) {
    this.#isOver = isOver;
    for (const id of ["hand", "challenge-playing"]) box(id).hidden = isOver;
    box("challenge-over").hidden = !isOver;
  }

  /** @param {PlayStatus} status */
  #report({ steps, earning, returns, hasSeenGoal, isAtGoal, isOver, surroundings }) {
    if (isOver) return this.#finish();
    const { horizon, episodes } = this.#length;
    const news = isAtGoal ? "You are on the goal!" : hasSeenGoal ? "Head for the goal." : "Look for the goal.";
    const line = `**${news}** Try ${returns.length + 1} of ${episodes}, with ${horizon - steps} steps left.`;
    fill(box("hand-status"), line, rich);
    this.#announcer.say(`${box("hand-status").textContent} ${surroundings}.`);
    const latest = [...returns, earning].map((earned, episode) => [episode + 1, printed(earned, 1)]).slice(-4);
    fill(box("tries"), latest, () =>
      latest.map(([episode, earned]) =>
        element("li", {}, `Try ${episode} earned `, element("strong", {}, `${earned}`)),
      ),
    );
  }

  #finish() {
    if (this.#isOver) return;
    this.#showPhase(true);
    const link = this.#publish();
    if (!link) return;
    const entrants = [{ link, label: "You", ink: /** @type {const} */ ("s4") }, ...this.#rivals];
    const view = { at: this.#length.horizon * this.#length.episodes };
    fill(box("verdict"), "Running the agent…", rich);
    this.#stage.start(
      { entrants, followed: null, view, onSnapshot: (lanes) => lanes && this.#judge(lanes, entrants) },
      "paused",
    );
  }

  /** From now on the page's link is a challenge with this run in it. Returns the link of the run alone. */
  #publish() {
    try {
      const recording = this.#map.play?.recording(this.#name.value.trim() || NAMELESS);
      if (!recording) return undefined;
      const run = opened(recording);
      const { title, note } = this.#store.race?.view ?? {};
      this.#store.editRace({ ...run, view: { title, note, beside: this.#agent } }, "paused");
      return run.link;
    } catch (error) {
      return void warn(messageOf(error));
    }
  }

  /**
   * @param {Snapshot[]} lanes
   * @param {Entrant[]} entrants
   */
  #judge(lanes, entrants) {
    const regrets = lanes.map(finalRegret).filter((regret) => regret !== undefined);
    if (regrets.length < lanes.length) return;
    const [own, ...others] = regrets;
    const outcomes = others.map((regret, place) => {
      const rival = place === others.length - 1 ? "the agent" : entrants[place + 1].label;
      return `${Math.abs(own - regret) < DRAW ? "drew with" : own < regret ? "beat" : "lost to"} ${rival}`;
    });
    const scores = entrants.map(({ label }, lane) => `${label} missed ${printed(regrets[lane], 1)}.`).join(" ");
    const verdict = `You ${outcomes.join(", and ")}.`;
    fill(box("verdict"), [verdict, scores], () => [element("strong", {}, verdict), ` ${scores}`]);
    this.#announcer.say(`${verdict} ${scores}`);
  }
}
