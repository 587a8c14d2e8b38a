//! Tests of jobs whose bots have scripts.

use super::*;

const SOURCE: &str = "const LEAD = param(0.5, { min: 0, max: 2, unit: 'px' });\nconst N = param(3, { min: 1, max: 9, whole: true });";

fn create_scripted_bot(source: &str) -> Value {
    json!({ "gun": { "targeter": { "kind": "script", "source": source } } })
}

#[test]
fn lab_sweeps_script_parameters_and_reports_differences() {
    let create_job = |mut json: Value| {
        json["against"] = json!(["walls"]);
        Job::from_text(&json.to_string()).unwrap()
    };
    let parameters = json!([{ "path": "gun.targeter.source.N" }]);
    let sweep = create_job(
        json!({ "job": "sweep", "bots": [create_scripted_bot(SOURCE)], "parameters": parameters }),
    );
    let get_planned_source = |battle| {
        let bots = sweep.create_request(battle).unwrap().to_setup_json().unwrap()["bots"].take();
        bots.as_array()
            .unwrap()
            .iter()
            .find_map(|bot| bot["gun"]["targeter"]["source"].as_str().map(String::from))
    };
    let sources: Vec<_> = (0..sweep.get_planned_count()).filter_map(get_planned_source).collect();
    assert!(
        ["(1,", "(9,"].iter().all(|fragment| sources.contains(&SOURCE.replace("(3,", fragment)))
    );

    let other_source = SOURCE.replace("0.5", "2") + "\nlog(1);";
    let comparison = create_job(
        json!({ "job": "compare", "bots": [create_scripted_bot(SOURCE), create_scripted_bot(&other_source)] }),
    );
    let changes = comparison.create_report().to_json()["changes"].to_string();
    assert!(
        changes.contains(r#""gun.targeter.source.LEAD","old":0.5"#)
            && changes.contains("other code"),
        "{changes}"
    );
}

#[test]
fn script_without_interpreter_is_disabled_and_battle_is_not_scored() {
    let setup =
        create_setup(json!({ "bots": ["walls", create_scripted_bot(SOURCE)], "rounds": 1 }));
    let BattleOutcome::Unfinished { reason } = BattleOutcome::run_battle(&setup, false) else {
        panic!()
    };
    assert!(setup.has_scripts() && reason.contains("targeter script is disabled"), "{reason}");
}
