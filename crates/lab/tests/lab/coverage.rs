//! Coverage of the 95% intervals on real battles, whose scores have ties and rare large values.
//!
//! Each test plays a pool of battles once and resamples jobs from it, so the pool's mean is the
//! exact true value. `cargo test -p wavebreak-lab coverage -- --nocapture` prints the rates.

use wavebreak_core::Platform;
use wavebreak_engine::SeededRng;
use wavebreak_lab::ScoreComparison;

use super::statistics::{is_covered, measure_rate};
use super::*;

/// The outcomes of a job, season by season, and the job's report.
struct SeasonPool {
    kind: &'static str,
    job_json: Value,
    seasons: Vec<Vec<BattleOutcome>>,
    report: Value,
}

impl SeasonPool {
    fn play_seasons(kind: &'static str, mut job_json: Value, season_count: usize) -> Self {
        job_json["seasons"] = season_count.into();
        let mut outcomes = Vec::new();
        let report = simulate_job(create_job(kind, job_json.clone()), |_, plan| {
            outcomes.push_mut(BattleOutcome::run_battle(&plan.to_setup().unwrap(), false)).clone()
        });
        let seasons = outcomes.chunks(outcomes.len() / season_count).map(Vec::from).collect();
        Self { kind, job_json, seasons, report }
    }

    /// Returns the report after each of `season_count` seasons drawn with replacement.
    fn resample_reports(
        &self,
        season_count: usize,
        rng: &mut SeededRng,
    ) -> impl Iterator<Item = Value> {
        let mut job_json = self.job_json.clone();
        job_json["seasons"] = season_count.into();
        let mut job = create_job(self.kind, job_json);
        (0..season_count).map(move |_| {
            for outcome in &self.seasons[rng.sample_index(self.seasons.len() as u32) as usize] {
                job.record_outcome(job.get_played_count(), outcome.clone()).unwrap();
            }
            job.create_report().to_json()
        })
    }
}

/// `thrifty` matters only at low energy, so many paired battles are identical.
fn create_thrifty_comparison(opponent: &str, mode: &str, round_count: u32) -> Value {
    let bots = json!(["guess-factor", { "preset": "guess-factor", "gun": { "thrifty": false } }]);
    json!({ "bots": bots, "against": [opponent], "mode": mode, "rounds": round_count })
}

#[test]
fn difference_interval_covers_the_true_mean_after_every_season() {
    let cases = [
        ("circular", "SURVIVAL_FIRSTS", 1, 1500),
        ("circular", "PERCENT_SCORE", 1, 500),
        ("spinner", "SURVIVAL_FIRSTS", 5, 400),
        ("walls", "BULLET_DAMAGE", 10, 200),
        ("crazy", "PERCENT_SCORE", 35, 100),
    ];
    for (opponent, mode, round_count, season_count) in cases {
        let job_json = create_thrifty_comparison(opponent, mode, round_count);
        let pool = SeasonPool::play_seasons("compare", job_json, season_count);
        let true_mean = get_number(&pool.report["total"]["difference"]["mean"]);
        let label = format!("{opponent}, {mode}, {round_count} rounds, true mean {true_mean:.2}");
        let coverage = measure_rate(&label, 200, |rng| {
            pool.resample_reports(60, rng).all(|report| {
                is_covered(&report["total"]["difference"], "mean", "margin", true_mean)
            })
        });
        assert!(coverage >= 95.0, "{label}: expected at least 95% coverage, got {coverage}");
    }
}

#[test]
fn ten_tied_seasons_give_a_nonzero_margin() {
    let mut job_json = create_thrifty_comparison("circular", "SURVIVAL_FIRSTS", 1);
    job_json["seed"] = 61.into();
    let report = SeasonPool::play_seasons("compare", job_json, 10).report;
    let difference = &report["total"]["difference"];
    assert_eq!(difference["mean"], 0.0);
    // 3,000 seasons give a difference of -3.6.
    assert!(get_number(&difference["margin"]) > 3.6, "{difference}");
}

#[test]
fn default_comparison_detects_a_clear_improvement() {
    let job_json = json!({ "bots": ["guess-factor", "segmented"], "against": ["random-orbit"], "rules": "targeting" });
    let report = run_job(create_job("compare", job_json));
    assert_eq!(report["verdict"], "better", "{}", report["total"]);
}

#[test]
fn challenge_interval_covers_a_survival_rate_near_100() {
    let job_json = json!({ "bots": ["guess-factor"], "against": ["spinner"], "mode": "SURVIVAL_FIRSTS", "rounds": 1 });
    let pool = SeasonPool::play_seasons("challenge", job_json, 1000);
    let true_mean = get_number(&pool.report["results"][0]["total"]["mean"]);
    assert!((80.0..100.0).contains(&true_mean), "true mean {true_mean}");
    let coverage = measure_rate(&format!("challenge, true mean {true_mean}"), 1000, |rng| {
        let report = pool.resample_reports(10, rng).last().unwrap();
        is_covered(&report["results"][0]["total"], "mean", "margin", true_mean)
    });
    assert!(coverage >= 95.0, "expected at least 95% coverage, got {coverage}");
}

#[test]
fn score_comparison_false_positive_rate_is_at_most_5_percent() {
    for (bots, round_count) in [
        (json!(["guess-factor", "circular"]), 1),
        (json!(["linear", "walls"]), 10),
        (json!(["circular", "walls", "crazy", "spinner", "tracker", "linear"]), 2),
    ] {
        let bot_count = iter_items(&bots).count() as u32;
        let shares = Vec::from_iter((0..200).map(|seed| {
            let setup = create_setup(json!({ "bots": bots, "rounds": round_count, "seed": seed }));
            BattleSession::new(&setup, &Platform::default()).run_to_end().results[0].percent
        }));
        let error_rate = measure_rate(&format!("score comparison error, {bots}"), 500, |rng| {
            let [current_shares, previous_shares] =
                [(); 2].map(|()| [(); 40].map(|()| shares[rng.sample_index(200) as usize]));
            (1..=40).any(|count| {
                ScoreComparison::new(
                    &current_shares[..count],
                    &previous_shares[..count],
                    round_count,
                    bot_count,
                )
                .is_significant
            })
        });
        assert!(error_rate <= 5.0, "{bots}: expected at most 5% errors, got {error_rate}");
    }
}

#[test]
fn melee_aps_interval_covers_the_true_mean() {
    let presets = ["walls", "crazy", "spinner", "tracker", "linear"];
    let bots = Vec::from_iter((0..20).map(|index| {
        let power = 1.0 + 0.5 * (index / presets.len()) as f64;
        json!({ "preset": presets[index % presets.len()], "name": format!("bot {index}"), "gun": { "power": power } })
    }));
    let reports = Vec::from_iter((0..50).map(|run_index| {
        let job_json =
            json!({ "bots": bots, "size": 5, "battles": 2, "rounds": 1, "seed": 1000 * run_index });
        run_job(create_job("rumble", job_json))
    }));
    let mut covered_count = 0;
    for bot in &bots {
        let rows = Vec::from_iter(reports.iter().map(|report| {
            iter_items(&report["ranking"]).find(|row| row["name"] == bot["name"]).unwrap()
        }));
        let true_mean = rows.iter().map(|row| get_number(&row["aps"])).sum::<f64>() / 50.0;
        covered_count += (rows.iter())
            .filter(|row| {
                (get_number(&row["aps"]) - true_mean).abs() <= get_number(&row["aps_margin"])
            })
            .count();
    }
    println!("melee APS: {covered_count} of 1000");
    assert!((940..990).contains(&covered_count), "{covered_count} of 1000 intervals cover");
}
