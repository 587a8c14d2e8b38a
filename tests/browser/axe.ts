/** An assertion that runs axe's accessibility rules. */

import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** The only rules whose result depends on the theme. */
const COLOR_RULES = ["color-contrast", "link-in-text-block"];

/**
 * Soft-asserts that `page` has no serious or critical violation in any of `themes`. The last theme
 * remains active.
 */
export async function expectAccessible(
  page: Page,
  description: string,
  themes: readonly ("light" | "dark")[] = ["dark", "light"],
): Promise<void> {
  for (const colorScheme of themes) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      // Finishes CSS transitions, because an intermediate color has the contrast of neither theme.
      for (const animation of document.getAnimations())
        if (animation instanceof CSSTransition) animation.finish();
    });
    // Legacy mode does not open a second page, which only cross-origin frames need.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    if (colorScheme !== themes.at(-1)) axe.withRules(COLOR_RULES);
    const violations = (await axe.analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`);
    expect.soft(violations, `${description}, ${colorScheme}`).toEqual([]);
  }
}
