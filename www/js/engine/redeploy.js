// A tab that outlives a redeploy asks for scripts that are gone. A reload fixes that, and the address keeps the work.

import { warn } from "../ui/notices.js";
import { isRedeployed } from "./sources.js";

/** Due whenever one of the page's own files did not come. */
export async function offerReloadIfRedeployed() {
  if (!(await isRedeployed())) return;
  warn("Sightline has been updated since this page was opened. Reload to go on: the address keeps your experiment.", {
    label: "Reload",
    act: () => location.reload(),
  });
}
