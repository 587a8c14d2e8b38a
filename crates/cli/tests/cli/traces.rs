//! Engine conformance: battles recorded in Robocode are reproduced from their inputs alone.

use std::fs::{self, File};
use std::io::BufReader;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

use super::*;

fn read_trace(path: &std::path::Path) -> Value {
    serde_json::from_reader(BufReader::new(GzDecoder::new(File::open(path).unwrap()))).unwrap()
}

fn extract_inputs(trace: &Value) -> Value {
    let map_array = |list: &Value, map_item: &dyn Fn(&Value) -> Value| {
        list.as_array().unwrap().iter().map(map_item).collect::<Value>()
    };
    let extract_turn_inputs = |turn: &Value| {
        let robots = map_array(&turn["robots"], &|robot| json!({ "orders": robot["orders"] }));
        json!({ "robot_order": turn["robot_order"], "bullet_order": turn["bullet_order"], "robots": robots })
    };
    let rounds = map_array(
        &trace["rounds"],
        &|round| json!({ "start": round["start"], "turns": map_array(&round["turns"], &extract_turn_inputs) }),
    );
    json!({ "engine": trace["engine"], "description": trace["description"], "rules": trace["rules"], "rounds": rounds })
}

fn replay_inputs(inputs: &Value) -> Output {
    run_with_input(&["trace", "-"], inputs.to_string().as_bytes())
}

/// Returns the JSON path and values of the first difference. Numbers have a tolerance of 1e-9.
fn find_first_difference(actual: &Value, expected: &Value) -> Option<String> {
    match (actual, expected) {
        (Value::Number(a), Value::Number(b)) if (a.as_f64()? - b.as_f64()?).abs() <= 1e-9 => None,
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            (0..a.len()).find_map(|index| {
                Some(format!("[{index}]{}", find_first_difference(&a[index], &b[index])?))
            })
        }
        (Value::Object(a), Value::Object(b)) if a.len() == b.len() => {
            b.iter().find_map(|(key, expected)| {
                Some(format!(".{key}{}", find_first_difference(&actual[key], expected)?))
            })
        }
        _ => (actual != expected).then(|| format!(": got {actual:.600}, expected {expected:.600}")),
    }
}

#[test]
fn every_recorded_battle_replays_from_its_inputs() {
    let paths =
        fs::read_dir(get_test_data_path("traces")).unwrap().map(|entry| entry.unwrap().path());
    let traces: Vec<_> = paths.filter(|path| path.extension().unwrap() == "gz").collect();
    assert_eq!(traces.len(), 26);
    for path in traces {
        let expected = read_trace(&path);
        let actual =
            serde_json::from_str(&expect_success(replay_inputs(&extract_inputs(&expected))))
                .unwrap();
        assert_eq!(find_first_difference(&actual, &expected), None, "{}", path.display());
    }
}

#[test]
fn gzipped_trace_file_replays_completely() {
    let path = get_test_data_path("traces/ram-float-box-240.json.gz");
    assert_eq!(
        find_first_difference(
            &run_for_json(&["trace", path.to_str().unwrap()]),
            &read_trace(&path)
        ),
        None
    );
}

fn create_single_turn_trace(commands: Value, robot_order: Value) -> Value {
    json!({
        "rules": { "width": 800, "height": 600, "robots": 2, "rounds": 1, "gun_cooling_rate": 0.1, "inactivity_time": 450 },
        "rounds": [{
            "start": [{ "x": 100, "y": 100, "heading": 0 }, { "x": 400, "y": 400, "heading": 0 }],
            "turns": [{ "robot_order": robot_order, "robots": [{ "orders": commands }, {}] }],
        }],
    })
}

#[test]
fn infinite_commands_are_applied_and_serialized() {
    let output =
        replay_inputs(&create_single_turn_trace(json!({ "ahead": "-Infinity" }), json!([0, 1])));
    let trace: Value = serde_json::from_str(&expect_success(output)).unwrap();
    let state = &trace["rounds"][0]["turns"][0]["robots"][0]["state"];
    assert_eq!((&state["y"], &state["distance_remaining"]), (&json!(99.0), &json!("-Infinity")));
}

#[test]
fn invalid_trace_error_names_json_path() {
    let cases = [
        (
            create_single_turn_trace(json!({}), json!([0, 0])),
            "rounds[0].turns[0].robot_order: the trace lists [0, 0]",
        ),
        (create_single_turn_trace(json!({}), json!([0, 1, 7])), "rounds[0].turns[0].robot_order"),
        (create_single_turn_trace(json!({ "ahaed": 1 }), json!([0, 1])), "unknown field `ahaed`"),
    ];
    for (inputs, expected) in cases {
        let message = expect_input_error(replay_inputs(&inputs));
        assert!(message.contains(expected), "{message}");
    }
}
