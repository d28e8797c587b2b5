// What a student is told when the marking goes wrong.

export const NOT_INSTALLED = "Sightline is not installed in this folder. Run npm install, as README.md says.";

/** The starter's own files, and the library, in which the student has made no mistake. */
const NOT_THEIRS = /node_modules|\/dist\/api\.js|\/(task|check)\.js/;

/**
 * The message, after the file and line in the student's own code if the fault has one.
 * @param {any} fault
 */
export function explain(fault) {
  const frames = String(fault?.cause?.stack ?? fault?.stack ?? "").split("\n");
  const places = frames
    .filter((frame) => !NOT_THEIRS.test(frame))
    .map((frame) => frame.match(/\/([^/]+\.js):(\d+):\d+/));
  const [, file, line] = places.find(Boolean) ?? [];
  return `${file ? `${file}, line ${line}: ` : ""}${fault?.message ?? fault}`;
}
