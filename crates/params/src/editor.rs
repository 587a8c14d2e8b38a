//! Changes the resolved JSON of a [`Param`] through keys that the compiler checks.
//!
//! `const NAME` in [`params!`](crate::params) declares a [`FieldKey`], and in
//! [`family!`](crate::family) a [`KindKey`]. A key carries the types that it connects, so a removed
//! field, a field of another struct or a value of another type does not compile.
//!
//! Invariant: an edit keeps the key order. It may leave shorthand in the JSON, so the caller must
//! resolve the result again.

use std::marker::PhantomData;

use crate::{Param, ParamType, Value, ValueRange, WithKindName};

/// The JSON key of a field of type `Field` in the struct `Owner`.
pub struct FieldKey<Owner, Field>(&'static str, PhantomData<fn(Owner) -> Field>);

/// The name under which `Family`, a trait object type, registers the struct `Kind`.
pub struct KindKey<Family: ?Sized, Kind>(&'static str, PhantomData<fn(&Family) -> Kind>);

impl<Owner, Field> FieldKey<Owner, Field> {
    #[doc(hidden)]
    pub const fn new(key: &'static str) -> Self {
        Self(key, PhantomData)
    }
}

// Deriving these would require `Owner` and `Field` to implement them.
impl<Owner, Field> Copy for FieldKey<Owner, Field> {}

impl<Owner, Field> Clone for FieldKey<Owner, Field> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Family: ?Sized, Kind> KindKey<Family, Kind> {
    #[doc(hidden)]
    pub const fn new(name: &'static str) -> Self {
        Self(name, PhantomData)
    }
}

/// Mutable access to the JSON of a `T`.
pub struct ParamEditor<'a, T> {
    json: &'a mut Value,
    range: ValueRange,
    param_type: PhantomData<T>,
}

impl<'a, T> ParamEditor<'a, T> {
    /// `json` must be a resolved `T`.
    pub fn new(json: &'a mut Value) -> Self {
        Self { json, range: ValueRange::UNCONSTRAINED, param_type: PhantomData }
    }

    fn cast_type<U>(self) -> ParamEditor<'a, U> {
        ParamEditor { json: self.json, range: self.range, param_type: PhantomData }
    }
}

impl<T: Param> ParamEditor<'_, T> {
    pub fn edit_field<Field>(&mut self, key: FieldKey<T, Field>) -> ParamEditor<'_, Field> {
        let ParamType::Struct(descriptor) = T::get_param_type() else {
            unreachable!("only params! declares a FieldKey")
        };
        let field = descriptor.fields.iter().find(|field| field.name == key.0);
        let range = field.expect("a FieldKey names a field of its owner").range;
        ParamEditor { json: &mut self.json[key.0], range, param_type: PhantomData }
    }

    /// Replaces the whole struct with one that has only the field `key`. Resolution takes the other
    /// fields from the base value, or else from the defaults.
    pub fn replace_with_field<Field>(&mut self, key: FieldKey<T, Field>) -> ParamEditor<'_, Field> {
        *self.json = Value::Null;
        self.edit_field(key)
    }
}

impl ParamEditor<'_, bool> {
    pub fn set_value(self, value: bool) {
        *self.json = value.into();
    }
}

impl ParamEditor<'_, f64> {
    pub fn get_value(&self) -> f64 {
        self.json.as_f64().expect("a resolved f64 is a number")
    }

    pub fn set_value(self, value: f64) {
        *self.json = value.into();
    }

    /// Sets the maximum of the field's declared range.
    pub fn set_to_max(self) {
        *self.json = self.range.max.into();
    }
}

impl<Family: ?Sized> ParamEditor<'_, Box<Family>> {
    /// Returns `None` if the part is of another kind.
    pub fn edit_kind<Kind>(
        &mut self,
        kind: KindKey<Family, Kind>,
    ) -> Option<ParamEditor<'_, Kind>> {
        (self.json["kind"] == kind.0).then(|| ParamEditor::new(self.json))
    }

    /// Replaces the part with one of `kind` that sets no field.
    pub fn set_kind<Kind>(&mut self, kind: KindKey<Family, Kind>) -> ParamEditor<'_, Kind> {
        *self.json = Value::from_iter([("kind", kind.0)]);
        ParamEditor::new(self.json)
    }
}

impl<'a, T> ParamEditor<'a, WithKindName<T>> {
    pub fn into_inner(self) -> ParamEditor<'a, T> {
        self.cast_type()
    }
}

impl<'a, T> ParamEditor<'a, Option<T>> {
    pub fn into_option(self) -> Option<ParamEditor<'a, T>> {
        (!self.json.is_null()).then(|| self.cast_type())
    }

    pub fn set_to_none(self) {
        *self.json = Value::Null;
    }
}

impl<'a, T> ParamEditor<'a, Vec<T>> {
    pub fn into_items(self) -> impl Iterator<Item = ParamEditor<'a, T>> {
        self.json.as_array_mut().into_iter().flatten().map(ParamEditor::new)
    }
}
