//! Prints the file of `www/generated` that the argument names. The site build runs it.

fn main() -> Result<(), String> {
    let contents = match std::env::args().nth(1).as_deref().unwrap_or_default() {
        "types.ts" => wavebreak_wasm::typescript::generate_types(),
        "schema.json" => wavebreak_core::schema::build_json_schema().to_string(),
        "lab-schema.json" => wavebreak_lab::create_json_schema().to_string(),
        other => {
            return Err(format!("expected types.ts, schema.json or lab-schema.json, got {other}"));
        }
    };
    println!("{contents}");
    Ok(())
}
