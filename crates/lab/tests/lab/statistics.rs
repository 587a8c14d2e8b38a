//! Tests that significance results and intervals have their stated error rates, over many simulated
//! jobs with known true means.
//!
//! Every battle has independent noise, so shared seeds do not reduce the variance here. The
//! generator is seeded, and `cargo test statistics -- --nocapture` prints the rates.

use wavebreak_engine::SeededRng;

use super::*;

/// Samples a distribution with mean 0 and standard deviation 1.
type NoiseSampler = fn(&mut SeededRng) -> f64;

const NOISE_SAMPLERS: [(&str, NoiseSampler); 2] = [
    ("approximately normal", |rng| (0..12).map(|_| rng.sample_unit()).sum::<f64>() - 6.0),
    ("with rare low outliers", |rng| {
        0.6 * rng.sample_sign() + 0.8 * if rng.sample_bool(0.1) { -3.0 } else { 1.0 / 3.0 }
    }),
];

/// Returns the percentage of `trial_count` seeded trials for which `run_trial` returns `true`.
pub(super) fn measure_rate(
    label: &str,
    trial_count: u32,
    mut run_trial: impl FnMut(&mut SeededRng) -> bool,
) -> f64 {
    let count = (0..trial_count).filter(|&seed| run_trial(&mut SeededRng::new(seed, 0))).count();
    let rate = 100.0 * count as f64 / f64::from(trial_count);
    println!("{label}: {rate:.1}% of {trial_count}");
    rate
}

fn create_comparison(season_count: u64) -> Job {
    let (bots, against) = (create_robots(&["old", "new"]), create_robots(&["easy", "hard"]));
    create_job("compare", json!({ "bots": bots, "against": against, "seasons": season_count }))
}

/// Returns an outcome for `create_comparison`, in which the new version scores `true_difference`
/// points higher.
fn create_battle_outcome(battle_index: usize, true_difference: f64, noise: f64) -> BattleOutcome {
    create_duel_outcome(
        [70.0, 40.0, 70.0 + true_difference, 40.0 + true_difference][battle_index % 4]
            + noise * [3.0, 6.0][battle_index % 2],
    )
}

pub(super) fn is_covered(
    estimate: &Value,
    mean_key: &str,
    margin_key: &str,
    true_mean: f64,
) -> bool {
    (get_number(&estimate[mean_key]) - true_mean).abs()
        <= estimate[margin_key].as_f64().unwrap_or(f64::INFINITY)
}

/// For equal bots, an interval that excludes the true mean is a false positive.
#[test]
fn sequential_comparison_error_rate_is_at_most_5_percent() {
    for ((name, sample_noise), true_difference) in
        [(NOISE_SAMPLERS[0], 0.0), (NOISE_SAMPLERS[1], 0.0), (NOISE_SAMPLERS[0], 2.0)]
    {
        let error_rate = measure_rate(
            &format!("interval ever excludes a difference of {true_difference}, {name}"),
            500,
            |rng| {
                let mut job = create_comparison(100);
                (0..job.get_battle_count()).any(|battle_index| {
                    job.record_outcome(
                        battle_index,
                        create_battle_outcome(battle_index, true_difference, sample_noise(rng)),
                    )
                    .unwrap();
                    battle_index % 4 == 3 && {
                        let report = job.create_report().to_json();
                        let covers_true_difference = is_covered(
                            &report["total"]["difference"],
                            "mean",
                            "margin",
                            true_difference,
                        );
                        assert!(
                            true_difference > 0.0
                                || covers_true_difference == (report["verdict"] == "cannot_tell")
                        );
                        !covers_true_difference
                    }
                })
            },
        );
        assert!(error_rate <= 5.0);
    }
}

#[test]
fn predicted_sample_size_detects_two_point_difference_with_80_percent_power() {
    for ((name, sample_noise), pilot_season_count) in
        NOISE_SAMPLERS.into_iter().flat_map(|sampler| [(sampler, 10), (sampler, 30)])
    {
        let power = measure_rate(
            &format!("power after {pilot_season_count} pilot seasons, {name}"),
            500,
            |rng| {
                let mut simulate_battles = |job: &mut Job| {
                    record_all_outcomes(job, |battle_index, _| {
                        create_battle_outcome(battle_index, 2.0, sample_noise(rng))
                    });
                    job.create_report().to_json()
                };
                // Only an inconclusive comparison predicts a sample size.
                loop {
                    let mut pilot_job = create_comparison(pilot_season_count);
                    if let Some(additional_season_count) =
                        simulate_battles(&mut pilot_job)["more"]["seasons"].as_u64()
                    {
                        let mut extended_job =
                            create_comparison(pilot_season_count + additional_season_count);
                        for battle_index in 0..pilot_job.get_battle_count() {
                            extended_job
                                .record_outcome(
                                    battle_index,
                                    pilot_job.get_outcome(battle_index).unwrap().clone(),
                                )
                                .unwrap();
                        }
                        return simulate_battles(&mut extended_job)["verdict"] == "better";
                    }
                }
            },
        );
        assert!((80.0..98.0).contains(&power), "expected a power of 80% to 98%, got {power}");
    }
}

#[test]
fn challenge_interval_has_95_percent_coverage_with_and_without_unfinished_battles() {
    let job_json =
        json!({ "bots": create_robots(&["mine"]), "against": create_robots(&["easy", "hard"]) });
    for unfinished_probability in [0.0, 0.1] {
        let coverage =
            measure_rate(&format!("challenge, {unfinished_probability} unfinished"), 4000, |rng| {
                let report =
                    simulate_job(create_job("challenge", job_json.clone()), |battle_index, _| {
                        if rng.sample_bool(unfinished_probability) {
                            create_unfinished_outcome()
                        } else {
                            create_battle_outcome(battle_index, 0.0, NOISE_SAMPLERS[0].1(rng))
                        }
                    });
                is_covered(&report["results"][0]["total"], "mean", "margin", 55.0)
            });
        assert!((93.5..96.5).contains(&coverage));
    }
}

#[test]
fn aps_interval_has_95_percent_coverage() {
    for (size, battle_count) in [(2, 5), (2, 2), (4, 5)] {
        let bots = create_robots(&["A", "B", "C", "D", "E", "F"]);
        let job_json = json!({ "bots": bots, "size": size, "battles": battle_count });
        let coverage =
            measure_rate(&format!("APS, size {size}, {battle_count} battles"), 2000, |rng| {
                let report = simulate_job(create_job("rumble", job_json.clone()), |_, _| {
                    let mut sample_score = |_| (1e4 + 1e3 * NOISE_SAMPLERS[0].1(rng)) as u64;
                    create_scored_outcome(&Vec::from_iter((0..size).map(&mut sample_score)))
                });
                let ranking_entry =
                    iter_items(&report["ranking"]).find(|bot| bot["name"] == "A").unwrap();
                is_covered(ranking_entry, "aps", "aps_margin", 50.0)
            });
        assert!((93.5..96.5).contains(&coverage));
    }
}
