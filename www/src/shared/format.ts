/** Formats numbers and names for display. */

/**
 * Formats `value` with thousands separators. `Intl` would take longer to initialize than the rest
 * of the page.
 */
export function formatInteger(value: number): string {
  return value.toFixed(0).replaceAll(/\B(?=(\d{3})+$)/g, ",");
}

/** Formats `count` with its noun: "1 wave", "1,200 waves". */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatInteger(count)} ${count === 1 ? singular : plural}`;
}

/** Formats `value` with a Unicode minus sign, which is omitted if the value rounds to zero. */
export function formatFixed(value: number, decimalCount: number): string {
  const digits = Math.abs(value).toFixed(decimalCount);
  return value < 0 && Number(digits) !== 0 ? `−${digits}` : digits;
}

export function formatSigned(value: number, decimalCount: number): string {
  const text = formatFixed(value, decimalCount);
  return Number(text) > 0 ? `+${text}` : text;
}

/** Formats `value` with about three significant digits and no trailing zeros. */
export function formatCompact(value: number): string {
  const magnitude = Math.abs(value);
  const text = formatFixed(value, magnitude >= 100 ? 0 : magnitude >= 10 ? 1 : 2);
  return text.includes(".") ? text.replace(/\.?0+$/, "") : text;
}

export function appendUnit(text: string, unit: string): string {
  return unit === "" || unit === "°" || unit === "%" ? text + unit : `${text} ${unit}`;
}

/** Returns a title such as "walls v spinner" or "A melee of 5". */
export function formatBattleTitle(bots: readonly { name: string }[]): string {
  return bots.length > 2 ? `A melee of ${bots.length}` : bots.map(({ name }) => name).join(" v ");
}

/** Formats `ratio`, from 0 to 1, as a percentage. */
export function formatPercent(ratio: number | null, decimalCount = 1): string {
  return ratio === null ? "–" : `${(100 * ratio).toFixed(decimalCount)}%`;
}

/** Converts a key such as `reverse_chance` to a label such as "Reverse chance". */
export function formatKeyLabel(key: string): string {
  return capitalizeFirstLetter(key.replaceAll(/[_-]/g, " "));
}

export function capitalizeFirstLetter(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
