//! Each rule fails on a violation and passes on valid code.

use serde_json::json;

use super::*;

fn check_source(source: &str, metadata: Value) -> Vec<String> {
    let mut tree = ModuleTree::default();
    parser::add_source(&mut tree, Vec::new(), source).unwrap();
    find_module_violations(&tree, &metadata)
}

/// Returns a crate in which `high` imports `low`, with additional items in the root and in `low`.
fn create_source(root_items: &str, low_items: &str) -> String {
    format!(
        "{root_items}
        mod low {{ pub struct Low; {low_items} }}
        mod high {{ use crate::low::Low; pub struct High; params! {{ pub struct Generated {{}} }} }}"
    )
}

#[test]
fn every_form_of_upward_import_violates_layer_order_and_forms_cycle() {
    // (items in the crate root, items in `low`)
    let cases = [
        ("", "use crate::high::High;"),
        ("", "use super::{high::{self as alias}};"),
        ("", "use crate::high::*;"),
        ("", "fn run() { use crate::high::High; }"),
        ("", "fn run(_: Vec<crate::high::High>) {}"),
        ("", "params! { struct Settings { field: crate::high::High = 1; } }"),
        ("", "mod nested { use super::super::high::High; }"),
        ("pub use high::High;", "use crate::High;"),
        ("pub use high::High as Renamed;", "use crate::Renamed;"),
        ("pub use high::*;", "use crate::High;"),
        ("pub use high::*;", "use crate::Generated;"),
        ("pub use high::High;", "use crate::*; fn run(_: High) {}"),
    ];
    for (root_items, low_items) in cases {
        let source = create_source(root_items, low_items);
        let violations = check_source(&source, json!({ "layers": ["low", "high"] }));
        assert!(
            matches!(&violations[..], [order, .., cycle]
                if order.ends_with("but the layer high is above low")
                    && cycle.starts_with("import cycle among high, low:")),
            "{source}: {violations:?}"
        );
    }
}

#[test]
fn test_code_ancestors_and_local_names_are_not_violations() {
    let cases = [
        ("", ""),
        ("", "#[cfg(test)] mod tests { mod nested { use crate::high::High; } }"),
        ("", "#[cfg(test)] use crate::high::High;"),
        ("#[cfg(test)] mod testing { use crate::high::High; }", ""),
        ("pub use high::*; pub struct Root;", "use crate::Root;"),
        ("", "use super::*; fn run(high: u32) -> u32 { high }"),
        ("", "use anyhow::anyhow; fn run() { anyhow::bail!(); }"),
    ];
    for (root_items, low_items) in cases {
        let source = create_source(root_items, low_items);
        assert_eq!(
            check_source(&source, json!({ "layers": ["low", "high"] })),
            [""; 0],
            "{source}"
        );
    }
}

#[test]
fn nested_cycle_through_re_export_is_reported_with_its_imports() {
    let source = "mod parent {
        pub use c::C;
        mod a { use super::b::B; pub struct A; }
        mod b { mod child { use crate::parent::C; } pub struct B; }
        mod c { use super::a::A; pub struct C; }
        mod unrelated { use super::a::A; }
    }";
    let expected = "import cycle among parent::a, parent::b, parent::c:
  parent::a imports super::b::B
  parent::b::child imports crate::parent::C
  parent::c imports super::a::A";
    assert_eq!(check_source(source, Value::Null), [expected]);
}

#[test]
fn module_without_layer_is_reported() {
    assert_eq!(
        check_source(&create_source("", ""), json!({ "layers": ["low"] })),
        ["high is missing from package.metadata.layers"]
    );
}

#[test]
fn forbidden_module_and_crate_imports_are_reported() {
    let metadata =
        json!({ "forbidden-imports": { "high": ["low"], "low::nested": ["::external"] } });
    assert_eq!(
        check_source(
            &create_source(
                "pub use external::Item;",
                "use crate::Item; mod nested { use crate::Item; }"
            ),
            metadata
        ),
        [
            "high imports crate::low::Low, which package.metadata.forbidden-imports forbids",
            "low::nested imports crate::Item, which package.metadata.forbidden-imports forbids",
        ]
    );
}

#[test]
fn unlisted_crate_and_dependency_on_later_crate_are_reported() {
    let workspace = json!({
        "metadata": { "crate-order": ["first", "second", "third"] },
        "packages": [
            { "name": "first", "dependencies": [{ "name": "second" }, { "name": "third", "kind": "dev" }] },
            { "name": "third", "dependencies": [{ "name": "first" }, { "name": "serde" }] },
            { "name": "unlisted" },
        ],
    });
    assert_eq!(
        find_crate_order_violations(&workspace),
        [
            "first depends on the later crate second",
            "unlisted is missing from workspace.metadata.crate-order",
        ]
    );
}
