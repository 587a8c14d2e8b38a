//! Tests of scripts as data. Running a script needs JavaScript, so `tests/browser/scripts.test.ts`
//! tests that.

use wavebreak_core::ParameterDescriptor;
use wavebreak_core::ReplayRecorder;

use super::*;

const SOURCE: &str = "const LEAD = param(0.5, { min: 0, max: 2, unit: 'px' });\nconst N = param(3, { min: 1, max: 9, whole: true });";

fn create_scripted_bot(source: &str) -> Value {
    json!({ "gun": { "targeter": { "kind": "script", "source": source } } })
}

#[test]
fn setting_script_parameter_by_path_rewrites_source() {
    let original =
        create_setup(json!({ "bots": [create_scripted_bot(SOURCE), { "script": SOURCE }] }));
    let (lead_path, count_path) = ("bots[0].gun.targeter.source.LEAD", "bots[1].script.N");
    let expected = ParameterDescriptor::Number {
        value: 0.5,
        min: 0.0,
        max: 2.0,
        unit: "px".into(),
        is_integer: false,
    };
    assert_eq!(original.get_parameter(lead_path).unwrap(), expected);
    let modified = original
        .with_parameter(lead_path, json!(1.25))
        .unwrap()
        .with_parameter(count_path, json!(7))
        .unwrap();
    let modified = Setup::parse_text(&modified.encode_link()).unwrap();
    assert_eq!(
        modified.get_resolved_json()["bots"][0]["gun"]["targeter"]["source"],
        SOURCE.replace("0.5", "1.25")
    );
    assert_eq!(modified.get_resolved_json()["bots"][1]["script"], SOURCE.replace("(3", "(7"));
    assert!(
        original
            .with_parameter(lead_path, json!(3))
            .err()
            .unwrap()
            .cause
            .contains("outside the range 0 to 2")
    );
    assert!(
        original.get_parameter("bots[1].script.LEED").unwrap_err().to_string().contains("LEAD")
    );
}

#[test]
fn scripts_over_count_or_length_limit_are_rejected() {
    let chain_entry = json!({ "when": "script", "drive": "script" });
    let cases = [
        (json!([{ "chain": vec![chain_entry; 10] }, { "script": "" }]), "bots"),
        (json!(["walls", { "script": " ".repeat(65_537) }]), "bots[1].script"),
    ];
    for (bots, expected_location) in cases {
        assert_eq!(
            Setup::from_json(&json!({ "bots": bots })).err().unwrap().location,
            expected_location
        );
    }
}

#[test]
fn replay_of_scripted_battle_needs_no_interpreter() {
    let preset_setup = create_setup(json!({ "bots": ["spinner", "walls"], "rounds": 1 }));
    let mut recorder =
        ReplayRecorder::new(&preset_setup.clone().into(), &Platform::default()).unwrap();
    let mut file: Value = serde_json::from_str(&String::from_iter(std::iter::from_fn(|| {
        recorder.record_turns(1000)
    })))
    .unwrap();
    file["setup"]["bots"][0] = json!({ "name": "spinner", "script": "setAhead(1000)" });
    let document = BattleDocument::parse_file(&file.to_string()).unwrap();
    assert!(document.setup.has_scripts() && !document.needs_scripts());
    assert_eq!(
        document.create_battle(&Platform::default()).run_to_end(),
        create_battle(&preset_setup).run_to_end()
    );
}

#[test]
fn script_kind_is_the_family_of_the_innermost_part() {
    let script_part = json!({ "kind": "script" });
    let bot = json!({
        "chain": [{ "when": script_part, "drive": script_part }],
        "gun": { "targeter": { "kind": "array", "targeters": ["linear", script_part] } },
    });
    let setup = create_setup(json!({ "bots": [bot, { "script": SOURCE }] }));
    for (path, expected) in [
        ("bots[0].chain[0].when.source", "scenario"),
        ("bots[0].chain[0].drive.source", "drive"),
        ("bots[0].gun.targeter.targeters[1].source", "targeter"),
        ("bots[1].script", "bot"),
    ] {
        let Ok(ParameterDescriptor::Code { script_kind, .. }) = setup.get_parameter(path) else {
            panic!("expected a script at {path}");
        };
        assert_eq!(script_kind, expected, "{path}");
    }
}
