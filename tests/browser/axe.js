import AxeBuilder from "@axe-core/playwright";
import { expect } from "./fixtures.js";

// Checks one part of the page, in light and in dark.
export async function expectNoViolations(page, part = "html") {
  await expect(page.locator(part)).toBeVisible();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const text = colorScheme === "dark" ? "rgb(238, 240, 246)" : "rgb(27, 32, 51)";
    await expect(page.locator("html")).toHaveCSS("color", text);
    // The legacy mode is the quicker, and differs only for frames of other origins.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], iframes: false });
    const { violations } = await axe.include(part).analyze();
    const errors = violations
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
    expect(errors, `${part}, ${colorScheme}`).toEqual([]);
  }
}
