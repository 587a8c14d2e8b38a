//! Converts resolved JSON to the declared Rust type.

use std::rc::Rc;

use crate::{InputError, ParamType, Value};

pub trait Param: Sized {
    fn get_param_type() -> ParamType;

    /// Builds the value from JSON that [`crate::Resolver::resolve_value`] has validated and
    /// completed with defaults.
    fn from_resolved_json(value: &Value) -> Result<Self, InputError>;

    #[inline(never)]
    #[cold]
    fn read_field(object: &Value, name: &str) -> Result<Self, InputError> {
        Self::from_resolved_json(&object[name]).map_err(|error| error.prepend_key(name))
    }
}

macro_rules! plain_params {
    ($($type:ty: $shape:ident, $read:expr;)+) => {$(
        impl Param for $type {
            fn get_param_type() -> ParamType {
                ParamType::$shape
            }

            #[cold]
            fn from_resolved_json(value: &Value) -> Result<Self, InputError> {
                ($read)(value).ok_or_else(InputError::from_unresolved_value)
            }
        }
    )+};
}

plain_params! {
    f64: Number, Value::as_f64;
    f32: Number, |value: &Value| value.as_f64().map(|number| number as f32);
    u32: Integer, |value: &Value| value.as_u64().map(|number| number as u32);
    bool: Boolean, Value::as_bool;
    String: Text, |value: &Value| value.as_str().map(String::from);
}

impl<T: Param> Param for Option<T> {
    fn get_param_type() -> ParamType {
        ParamType::Optional(T::get_param_type)
    }

    #[cold]
    fn from_resolved_json(value: &Value) -> Result<Self, InputError> {
        (!value.is_null()).then(|| T::from_resolved_json(value)).transpose()
    }
}

impl<T: Param> Param for Vec<T> {
    fn get_param_type() -> ParamType {
        ParamType::List(T::get_param_type)
    }

    #[cold]
    fn from_resolved_json(value: &Value) -> Result<Self, InputError> {
        let items = value.as_array().ok_or_else(InputError::from_unresolved_value)?;
        items
            .iter()
            .enumerate()
            .map(|(index, item)| {
                T::from_resolved_json(item).map_err(|error| error.prepend_index(index))
            })
            .collect()
    }
}

/// A parameter with its canonical JSON text. Two keys are equal exactly when the parameters are
/// equal.
#[derive(Clone)]
pub struct WithCacheKey<T> {
    pub value: T,
    pub key: Rc<str>,
}

impl<T: Param> Param for WithCacheKey<T> {
    fn get_param_type() -> ParamType {
        T::get_param_type()
    }

    #[cold]
    fn from_resolved_json(value: &Value) -> Result<Self, InputError> {
        Ok(Self { value: T::from_resolved_json(value)?, key: value.to_string().into() })
    }
}

/// A part with the name of its kind. A struct takes the kind of its first field.
#[derive(Clone)]
pub struct WithKindName<T> {
    pub value: T,
    pub name: Rc<str>,
}

impl<T: Param> Param for WithKindName<T> {
    fn get_param_type() -> ParamType {
        T::get_param_type()
    }

    #[cold]
    fn from_resolved_json(value: &Value) -> Result<Self, InputError> {
        let part = match T::get_param_type() {
            ParamType::Struct(descriptor) => {
                descriptor.get_shorthand_field().map_or(value, |field| &value[field.name])
            }
            _ => value,
        };
        Ok(Self {
            value: T::from_resolved_json(value)?,
            name: part["kind"].as_str().unwrap_or_default().into(),
        })
    }
}
