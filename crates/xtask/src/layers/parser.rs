//! Collects the names and paths of a source file, including those in macro bodies.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, Meta, UseTree};

use super::module_tree::{Module, ModuleTree, Segments};

/// Parses `source` as the module at `scope`, and adds it and its inline modules to `tree`.
pub fn add_source(tree: &mut ModuleTree, scope: Segments, source: &str) -> syn::Result<()> {
    let mut collector = PathCollector { tree, scope };
    collector.get_module();
    collector.visit_file(&syn::parse_file(source)?);
    Ok(())
}

struct PathCollector<'a> {
    tree: &'a mut ModuleTree,
    scope: Segments,
}

impl PathCollector<'_> {
    /// Returns the current module, which is created on first use.
    fn get_module(&mut self) -> &mut Module {
        self.tree.modules.entry(self.scope.clone()).or_default()
    }

    fn add_use_tree(&mut self, mut path: Segments, use_tree: &UseTree) {
        let (name, alias) = match use_tree {
            UseTree::Path(prefix) => {
                path.push(prefix.ident.to_string());
                return self.add_use_tree(path, &prefix.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_use_tree(path.clone(), item));
            }
            UseTree::Glob(_) => {
                self.get_module().glob_imports.push(path.clone());
                self.get_module().referenced_paths.insert(path);
                return;
            }
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        if name != "self" {
            path.push(name.to_string());
        }
        let module = self.get_module();
        module.imported_names.extend(alias.or(path.last().cloned()).zip(Some(path.clone())));
        module.referenced_paths.insert(path);
    }

    /// Adds a path from an expression or type. A single lowercase segment is skipped, because it is
    /// usually a variable, which may have the name of a module.
    fn add_path(&mut self, path: Segments) {
        if path.len() > 1 || path.first().is_some_and(|name| name.starts_with(char::is_uppercase)) {
            self.get_module().referenced_paths.insert(path);
        }
    }

    /// Adds each `a::b::c` in a macro body, and the types that the body defines.
    fn add_macro_tokens(&mut self, tokens: TokenStream) {
        let (mut path, mut is_after_separator) = (Segments::new(), false);
        for token in tokens {
            match token {
                TokenTree::Punct(punct) if punct.as_char() == ':' => {
                    is_after_separator |= punct.spacing() == Spacing::Joint;
                }
                TokenTree::Ident(name) => {
                    if matches!(&path[..], [keyword] if keyword == "struct" || keyword == "enum") {
                        self.get_module().defined_names.insert(name.to_string());
                    }
                    if !std::mem::take(&mut is_after_separator) {
                        self.add_path(std::mem::take(&mut path));
                    }
                    path.push(name.to_string());
                }
                _ => {
                    self.add_path(std::mem::take(&mut path));
                    is_after_separator = false;
                    if let TokenTree::Group(group) = token {
                        self.add_macro_tokens(group.stream());
                    }
                }
            }
        }
        self.add_path(path);
    }
}

impl Visit<'_> for PathCollector<'_> {
    fn visit_item(&mut self, item: &Item) {
        let (attributes, name) = match item {
            Item::Const(item) => (&item.attrs, Some(&item.ident)),
            Item::Enum(item) => (&item.attrs, Some(&item.ident)),
            Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
            Item::Impl(item) => (&item.attrs, None),
            Item::Macro(item) => (&item.attrs, item.ident.as_ref()),
            Item::Static(item) => (&item.attrs, Some(&item.ident)),
            Item::Struct(item) => (&item.attrs, Some(&item.ident)),
            Item::Trait(item) => (&item.attrs, Some(&item.ident)),
            Item::Type(item) => (&item.attrs, Some(&item.ident)),
            Item::Use(item) => (&item.attrs, None),
            _ => return visit::visit_item(self, item),
        };
        if !is_test_only(attributes) {
            self.get_module().defined_names.extend(name.map(ToString::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.scope.push(item.ident.to_string());
        self.get_module().is_test_only |= is_test_only(&item.attrs);
        visit::visit_item_mod(self, item);
        self.scope.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(Segments::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_path(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, invocation: &syn::Macro) {
        self.visit_path(&invocation.path);
        self.add_macro_tokens(invocation.tokens.clone());
    }
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        matches!(&attribute.meta, Meta::List(list) if list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    })
}
