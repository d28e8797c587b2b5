// The one way in to sharing, embedding and the bandit game, which are loaded only when they are used. A second would split the first
// load's scripts into more pieces, and they would compress worse.

export { openFigure } from "../embed/page.js";
export { openBanditDialog } from "../race/bandit-dialog.js";
export { openShareDialog } from "../share/dialog.js";
