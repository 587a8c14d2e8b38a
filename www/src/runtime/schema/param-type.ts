/**
 * Converts the generated JSON Schema, one level at a time, to the parameter types that controls
 * render.
 *
 * Only this module knows the layout of the schema, which `crates/params/src/schema.rs` writes. The
 * children of a type remain unconverted schemas, because parts can be recursive.
 */

import generated from "../../../generated/schema.json" with { type: "json" };
import type { Json } from "../../shared/json-path.ts";

/** The keywords that the generator uses. */
export interface Schema {
  "x-shape"?: string;
  "x-shorthand"?: boolean;
  "x-primary"?: boolean;
  "x-unit"?: string;
  "x-presets"?: { name: string; description: string }[];
  $ref?: string;
  $defs?: Record<string, Schema>;
  title?: string;
  description?: string;
  default?: Json;
  const?: string;
  format?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  anyOf?: Schema[];
  oneOf?: Schema[];
}

export const SETUP_SCHEMA = generated as unknown as Schema;

export type ParamType =
  | NumberType
  | ListType
  | PartType
  | { type: "flag" | "text" | "code"; help: string }
  | { type: "choice"; help: string; options: SelectOption[] }
  | { type: "record"; help: string; fields: SchemaField[] }
  | { type: "optional"; help: string; inner: Schema };

export interface NumberType {
  type: "number";
  help: string;
  integer: boolean;
  minimum: number;
  maximum: number;
  unit: string;
  /**
   * Whether the value is a classic heading in degrees, which may be displayed in another angle
   * convention.
   */
  heading: boolean;
}

export interface ListType {
  type: "list";
  help: string;
  item: Schema;
  minItems: number;
  maxItems: number;
}

export interface PartType {
  type: "part";
  /** The name of the family, such as `drive`. */
  family: string;
  help: string;
  kinds: (SelectOption & { fields: SchemaField[] })[];
}

export interface SelectOption {
  name: string;
  help: string;
}

export interface SchemaField {
  key: string;
  label: string;
  schema: Schema;
  /** Whether the field is visible by default. Other fields are collapsed. */
  primary: boolean;
}

export function getParamType(schema: Schema): ParamType {
  const help = schema.description ?? "";
  const alternatives = listCanonicalSchemas(schema);
  const [firstAlternative = schema] = alternatives;
  const type = schema["x-shape"];
  switch (type) {
    case "number":
    case "integer": {
      const { minimum = 0, maximum = 1, "x-unit": unit = "" } = schema;
      const [integer, heading] = [type === "integer", schema.format === "heading"];
      return { type: "number", help, integer, minimum, maximum, unit, heading };
    }
    case "flag":
    case "text":
    case "code":
      return { type, help };
    case "choice":
      return { type, help, options: (schema.oneOf ?? []).map(createSelectOption) };
    case "list": {
      const { items: item = {}, minItems = 0, maxItems = Infinity } = firstAlternative;
      return { type, help, item, minItems, maxItems };
    }
    case "record":
      return { type, help, fields: listSchemaFields(schema) };
    case "part": {
      const kinds = alternatives.map((kind) => ({
        ...createSelectOption(kind),
        fields: listSchemaFields(kind),
      }));
      return { type, help, family: getDefinitionName(schema) ?? "", kinds };
    }
    case "optional":
      return { type, help, inner: firstAlternative };
    default:
      throw new Error(`Unsupported "x-shape" value in the schema: ${type}. Add a control for it.`);
  }
}

/** Returns the fields of a record or of one kind of part, excluding `kind`. */
export function listSchemaFields(record: Schema): SchemaField[] {
  const properties = record.properties ?? listCanonicalSchemas(record)[0]?.properties ?? {};
  return Object.entries(properties)
    .filter(([, schema]) => schema.const === undefined)
    .map(([key, schema]) => ({
      key,
      label: schema.title ?? key,
      schema,
      primary: schema["x-primary"] === true,
    }));
}

/** Returns the minimal JSON for a new value of `schema`. Parsing fills in the defaults. */
export function createInitialValue(schema: Schema): Json {
  if (schema.default !== undefined && schema.default !== null) return schema.default;
  const paramType = getParamType(schema);
  switch (paramType.type) {
    case "number":
      return paramType.minimum;
    case "flag":
      return false;
    case "text":
    case "code":
      return "";
    case "choice":
      return paramType.options[0]?.name ?? "";
    case "list":
      return Array.from({ length: paramType.minItems }, () => createInitialValue(paramType.item));
    case "record":
      return {};
    case "part":
      return { kind: paramType.kinds[0]?.name ?? "" };
    case "optional":
      return null;
  }
}

/**
 * Returns the alternatives of `schema` that a resolved setup uses. Controls never write shorthands.
 */
function listCanonicalSchemas(schema: Schema): Schema[] {
  const name = getDefinitionName(schema);
  const definition = name === undefined ? schema : SETUP_SCHEMA.$defs?.[name];
  return (definition?.anyOf ?? []).filter((alternative) => !alternative["x-shorthand"]);
}

function getDefinitionName(schema: Schema): string | undefined {
  return schema.$ref?.replace("#/$defs/", "");
}

function createSelectOption(schema: Schema): SelectOption {
  return { name: schema.const ?? schema.title ?? "", help: schema.description ?? "" };
}
