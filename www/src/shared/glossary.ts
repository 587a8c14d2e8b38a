/** Parses a glossary, and finds its terms in labels and help text. */

export interface GlossaryEntry {
  term: string;
  definition: string;
}

/** More definitions than this would hide the help text that they explain. */
const MAX_ENTRY_COUNT = 2;
/**
 * Terms that are also everyday words, or that occur in most help texts. These match only a label
 * that consists of the term.
 */
const WHOLE_LABEL_TERMS = new Set(
  "Challenge Danger Drive Figure Link Moment Part Radar Replay Segment Setup Store Turn".split(" "),
);

export class Glossary {
  readonly #entries: (GlossaryEntry & { pattern: RegExp })[];

  /** `markdown` has a table row `| **Term** | Definition |` for each term. */
  constructor(markdown: string) {
    const rows = markdown.matchAll(/^\| \*\*(.+?)\*\* \| (.+?) \|\s*$/gm);
    this.#entries = Array.from(rows, ([, term = "", definition = ""]) => ({
      term,
      definition,
      pattern: createTermPattern(term),
    })).sort((a, b) => b.term.length - a.term.length);
  }

  /**
   * Returns the entries of the terms in `label`, then of those in `help`, longest term first.
   * "Virtual wave" does not also count as "Wave".
   */
  findEntries(label: string, help = ""): GlossaryEntry[] {
    const matches = new Set<GlossaryEntry>();
    for (let text of [label, help]) {
      for (const entry of this.#entries) {
        const remainder = text.replace(entry.pattern, "\n");
        if (remainder !== text) matches.add(entry);
        text = remainder;
      }
    }
    return [...matches].slice(0, MAX_ENTRY_COUNT);
  }
}

/** Matches `term` and its plural in any case, with a space or a hyphen between its words. */
function createTermPattern(term: string): RegExp {
  const words = term.split(/[ -]|(?<=[a-z])(?=[A-Z][a-z])/).map((word) => RegExp.escape(word));
  const source = `${words.join("[ -]?")}s?`;
  return new RegExp(WHOLE_LABEL_TERMS.has(term) ? `^${source}$` : `\\b${source}\\b`, "gi");
}
