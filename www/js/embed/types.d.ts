// What an embedded page and the Lab tell each other.

import type { Mode, Panel } from "../engine/types.js";

/** Where an embedded page gets its options and its link. `site` is the URL of the full playground. */
export interface Place {
  search: string;
  hash: string;
  site?: string;
}

/** What the playground needs to know when it is a figure in another page. */
export interface Embedding {
  /** Of the experiment to open. */
  link: string;
  controls: string[];
  layers?: string[];
  speed?: number;
  theme?: string;
  isLocked: boolean;
  /** Stands in for the address bar. */
  address: { show(link: string, more?: boolean): void };
  /** Called once, with the first run loaded and paused. */
  start(runner: import("../engine/runner.js").Runner): void;
  /** Called after each snapshot. */
  notice(): void;
  /** Nothing means as on the full page. */
  modeAfterEdit(): Mode | undefined;
}

/** What the playground shows now, for the Embed dialog to make a figure of. */
export interface Shown {
  link: string;
  title: string;
  form: Panel[];
  layers: string[];
  speed: number;
}
