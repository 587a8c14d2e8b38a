//! Tests of the creation and inspection of controllers.

use std::rc::Rc;

use wavebreak_bots::context::ScriptBackend;
use wavebreak_protocol::codec::CommandSlot;
use wavebreak_protocol::script::{ExitStatus, HEADER_LENGTH};

use super::*;

const VM_BYTES: u32 = 4096;

/// Responds to every call with the command to drive `distance` pixels.
struct ConstantBackend {
    distance: f64,
}

impl ScriptBackend for ConstantBackend {
    fn create_vm(&self) -> u32 {
        0
    }

    fn copy_vm(&self, vm_id: u32) -> u32 {
        vm_id
    }

    fn free_vm(&self, _: u32) {}

    fn run_vm(&self, _: u32, source: Option<&str>, values: &mut [f64], _: u32) -> Option<String> {
        let (header, response) = values.split_at_mut(HEADER_LENGTH);
        header.copy_from_slice(&[(ExitStatus::Returned as u8).into(), 1.0, VM_BYTES.into(), 0.0]);
        if source.is_none() {
            response.fill(f64::NAN);
            response[CommandSlot::Ahead as usize] = self.distance;
        }
        None
    }
}

fn create_script_battle(distance: Option<f64>) -> BattleSession {
    let setup = create_setup(json!({ "bots": [{ "script": "" }, "walls"] }));
    let script_backend = distance.map(|distance| Rc::new(ConstantBackend { distance }) as _);
    BattleSession::new(&setup, &Platform { script_backend, clock: None })
}

#[test]
fn each_battle_uses_its_own_script_backend() {
    let mut battles = [Some(64.0), Some(-32.0), None].map(create_script_battle);
    let actual = battles.each_mut().map(|battle| {
        battle.step_turn();
        (battle.get_commands()[0].ahead, battle.get_results().results[0].script_errors.len())
    });
    // Without a backend the script is disabled, which stops the tank.
    assert_eq!(actual, [(Some(64.0), 0), (Some(-32.0), 0), (Some(0.0), 1)]);
}

#[test]
fn script_bot_reports_its_script_as_only_gun_and_drive() {
    let battle = create_script_battle(Some(64.0));
    let stats = json!(get_bot_stats(&battle, 0));
    assert_eq!(
        stats["guns"],
        json!([{ "name": "script", "shots": 0, "hits": 0, "intercepts": 0, "hit_ratio": null }])
    );
    assert_eq!(stats["drives"], json!([{ "name": "script", "share": 1.0 }]));
    assert_eq!(stats["scenarios"], json!([]));
    assert_eq!(battle.get_inspector(0).get_script_bytes(), u64::from(VM_BYTES));
}

#[test]
fn bot_that_skips_turns_is_inspectable() {
    let bot = json!({ "preset": "walls", "skips": { "chance": 1, "longest": 1 } });
    let mut battle = create_battle(&create_setup(json!({ "bots": [bot, "walls"] })));
    // With turn 0, the bot receives ten observations and skips every second one.
    for _ in 0..9 {
        battle.step_turn();
    }
    let stats = get_bot_stats(&battle, 0);
    assert_eq!((stats.turn_count, stats.skipped_turn_count), (5, 5));
}
