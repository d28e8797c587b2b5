// The one way in to sharing, homework, embedding, code, the metric's report and the bandit game, which are loaded only when they are used. A second would split the first
// load's scripts into more pieces, and they would compress worse.

export { codePanel } from "../code/panel.js";
export { performCodeRuns } from "../code/study-code.js";
export { openFigure } from "../embed/page.js";
export { openMarksDialog } from "../homework/marks-dialog.js";
export { MetricReport } from "../metric/report.js";
export { openBanditDialog } from "../race/bandit-dialog.js";
export { openShareDialog } from "../share/dialog.js";
