//! A crate's modules, and the resolution of each path to the module that defines its item.
//!
//! Invariant: an import's target is the definition, however many re-exports the path goes through.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// The segments of a path. The path of a module starts below the crate root, which is empty.
pub type Segments = Vec<String>;

/// The number of `use` items that resolution follows. It ends the recursion of mutual globs, and of
/// an import such as `use anyhow::anyhow`, whose name is also its first segment.
const MAX_IMPORT_DEPTH: u32 = 8;

#[derive(Default)]
pub struct ModuleTree {
    pub modules: BTreeMap<Segments, Module>,
}

/// The names and paths in a module's source, as written.
#[derive(Default)]
pub struct Module {
    pub is_test_only: bool,
    pub defined_names: BTreeSet<String>,
    pub imported_names: BTreeMap<String, Segments>,
    pub glob_imports: Vec<Segments>,
    pub referenced_paths: BTreeSet<Segments>,
}

pub struct Import {
    pub source: Segments,
    /// The module that defines the item. For an external item, it is `::` and the name of the crate.
    pub target: Segments,
    path: Segments,
}

impl fmt::Display for Import {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} imports {}", self.source.join("::"), self.path.join("::"))
    }
}

impl ModuleTree {
    pub fn iter_top_level_names(&self) -> impl Iterator<Item = &String> {
        self.iter_modules().filter(|(path, _)| path.len() == 1).map(|(path, _)| &path[0])
    }

    pub fn resolve_imports(&self) -> Vec<Import> {
        let imports = self.iter_modules().flat_map(|(source, module)| {
            module.referenced_paths.iter().filter_map(|path| {
                // An unresolved path starts with an external crate, unless it is a local name.
                let external_crate = || (path.len() > 1).then(|| name_external_crate(path));
                let target = self.resolve_path(source, path, 0).or_else(external_crate)?;
                Some(Import { source: source.clone(), target, path: path.clone() })
            })
        });
        imports.collect()
    }

    /// Iterates over the modules outside `#[cfg(test)]`.
    fn iter_modules(&self) -> impl Iterator<Item = (&Segments, &Module)> {
        let is_test_only =
            |path: &[String]| self.modules.get(path).is_some_and(|module| module.is_test_only);
        self.modules
            .iter()
            .filter(move |(path, _)| !(0..=path.len()).any(|length| is_test_only(&path[..length])))
    }

    /// Returns the module that `path` names or that defines its item, or `None` if the first segment
    /// is not a name in `scope`.
    fn resolve_path(&self, scope: &[String], path: &[String], depth: u32) -> Option<Segments> {
        let Some((name, rest)) = path.split_first() else { return Some(scope.to_vec()) };
        let module = self.modules.get(scope).filter(|_| depth <= MAX_IMPORT_DEPTH)?;
        let child = [scope, &path[..1]].concat();
        let next_scope = match name.as_str() {
            "crate" => &[],
            "self" => scope,
            "super" => scope.split_last()?.1,
            _ if self.modules.contains_key(&child) => &child,
            _ if module.defined_names.contains(name) => return Some(scope.to_vec()),
            _ => {
                if let Some(imported_path) = module.imported_names.get(name) {
                    let target =
                        self.resolve_path(scope, &[imported_path, rest].concat(), depth + 1);
                    return Some(target.unwrap_or_else(|| name_external_crate(imported_path)));
                }
                return module.glob_imports.iter().find_map(|glob| {
                    let glob_scope = self.resolve_path(scope, glob, depth + 1)?;
                    self.resolve_path(&glob_scope, path, depth + 1)
                });
            }
        };
        // A macro can define an item under a name that the parser does not see.
        Some(self.resolve_path(next_scope, rest, depth).unwrap_or_else(|| next_scope.to_vec()))
    }
}

fn name_external_crate(path: &[String]) -> Segments {
    vec![format!("::{}", path[0])]
}
