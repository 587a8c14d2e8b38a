/** Like Lit's `styleMap`, but never writes the attribute, which a content security policy forbids. */

import { noChange } from "lit";
import { type AttributePart, Directive, directive } from "lit/directive.js";

type StyleProperties = Record<string, string | number | undefined>;

export const applyStyles = directive(
  class extends Directive {
    render(_: StyleProperties): unknown {
      return noChange;
    }

    override update({ element }: AttributePart, [properties]: [StyleProperties]): unknown {
      for (const [name, value] of Object.entries(properties)) {
        element.style.setProperty(name, String(value ?? ""));
      }
      return noChange;
    }
  },
);
