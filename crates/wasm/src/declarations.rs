//! Turns Rust types into TypeScript declarations, for the `typescript` module.

use std::any::TypeId;
use std::collections::BTreeSet;

use ts_rs::{Config, TS, TypeVisitor};

/// Collects the declarations of Rust types, and of the types that they contain.
pub struct Declarations {
    config: Config,
    visited_types: BTreeSet<TypeId>,
    texts: BTreeSet<String>,
}

impl Declarations {
    pub fn new() -> Self {
        // The conversions produce a number, not a bigint, from a 64-bit integer.
        let config = Config::new().with_large_int("number");
        Self { config, visited_types: BTreeSet::new(), texts: BTreeSet::new() }
    }

    /// Adds `T`. Panics unless `binding_type`, its name in the bindings, is its TypeScript name.
    pub fn add_type<T: TS + ?Sized + 'static>(&mut self, binding_type: &str) {
        assert_eq!(
            binding_type.replace("types.", ""),
            T::name(&self.config),
            "wrong TypeScript type for {}",
            std::any::type_name::<T>()
        );
        self.visit::<T>();
    }

    pub fn into_text(self) -> String {
        String::from_iter(self.texts).replace("`None`", "`null`")
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        if !self.visited_types.insert(TypeId::of::<T>()) {
            return;
        }
        // Primitives and containers have no declaration, and so no output path.
        if T::output_path().is_some() {
            let docs = T::docs().unwrap_or_default();
            self.texts.insert(format!("{docs}export {}\n\n", T::decl(&self.config)));
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

#[cfg(test)]
mod tests {
    use wavebreak_core::{BattleResults, BattleTime};

    use super::*;

    #[test]
    fn contained_types_are_declared_with_their_serialized_keys() {
        let mut declarations = Declarations::new();
        declarations.add_type::<Option<BattleResults>>("types.Results | null");
        let text = declarations.into_text();
        for expected in ["export type Results =", "export type Fault =", "turns: number"] {
            assert!(text.contains(expected), "expected {expected:?} in {text}");
        }
    }

    #[test]
    #[should_panic(expected = "wrong TypeScript type for")]
    fn binding_type_must_name_the_rust_type() {
        Declarations::new().add_type::<BattleTime>("types.Results");
    }
}
