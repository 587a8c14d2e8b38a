//! `"$schema"` is accepted at the top of every kind of file, and affects no link or id.

use wavebreak_core::Revision;
use wavebreak_lab::{Contestant, Job};

use super::*;

fn add_schema_key(mut document: Value) -> Value {
    document["$schema"] = "./setup.schema.json".into();
    document
}

#[test]
fn schema_key_does_not_change_a_setup() {
    let plain = json!({ "bots": ["walls", "tree"], "rounds": 3 });
    let annotated = create_setup(add_schema_key(plain.clone()));
    assert_eq!(annotated.get_resolved_json(), create_setup(plain.clone()).get_resolved_json());
    assert_eq!(annotated.encode_link(), create_setup(plain).encode_link());
}

#[test]
fn schema_key_does_not_change_a_bot() {
    let read_contestant = |bot: &Value| Contestant::from_json(bot, Revision::get_latest()).unwrap();
    for plain in [
        json!({ "preset": "tree" }),
        json!({ "revision": 1, "gun": "linear" }),
        json!({ "robot": "sample.Walls" }),
    ] {
        let annotated = read_contestant(&add_schema_key(plain.clone()));
        assert_eq!(annotated.to_resolved_json(), read_contestant(&plain).to_resolved_json());
        assert_eq!(annotated.get_id(), read_contestant(&plain).get_id());
    }
}

#[test]
fn schema_key_does_not_change_a_job() {
    let plain = json!({ "job": "rumble", "bots": ["walls", "tree"] });
    let [annotated, plain] =
        [add_schema_key(plain.clone()), plain].map(|job| Job::from_json(&job).unwrap());
    assert_eq!(
        (annotated.compute_id(), annotated.encode_link()),
        (plain.compute_id(), plain.encode_link())
    );
}
