//! Parameters that are declared once.
//!
//! [`params!`], [`choice!`] and [`family!`] declare a Rust type together with its [`ParamType`]:
//! help text, ranges, units and defaults. That descriptor drives validation
//! ([`Resolver::resolve_value`]), the minimal JSON form ([`Resolver::minimize_value`]) and the JSON
//! Schema ([`SchemaBuilder`]). This crate has no dependency on the game.

mod descriptor;
mod deserialize;
mod editor;
mod error;
mod json5_parser;
mod macros;
mod minimize;
mod parameter_path;
mod resolve;
mod schema;
mod script_parameters;

pub use descriptor::{
    EnumVariant, FieldDescriptor, ParamType, StructDescriptor, UnionDescriptor, ValueRange,
    VariantDescriptor,
};
pub use deserialize::{Param, WithCacheKey, WithKindName};
pub use editor::{FieldKey, KindKey, ParamEditor};
pub use error::InputError;
pub use json5_parser::parse_json5;
pub use parameter_path::{ParameterPath, ResolvedParameter};
pub use resolve::{Resolver, count_objects, count_parts};
pub use schema::{SchemaBuilder, allow_schema_key, remove_schema_key};
pub use script_parameters::{ScriptParameter, ScriptSource};
pub use serde_json::Value;
