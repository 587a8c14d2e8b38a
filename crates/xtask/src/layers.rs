//! The layering check for Rust. It reads source files and compiles nothing.
//!
//! - A crate depends only on crates before it in `workspace.metadata.crate-order`.
//! - A top-level module imports only modules before it in its crate's `package.metadata.layers`,
//!   if the crate declares layers.
//! - A module imports none of the modules and crates that `package.metadata.forbidden-imports`
//!   lists for it. A crate is written as `::name`.
//! - Sibling modules form no import cycle, at any depth. A module includes its descendants.
//!
//! Test code, dev-dependencies and imports between a module and its ancestors are exempt.

mod module_tree;
mod parser;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use module_tree::{Import, ModuleTree};
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::rust_files::list_rust_files;

pub fn check_layers(sh: &Shell) -> Result<()> {
    let json = cmd!(sh, "cargo metadata --no-deps --format-version=1").quiet().read()?;
    let workspace: Value = serde_json::from_str(&json)?;
    let mut violations = find_crate_order_violations(&workspace);
    for package in iter_items(&workspace["packages"]) {
        let manifest_path = package["manifest_path"].as_str().context("expected manifest_path")?;
        let tree = read_module_tree(sh, &Path::new(manifest_path).with_file_name("src"))?;
        let messages = find_module_violations(&tree, &package["metadata"]);
        violations.extend(messages.iter().map(|text| format!("{}: {text}", get_name(package))));
    }
    ensure!(violations.is_empty(), "the layering check failed:\n{}", violations.join("\n"));
    Ok(())
}

fn read_module_tree(sh: &Shell, source_directory: &Path) -> Result<ModuleTree> {
    let mut tree = ModuleTree::default();
    for file in list_rust_files(sh, source_directory)? {
        let relative_path = file.strip_prefix(source_directory)?.with_extension("");
        let mut module: Vec<String> =
            relative_path.iter().map(|name| name.to_string_lossy().into()).collect();
        if module == ["lib"] || module == ["main"] || relative_path.ends_with("mod") {
            module.pop();
        }
        parser::add_source(&mut tree, module, &sh.read_file(&file)?)
            .with_context(|| format!("cannot parse {}", file.display()))?;
    }
    Ok(tree)
}

fn find_crate_order_violations(workspace: &Value) -> Vec<String> {
    let order = &workspace["metadata"]["crate-order"];
    let mut violations = Vec::new();
    for package in iter_items(&workspace["packages"]) {
        let name = get_name(package);
        let Some(index) = find_index(order, name) else {
            violations.push(format!("{name} is missing from workspace.metadata.crate-order"));
            continue;
        };
        violations.extend(
            iter_items(&package["dependencies"])
                .filter(|dependency| dependency["kind"] != "dev")
                .map(get_name)
                .filter(|dependency| find_index(order, dependency) > Some(index))
                .map(|dependency| format!("{name} depends on the later crate {dependency}")),
        );
    }
    violations
}

/// Returns the violations in one crate, whose `package.metadata` is `metadata`.
fn find_module_violations(tree: &ModuleTree, metadata: &Value) -> Vec<String> {
    let (imports, layers) = (tree.resolve_imports(), &metadata["layers"]);
    let mut violations = Vec::new();
    if layers.is_array() {
        violations.extend(
            tree.iter_top_level_names()
                .filter(|name| find_index(layers, name).is_none())
                .map(|name| format!("{name} is missing from package.metadata.layers")),
        );
    }
    for import in &imports {
        if let (Some(source), Some(target)) = (import.source.first(), import.target.first())
            && find_index(layers, source)
                .is_some_and(|index| find_index(layers, target) > Some(index))
        {
            violations.push(format!("{import}, but the layer {target} is above {source}"));
        }
        if is_forbidden(import, &metadata["forbidden-imports"]) {
            violations.push(format!("{import}, which package.metadata.forbidden-imports forbids"));
        }
    }
    violations.extend(find_cycles(&imports));
    violations
}

/// Returns whether `rules` lists the target or an ancestor of it for the source or an ancestor of it.
fn is_forbidden(Import { source, target, .. }: &Import, rules: &Value) -> bool {
    (1..=source.len()).map(|length| &rules[source[..length].join("::")]).any(|targets| {
        (1..=target.len()).any(|length| find_index(targets, &target[..length].join("::")).is_some())
    })
}

/// Describes each set of siblings that import each other, with one import for each edge.
fn find_cycles(imports: &[Import]) -> Vec<String> {
    let mut graph = DiGraphMap::<_, _>::new();
    for import @ Import { source, target, .. } in imports {
        if let Some(depth) = source.iter().zip(target).position(|(a, b)| a != b) {
            graph.add_edge(&source[..=depth], &target[..=depth], import);
        }
    }
    let describe_cycle = |mut modules: Vec<&[String]>| {
        modules.sort();
        let names: Vec<_> = modules.iter().map(|module| module.join("::")).collect();
        let examples: String = graph
            .all_edges()
            .filter(|(source, target, _)| modules.contains(source) && modules.contains(target))
            .map(|(_, _, import)| format!("\n  {import}"))
            .collect();
        format!("import cycle among {}:{examples}", names.join(", "))
    };
    tarjan_scc(&graph).into_iter().filter(|modules| modules.len() > 1).map(describe_cycle).collect()
}

fn iter_items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn find_index(list: &Value, name: &str) -> Option<usize> {
    iter_items(list).position(|item| item == name)
}

fn get_name(package: &Value) -> &str {
    package["name"].as_str().unwrap_or_default()
}
