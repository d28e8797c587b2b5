// The elements of the code's card. They are made at first use, so the first load carries none of them.

import styles from "../../styles/code.css" with { type: "text" };
import { HAS_PYTHON } from "../sandbox/python-files.js";
import { box, element } from "../ui/dom.js";
import { TOPICS, manualLink } from "../ui/manual.js";
import { OutputPanel } from "./output-panel.js";

const KEYS = "Ctrl+Enter runs. Tab indents, and after Esc it leaves the box.";

export function addPanel() {
  /** @type {(label: string, attributes?: Record<string, string>) => HTMLButtonElement} */
  const action = (label, attributes = {}) => element("button", { type: "button", ...attributes }, label);
  const python = new Option(HAS_PYTHON ? "Python" : "Python (only on the site)", "python");
  python.disabled = !HAS_PYTHON;
  const parts = {
    language: element("select", { "aria-label": "Language" }, new Option("JavaScript", "javascript"), python),
    source: element("select", { "aria-label": "Starters and drafts" }),
    close: action("✕", { class: "quiet", "aria-label": "Close the editor", title: "Your draft is kept" }),
    text: element("div", { class: "text" }),
    run: action("Run my agent", { id: "run-code", class: "primary", "aria-keyshortcuts": "Control+Enter" }),
    stop: action("Stop", { id: "stop-code", "aria-disabled": "true" }),
    progress: element("progress", { "aria-label": "Progress of your code", hidden: "" }),
    resume: action("Go on with your draft", { hidden: "" }),
    download: action("Download", { class: "quiet", title: "Save the code as a file" }),
    fault: element("p", { id: "code-fault", class: "advice", role: "alert" }),
    status: element("p", { id: "code-status", role: "status" }),
    output: new OutputPanel(),
    reference: element("div", { class: "reference" }),
  };
  const root = element(
    "section",
    { id: "code", class: "card code", "aria-label": "Your agent", hidden: "" },
    element("header", {}, element("h2", {}, "Your agent"), parts.source, parts.language, parts.close),
    parts.text,
    element("div", { class: "row" }, parts.run, parts.stop, parts.resume, parts.progress, parts.download),
    element("div", { class: "news" }, parts.fault, parts.status),
    parts.output.root,
    element("details", {}, element("summary", {}, "Reference: what your code is given"), parts.reference),
    element("p", { id: "code-keys", class: "help" }, KEYS),
    manualLink(TOPICS.code),
  );
  document.head.append(element("style", {}, styles));
  box("playground").prepend(root);
  return { root, ...parts };
}
