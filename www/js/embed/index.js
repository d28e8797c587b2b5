// The one way in to embedding, which is loaded only when it is used. A second would split the first load's scripts
// into more pieces, and they would compress worse.

export { openDialog } from "./dialog.js";
export { openFigure } from "./page.js";
