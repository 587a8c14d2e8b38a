//! Converts Rust values and errors to typed JavaScript values.

use serde::Serialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wavebreak_params::InputError;

/// The result of an export. JavaScript receives the error as an exception.
pub type JsResult<T> = Result<T, JsValue>;

#[wasm_bindgen(typescript_custom_section)]
const TYPES_IMPORT: &str = r#"import type * as types from "./types.ts";"#;

/// Declares the return types of exports.
///
/// `JsName: "types.Name" = RustType;` declares `JsName`, whose `new` converts a `RustType` with the
/// function after `using`. The generator emits the TypeScript declaration of `RustType`, and fails
/// if the literal is not its TypeScript name.
macro_rules! declare_js_types {
    (using $convert:path; $($js_type:ident: $name:literal = $rust_type:ty;)+) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        extern "C" {
            $(
                #[wasm_bindgen(typescript_type = $name)]
                pub type $js_type;
            )+
        }

        $(impl $js_type {
            pub fn new(value: &$rust_type) -> $crate::convert::JsResult<Self> {
                $convert(value).map(wasm_bindgen::JsCast::unchecked_into)
            }
        })+

        #[cfg(feature = "typescript")]
        pub fn add_declarations(declarations: &mut $crate::declarations::Declarations) {
            $(declarations.add_type::<$rust_type>($name);)+
        }
    };
}
pub(crate) use declare_js_types;

/// A JSON value that is an object, such as a setup, a bot or a job.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "serde_json::Map<String, Value>"))]
pub struct JsonObject(pub Value);

declare_js_types! {
    using convert_json_object;
    JsJsonObject: "types.JsonObject" = JsonObject;
}

fn convert_json_object(object: &JsonObject) -> JsResult<JsValue> {
    convert_json(&object.0)
}

/// Converts `value` through its text, which needs no serializer for `Value` in the bundle.
pub fn convert_json(value: &Value) -> JsResult<JsValue> {
    Ok(parse_valid_json(&value.to_string()))
}

#[wasm_bindgen]
extern "C" {
    /// Unlike `js_sys::JSON::parse`, does not catch exceptions. With valid `text`, an exception is
    /// an internal failure, which must reach trap recovery.
    #[wasm_bindgen(js_namespace = JSON, js_name = parse)]
    pub fn parse_valid_json(text: &str) -> JsValue;
}

/// Converts `value` to plain objects and arrays, with `null` for `None`.
pub fn convert_value(value: &(impl Serialize + ?Sized)) -> JsResult<JsValue> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Converts `error` to an `Error` that also has its fields.
pub fn convert_error(error: InputError) -> JsValue {
    let js_error = js_sys::Error::new(&error.to_string());
    match convert_value(&error) {
        Ok(fields) => js_sys::Object::assign(&js_error, fields.unchecked_ref()).into(),
        Err(conversion_error) => conversion_error,
    }
}
