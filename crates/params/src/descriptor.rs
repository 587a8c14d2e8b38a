//! Static type descriptors of parameters, which the declaration macros generate.

#[derive(Clone, Copy)]
pub enum ParamType {
    Number,
    Integer,
    Boolean,
    Text,
    /// A script's source.
    ScriptSource,
    Enum(&'static [EnumVariant]),
    List(fn() -> ParamType),
    Struct(&'static StructDescriptor),
    /// A tagged union of structs, discriminated by the `kind` key.
    Part(&'static UnionDescriptor),
    Optional(fn() -> ParamType),
}

pub struct EnumVariant {
    pub name: &'static str,
    pub help: &'static str,
}

pub struct StructDescriptor {
    pub name: &'static str,
    pub help: &'static str,
    pub fields: &'static [FieldDescriptor],
}

pub struct FieldDescriptor {
    pub name: &'static str,
    /// The field's Rust name, or its explicit label. Only the schema, which is generated natively,
    /// has labels.
    #[cfg(not(target_arch = "wasm32"))]
    pub label: &'static str,
    pub help: &'static str,
    pub get_type: fn() -> ParamType,
    /// The default value, as JSON5 text.
    pub default: &'static str,
    pub range: ValueRange,
    /// Whether the page shows the field before the advanced fields.
    pub is_primary: bool,
}

/// The valid range of a number, or of the length of a list or string.
#[derive(Clone, Copy)]
pub struct ValueRange {
    pub min: f64,
    pub max: f64,
    pub unit: &'static str,
}

impl ValueRange {
    pub const UNCONSTRAINED: Self = Self { min: 0.0, max: u32::MAX as f64, unit: "" };
}

pub struct UnionDescriptor {
    /// The user-facing name of a member, such as "drive".
    pub noun: &'static str,
    pub kinds: &'static [VariantDescriptor],
    /// Whether a bare number is shorthand for the first parameter of the first kind.
    pub accepts_number: bool,
}

pub struct VariantDescriptor {
    pub name: &'static str,
    /// Replaces the struct's help text, unless it is empty.
    pub help: &'static str,
    pub get_type: fn() -> ParamType,
    /// The defaults in which this kind differs from its struct, as JSON5 text.
    pub defaults: &'static str,
}

impl VariantDescriptor {
    pub fn get_struct_descriptor(&self) -> &'static StructDescriptor {
        match (self.get_type)() {
            ParamType::Struct(descriptor) => descriptor,
            _ => unreachable!("the kinds of a family are declared with params!"),
        }
    }
}

impl UnionDescriptor {
    /// Returns the descriptor of the kind of a resolved `part`.
    pub fn find_variant(&self, part: &crate::Value) -> Option<&'static VariantDescriptor> {
        self.kinds.iter().find(|kind| part["kind"] == kind.name)
    }
}

impl StructDescriptor {
    /// Returns the field for which a bare name is shorthand: the first field, if it is a required
    /// part.
    pub(crate) fn get_shorthand_field(&self) -> Option<&FieldDescriptor> {
        self.fields.first().filter(|field| matches!((field.get_type)(), ParamType::Part(_)))
    }
}
