//! Prints the protocol's constants as a TypeScript module, for `cargo xtask`.

fn main() {
    print!("{}", wavebreak_protocol::constants::generate_typescript());
}
