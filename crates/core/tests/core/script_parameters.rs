//! Tests of which `param` calls in a script become controls, and of how a new value rewrites the
//! source.

use wavebreak_params::ScriptParameter;

const OPTIONS: &str = "{ min: 0, max: 9 }";

/// Returns each declaration's name and value. `OPTIONS` in `source` stands for [`OPTIONS`].
fn list_declarations(source: &str) -> Vec<(String, f64)> {
    let source = source.replace("OPTIONS", OPTIONS);
    ScriptParameter::parse_declarations(&source)
        .iter()
        .map(|parameter| (parameter.name.into(), parameter.value))
        .collect()
}

#[test]
fn layout_does_not_affect_a_declaration() {
    for source in [
        "const lead = param(5, {\n  min: 0,\n  max: 9,\n});",
        "const lead =\r\n  param(\r\n    5,\r\n    OPTIONS,\r\n  );",
        "const\tlead: number = param(5, OPTIONS)",
        "const lead = param(/* px */ 5 /* , */, { // }\n min: 0, /* } */ max: 9 });",
        "const lead = param(5, { unit: '}', 'min': 0, \"max\": 9 } as const);",
        "let count = 0; var lead = param(5, OPTIONS) * 2;",
        "let count = sum(1, 2),\n    lead = param(5, OPTIONS);",
        "/* Lead. */ export const lead = param(+5.0, { min: -1e-3, max: 1_000 });",
        "\u{feff}// Title\rconst lead = param(5, OPTIONS);\r",
        "function aim() { const lead = param(5, OPTIONS); }",
    ] {
        assert_eq!(list_declarations(source), [("lead".into(), 5.0)], "{source}");
    }
    let declarations =
        list_declarations("const low = param(1, OPTIONS), high = param(2, OPTIONS);");
    assert_eq!(declarations, [("low".into(), 1.0), ("high".into(), 2.0)]);
}

#[test]
fn comments_and_literals_neither_declare_nor_hide_a_parameter() {
    for prefix in [
        "/*\nconst lead = param(1, OPTIONS);\n*/",
        "/*/ const lead = param(1, OPTIONS); */",
        "// don't /* ` const lead = param(1, OPTIONS);",
        "const text = `\nconst lead = param(1, OPTIONS);\n`;",
        "const text = `${ { a: `}` }.a } \\` \\${\nconst lead = param(1, OPTIONS);\n${1}`;",
        "const text = \"\\\nconst lead = param(1, OPTIONS); \\\r\n const lead = param(2, OPTIONS);\";",
        "const text = '\\' /* `', path = \"\\\\\";",
        "const pattern = /[/`]\\/*; const lead = param(1, OPTIONS);/g;",
        "if (x) /`/.test(y);",
        "function test() { return /`/ } /`/.test(y);",
        "x = a / b; y = `/\n`;",
        "x = (a) / b[0] / 2; y = `/\n`;",
        "x = a++ / 2; y = `/\n`;",
        "x = a! / 2; y = `/\n`;",
        "x = a.return / 2; y = `/\n`;",
        "x = 'unterminated",
        "x = 1; f(y, lead = param(1, OPTIONS));",
        "let lead: number\nother = param(1, OPTIONS)",
        "{ const lead = tools.param(1, OPTIONS); }",
    ] {
        let source = format!("{prefix}\nconst lead = param(5, OPTIONS);");
        assert_eq!(list_declarations(&source), [("lead".into(), 5.0)], "{prefix}");
    }
}

#[test]
fn help_is_the_comment_after_the_call() {
    for (source, expected) in [
        ("const a = param(5, { min: 0, max: 9, unit: '//' }); // Help.\n// Next.", "Help."),
        ("const a = param(5, {\n min: 0, // Low.\n max: 9,\n}); // Help.", "Help."),
        ("const a = param( // Help.\n 5,\n { min: 0, max: 9 },\n);\nx(); // Other.", "Help."),
        ("const a = param(5, { min: 0, max: 9 }); x('//');\n// Next.", ""),
    ] {
        assert_eq!(ScriptParameter::find_by_name(source, "a").unwrap().help, expected, "{source}");
    }
}

#[test]
fn rewriting_ignores_commented_out_declaration() {
    let source = "/* é\nconst a = param(1, {min: -9, max: 9});\n*/\nconst a = param(\n  -2.5, // Was 1.\n  {min: -9, max: 9},\n);";
    let rewritten = ScriptParameter::find_by_name(source, "a")
        .unwrap()
        .rewrite_source(source, &7.into())
        .unwrap();
    assert_eq!(rewritten, source.replace("-2.5", "7"));
}

proptest::proptest! {
    #[test]
    fn any_sequence_of_fragments_parses_without_a_panic(
        fragments in proptest::collection::vec(proptest::sample::select(&[
            "const a = param(", "1, {min: 0, max: 2}", "let b", ":", "=", ",", ";", "(", ")", "{", "}",
            "[", "]", "`", "${", "'", "\"", "\\", "/", "//", "/*", "*/", "\n", "é", "\u{2028}", "++",
        ][..]), 0..30)
    ) {
        let source = fragments.concat();
        for parameter in ScriptParameter::parse_declarations(&source) {
            let rewritten = parameter.rewrite_source(&source, &2.into()).unwrap();
            proptest::prop_assert_eq!(ScriptParameter::find_by_name(&rewritten, parameter.name).unwrap().value, 2.0);
        }
    }
}
