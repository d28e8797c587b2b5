// The experiment that an embedded page opens with.

import { Experiment, examples } from "../../pkg/sightline.js";
import { fieldsOf } from "../lab/form.js";
import { messageOf } from "../ui/dom.js";
import { quoted } from "./options.js";

/** @import { Field } from "../engine/types.js" */
/** @import { Options } from "./options.js" */

/**
 * @param {Options} options
 * @param {string} hash
 * @param {(error: string) => void} complain
 * @returns {string} Its link.
 */
export function openingLink(options, hash, complain) {
  let experiment = source(options, hash, complain);
  for (const setting of options.set) {
    try {
      const before = experiment;
      experiment = withSetting(before, setting);
      before.free();
    } catch (error) {
      complain(`set could not apply ${quoted(setting)}. ${messageOf(error)}`);
    }
  }
  for (const path of strayControls(experiment, options.controls))
    complain(`controls has no ${quoted(path)} in this experiment.`);
  const link = experiment.link();
  experiment.free();
  return link;
}

/**
 * @param {Options} options
 * @param {string} hash
 * @param {(error: string) => void} complain
 */
function source({ example, experiment }, hash, complain) {
  try {
    if (example) return Experiment.example(example);
    if (experiment) return Experiment.fromText(experiment);
    if (hash.length > 1) return Experiment.fromLink(hash);
  } catch (error) {
    const what = example ? "example" : experiment ? "experiment" : "The link";
    complain(`${what} could not be opened, so this is the first example. ${messageOf(error)}`);
  }
  return Experiment.example(examples()[0].name);
}

/**
 * @param {Experiment} experiment
 * @param {string} setting `path=value`, where the value is JSON or a bare word.
 */
function withSetting(experiment, setting) {
  const [, path, value] = setting.match(/^([^=]+)=(.+)$/s) ?? [];
  if (!path) throw new Error("Write it as path=value.");
  return experiment.with(path, isJson(value) ? value : JSON.stringify(value));
}

/** @param {string} text */
function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** @type {(experiment: Experiment) => Field[]} */
const fieldsIn = (experiment) => experiment.form().flatMap(fieldsOf);

/**
 * The controls that name no field: neither now, nor after a choice in one of the others.
 * @param {Experiment} experiment
 * @param {string[]} controls
 */
function strayControls(experiment, controls) {
  const stray = new Set(controls);
  const fields = fieldsIn(experiment);
  for (const { path } of fields) stray.delete(path);
  for (const { path, param } of fields.filter((field) => controls.includes(field.path))) {
    for (const { name } of stray.size > 0 && param.domain.type === "choice" ? param.domain.options : []) {
      try {
        const other = experiment.with(path, JSON.stringify(name));
        for (const field of fieldsIn(other)) stray.delete(field.path);
        other.free();
      } catch {
        // A choice that is refused brings no fields.
      }
    }
  }
  return stray;
}
