/** Sucrase ships these types in a different directory from the module that they describe. */

declare module "sucrase/dist/esm/parser/tokenizer/state.js" {
  export { default } from "sucrase/dist/types/parser/tokenizer/state";
}
