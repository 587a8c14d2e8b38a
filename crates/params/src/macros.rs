//! The macros that declare parameters.

/// Declares a struct whose fields are parameters, and after them its private state.
///
/// ```
/// wavebreak_params::params! {
///     /// Circles the enemy.
///     pub struct OrbitDrive as "Orbit" {
///         /// The distance to keep from the enemy, in pixels.
///         distance as "distance": f64 = 400, in 100..=800 "px", primary;
///         /// Whether to start clockwise.
///         is_clockwise as "clockwise" label "Start clockwise": bool = true;
///     }
///     state {
///         turn_count: u32,
///     }
/// }
/// ```
///
/// The string after each `as` is the stored name: the struct's name in the schema, or the field's
/// JSON key. Links, saved bots and bot IDs depend on those and on the field order, and never on a
/// Rust identifier.
///
/// A field's label in the page is its Rust name, as in "Distance", unless `label` overrides it.
///
/// `const NAME` after a key and its label declares a [`FieldKey`](crate::FieldKey), for code that edits the JSON.
///
/// Doc comments are the user's help text. Defaults are JSON5. State starts as its `Default`.
/// A closing `then method;` runs `fn method(&mut self) -> Result<(), InputError>` on each value read,
/// to check parameters against each other or to derive state from them.
#[macro_export]
macro_rules! params {
    (
        $(#[doc = $help:literal])+
        $vis:vis struct $name:ident as $schema_name:literal {
            $(
                $(#[doc = $field_help:literal])+
                $field_vis:vis $field:ident as $key:literal $(label $label:literal)?
                    $(const $constant:ident)?: $type:ty = $default:tt
                    $(, in $min:literal..=$max:literal $($unit:literal)?)? $(, primary$($primary:lifetime)?)?;
            )*
        }
        $(state { $($(#[$state_doc:meta])* $state_vis:vis $state:ident: $state_type:ty,)+ })?
        $(then $validate:ident;)?
    ) => {
        $(#[doc = $help])+
        #[derive(Clone)]
        $vis struct $name {
            $($(#[doc = $field_help])+ $field_vis $field: $type,)*
            $($($(#[$state_doc])* $state_vis $state: $state_type,)+)?
        }

        $($(impl $name {
            pub const $constant: $crate::FieldKey<Self, $type> = $crate::FieldKey::new($key);
        })?)*

        impl $crate::Param for $name {
            fn get_param_type() -> $crate::ParamType {
                $crate::ParamType::Struct(&const { $crate::StructDescriptor {
                    name: $schema_name,
                    help: $crate::help!($($help)+),
                    fields: &[$($crate::FieldDescriptor {
                        name: $key,
                        #[cfg(not(target_arch = "wasm32"))]
                        label: $crate::first!($($label,)? stringify!($field)),
                        help: $crate::help!($($field_help)+),
                        get_type: <$type as $crate::Param>::get_param_type,
                        default: stringify!($default),
                        range: $crate::first!(
                            $($crate::ValueRange { min: $min as f64, max: $max as f64, unit: concat!($($unit)?) },)?
                            $crate::ValueRange::UNCONSTRAINED
                        ),
                        is_primary: $crate::first!($($($primary)? true,)? false),
                    }),*],
                } })
            }

            #[cold]
            fn from_resolved_json(_value: &$crate::Value) -> Result<Self, $crate::InputError> {
                #[allow(unused_mut)]
                let mut instance = Self {
                    $($field: $crate::Param::read_field(_value, $key)?,)*
                    $($($state: Default::default(),)+)?
                };
                $(instance.$validate()?;)?
                Ok(instance)
            }
        }
    };
}

/// Declares an enum whose variants a setup selects by name.
#[macro_export]
macro_rules! choice {
    (
        $(#[$doc:meta])*
        $vis:vis enum $name:ident { $($(#[doc = $help:literal])+ $variant:ident = $text:literal,)+ }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $name { $($(#[doc = $help])+ $variant,)+ }

        impl $name {
            pub fn get_name(self) -> &'static str {
                match self { $(Self::$variant => $text,)+ }
            }
        }

        impl $crate::Param for $name {
            fn get_param_type() -> $crate::ParamType {
                $crate::ParamType::Enum(&const { [$($crate::EnumVariant { name: $text, help: $crate::help!($($help)+) }),+] })
            }

            #[cold]
            fn from_resolved_json(value: &$crate::Value) -> Result<Self, $crate::InputError> {
                [$(Self::$variant),+].into_iter().find(|variant| value == variant.get_name()).ok_or_else($crate::InputError::from_unresolved_value)
            }
        }
    };
}

/// Registers the kinds of a trait object, making `Box<dyn Trait>` a parameter.
///
/// Each kind is a [`params!`] struct. A doc comment and `where {…}` give a kind its own help and
/// defaults, so that one struct can serve as several kinds.
///
/// `"linear" => LinearTargeter in mod linear` also declares the module that defines the struct, so
/// that a new kind needs no other line. Other kinds from that module use a path, `linear::Other`.
/// `const NAME` after a kind declares a [`KindKey`](crate::KindKey), `<dyn Trait>::NAME`.
/// `cargo fmt` does not expand macros, so `cargo xtask format` passes each file to rustfmt.
#[macro_export]
macro_rules! family {
    (
        $noun:literal $(or number$($number:lifetime)?)?: dyn $trait:ident {
            $($(#[doc = $help:literal])* $kind:literal $(const $constant:ident)? => $($type:ident)::+ $(in mod $module:ident)? $(where $defaults:tt)?,)+
        }
    ) => {
        $($(mod $module;)?)+

        $($crate::declare_kind_key!(dyn $trait, $kind, $($module::)? $($type)::+ $(, $constant)?);)+

        impl $crate::Param for Box<dyn $trait> {
            fn get_param_type() -> $crate::ParamType {
                $crate::ParamType::Part(&const { $crate::UnionDescriptor {
                    noun: $noun,
                    accepts_number: $crate::first!($($($number)? true,)? false),
                    kinds: &[$($crate::VariantDescriptor {
                        name: $kind,
                        help: $crate::help!($($help)*),
                        get_type: <$($module::)? $($type)::+ as $crate::Param>::get_param_type,
                        defaults: $crate::first!($(stringify!($defaults),)? "{}"),
                    }),+],
                } })
            }

            #[cold]
            fn from_resolved_json(value: &$crate::Value) -> Result<Self, $crate::InputError> {
                match value["kind"].as_str() {
                    $(Some($kind) => Ok(Box::new(<$($module::)? $($type)::+ as $crate::Param>::from_resolved_json(value)?)),)+
                    _ => Err($crate::InputError::from_unresolved_value()),
                }
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! declare_kind_key {
    ($family:ty, $kind:literal, $type:ty) => {};
    ($family:ty, $kind:literal, $type:ty, $constant:ident) => {
        impl $family {
            pub const $constant: $crate::KindKey<Self, $type> = $crate::KindKey::new($kind);
        }
    };
}

/// Expands to `""` in the wasm, because only the schema, generated at build time, has help text.
#[doc(hidden)]
#[macro_export]
macro_rules! help {
    ($($line:literal)*) => {
        if cfg!(target_arch = "wasm32") { "" } else { concat!($($line),*) }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! first {
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}
