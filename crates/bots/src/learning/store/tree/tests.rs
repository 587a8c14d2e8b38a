//! Tests when and on which axis the tree splits.

use serde_json::json;
use wavebreak_engine::SeededRng;

use crate::diagnostics::{InspectorData, TreeNode};
use crate::testing::ModelFixture;

fn create_fixture() -> ModelFixture {
    let axes = ["null", "distance", "speed"];
    ModelFixture::new(json!({"store": {"kind": "tree", "axes": axes}, "virtual_weight": 1}))
}

fn get_nodes(fixture: &ModelFixture) -> Vec<TreeNode> {
    let InspectorData::Tree { nodes, .. } = fixture.create_store_panel(300.0, 0.0) else {
        panic!()
    };
    nodes
}

#[test]
fn fortieth_sample_splits_on_informative_axis() {
    for seed in 0..100 {
        let (mut fixture, mut rng) = (create_fixture(), SeededRng::new(seed, 0));
        let axis = 1 + seed % 2;
        for _ in 0..40 {
            assert_eq!(get_nodes(&fixture).len(), 1);
            let (distance, speed) = (rng.sample_range(100.0, 500.0), rng.sample_range(0.0, 8.0));
            let is_high = if axis == 1 { distance > 300.0 } else { speed > 4.0 };
            let guess_factor = if is_high { 0.6 } else { -0.3 } + rng.sample_range(-0.3, 0.3);
            fixture.add_sample(distance, speed, guess_factor, true);
        }
        let nodes = get_nodes(&fixture);
        assert_eq!(nodes[0].split.as_ref().unwrap().axis, axis, "seed {seed}");
        assert_eq!(nodes[1].sample_count + nodes[2].sample_count, 40);
    }
}

/// Within any 40 turns, the drifting distance best predicts the drifting GuessFactor. Over all
/// samples, only speed predicts it.
#[test]
fn correlated_virtual_waves_do_not_determine_root_split() {
    for seed in 0..20 {
        let (mut fixture, mut rng) = (create_fixture(), SeededRng::new(seed, 0));
        for _ in 0..60 {
            let (start_distance, speed) =
                (rng.sample_range(100.0, 400.0), rng.sample_range(0.0, 8.0));
            let (mean_guess_factor, drift_sign) =
                (if speed > 4.0 { 0.5 } else { -0.5 }, rng.sample_sign());
            for turn in (0..40).map(f64::from) {
                fixture.add_sample(
                    start_distance + 2.0 * turn,
                    speed,
                    mean_guess_factor + drift_sign * (turn - 20.0) / 50.0,
                    false,
                );
            }
        }
        assert_eq!(get_nodes(&fixture)[0].split.as_ref().unwrap().axis, 2, "seed {seed}");
    }
}

#[test]
fn inseparable_samples_stay_in_one_leaf() {
    let (mut constant_features, mut constant_guess_factor, mut rng) =
        (create_fixture(), create_fixture(), SeededRng::new(1, 0));
    for _ in 0..20_000 {
        constant_features.add_sample(300.0, 8.0, rng.sample_range(-1.0, 1.0), true);
        constant_guess_factor.add_sample(rng.sample_range(100.0, 500.0), 8.0, 0.0, true);
    }
    assert_eq!(
        (get_nodes(&constant_features).len(), get_nodes(&constant_guess_factor).len()),
        (1, 1)
    );
}
