//! Generates the protocol's constants as TypeScript and as Java.
//!
//! `cargo xtask` writes the TypeScript module, and the CLI writes the Java class beside the sources
//! that it compiles.
//!
//! Invariant: no other language declares one of these values by hand, and no output is committed.

use std::fmt::Debug;

use crate::codec::{BulletSlot, COMMAND_LAYOUT_V1, CommandSlot, EventCode, StatusSlot};
use crate::{jvm, physics, script};

const HEADER: &str = "// Generated from crates/protocol. Do not edit.\n";

/// Lists the constants `$name` of `$module` under their Rust names.
macro_rules! list_constants {
    ($module:ident: $($name:ident),+ $(,)?) => {
        vec![$((stringify!($name).to_owned(), $module::$name as f64)),+]
    };
}

/// Returns the TypeScript module that the JavaScript guest and the page import.
pub fn generate_typescript() -> String {
    let constants = [
        list_observation_constants(),
        list_slots("COMMAND", &CommandSlot::ALL),
        list_codes("OPCODE", &script::GuestOpcode::ALL),
        list_codes("SCRIPT_KIND", &script::ScriptKind::ALL),
        list_codes("HOOK", &script::ScriptHook::ALL),
        list_codes("SHAPE", &script::ShapeKind::ALL),
        list_codes("EXIT_STATUS", &script::ExitStatus::ALL),
        list_constants!(script: HEADER_LENGTH, MAX_GRAPHICS_VALUES, HISTORY_TURNS),
        list_constants!(physics:
            TANK_HALF_SIZE, MAX_SPEED, ACCELERATION, DECELERATION,
            MAX_BODY_TURN, MAX_GUN_TURN, MAX_RADAR_TURN, MAX_BODY_TURN_DEGREES, BODY_TURN_LOSS_DEGREES,
            MIN_POWER, MAX_POWER, BASE_BULLET_SPEED, BULLET_SPEED_LOSS_PER_POWER,
            DAMAGE_PER_POWER, BONUS_DAMAGE_PER_POWER, BONUS_DAMAGE_MIN_POWER, HIT_BONUS_PER_POWER,
            BASE_GUN_HEAT, POWER_PER_GUN_HEAT,
        ),
    ];
    let mut source = HEADER.to_owned();
    for (name, value) in constants.concat() {
        source += &format!("export const {name} = {value};\n");
    }
    source
}

/// Returns the source of the class `Protocol` in `package`. Each member is a compile-time constant,
/// so reading one loads no class on a robot's thread.
pub fn generate_java(package: &str) -> String {
    let constants = [
        list_observation_constants(),
        list_slots("COMMAND_V1", &COMMAND_LAYOUT_V1),
        list_codes("MESSAGE", &jvm::MessageTag::ALL),
        list_constants!(jvm: BULLET_STATUS_IN_FLIGHT, BULLET_STATUS_HIT_BULLET),
    ];
    let mut source = format!("{HEADER}package {package};\n\npublic final class Protocol {{\n");
    for (name, value) in constants.concat() {
        source += &format!("    public static final int {name} = {value};\n");
    }
    source + "\n    private Protocol() {}\n}\n"
}

/// A constant's name and value.
type Constant = (String, f64);

/// Lists the status slots, the bullet slots, the event codes, and the slots of each event's fields.
fn list_observation_constants() -> Vec<Constant> {
    let mut constants = list_slots("STATUS", &StatusSlot::ALL);
    constants.extend(list_slots("BULLET", &BulletSlot::ALL));
    constants.extend(list_codes("EVENT", &EventCode::ALL));
    for code in EventCode::ALL {
        let fields = code.get_fields().iter().map(|field| (field, field.get_slot_count()));
        constants.extend(list_fields(&format_name(code), fields));
    }
    constants
}

fn list_codes(prefix: &str, variants: &[impl Copy + Debug + Into<f64>]) -> Vec<Constant> {
    variants
        .iter()
        .map(|&variant| (format!("{prefix}_{}", format_name(variant)), variant.into()))
        .collect()
}

fn list_slots(prefix: &str, layout: &[impl Debug]) -> Vec<Constant> {
    list_fields(prefix, layout.iter().map(|slot| (slot, 1)))
}

/// Lists the first slot of each of `fields`, which are pairs of a field and its slot count, and then
/// their total `LENGTH`.
fn list_fields(prefix: &str, fields: impl Iterator<Item = (impl Debug, usize)>) -> Vec<Constant> {
    let mut constants = Vec::new();
    let mut slot = 0;
    for (field, slot_count) in fields {
        constants.push((format!("{prefix}_{}", format_name(field)), slot as f64));
        slot += slot_count;
    }
    constants.push((format!("{prefix}_LENGTH"), slot as f64));
    constants
}

/// Returns the name of `variant` in SCREAMING_SNAKE_CASE.
fn format_name(variant: impl Debug) -> String {
    let mut name = String::new();
    for character in format!("{variant:?}").chars() {
        if character.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(character.to_ascii_uppercase());
    }
    name
}
