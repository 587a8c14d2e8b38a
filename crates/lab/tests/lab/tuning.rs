//! Tests of sweep and tune jobs, and of the diff of two bots.

use wavebreak_lab::BattleFilter;

use super::*;

fn create_base_bot() -> Value {
    json!({ "drive": { "kind": "chasing", "distance": 100 }, "gun": { "targeter": "linear", "power": 0.5 } })
}

/// Returns a synthetic score, whose maximum is 90 at power 2 and distance 300.
fn compute_synthetic_score(request: &BattleRequest) -> f64 {
    let bot = request.contestants[0].to_resolved_json();
    let [power, distance] =
        [&bot["gun"]["power"]["power"], &bot["drive"]["distance"]].map(get_number);
    90.0 - 10.0 * (power - 2.0).abs() - 0.1 * (distance - 300.0).abs()
}

fn create_parameter_job(kind: &str, mut job_json: Value) -> Job {
    (job_json["bots"], job_json["against"]) =
        (json!([create_base_bot()]), create_robots(&["a.Target"]));
    job_json["parameters"] = json!([
        { "path": "gun.power", "min": 1 },
        { "path": "drive.distance", "min": 100, "max": 500 },
    ]);
    create_job(kind, job_json)
}

#[test]
fn sweep_scores_every_grid_point() {
    let mut job = create_parameter_job("sweep", json!({ "steps": 3, "seasons": 2 }));
    record_all_outcomes(&mut job, |_, request| {
        create_duel_outcome(compute_synthetic_score(request))
    });
    let table = job.create_report().create_table("scores").unwrap();
    assert_eq!(table.header, ["gun.power", "100", "300", "500"]);
    let rows =
        table.rows.iter().map(|row| Vec::from_iter(row.iter().filter_map(|cell| cell.value)));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [[1.0, 60.0, 80.0, 60.0], [2.0, 70.0, 90.0, 70.0], [3.0, 60.0, 80.0, 60.0]]
    );
    let matches = job
        .filter_battles(table.rows[1][2].filter.unwrap())
        .map(|summary| (summary.seed, summary.score));
    assert_eq!(matches.collect::<Vec<_>>(), [(1, Some(90.0)), (2, Some(90.0))]);
}

#[test]
fn tune_improves_score_and_confirms_on_held_out_seeds() {
    let mut job = create_parameter_job("tune", json!({ "seasons": 2 }));
    // The search's seeds add a bias of 10 points to every candidate, and every 17th battle is
    // unfinished.
    record_all_outcomes(&mut job, |battle_index, request| match request.seed {
        _ if battle_index % 17 == 0 => create_unfinished_outcome(),
        ..=40 => create_duel_outcome(compute_synthetic_score(request) + 10.0),
        _ => create_duel_outcome(compute_synthetic_score(request)),
    });
    let total = &job.create_report().to_json()["confirmation"]["total"];
    assert_eq!(total["old"]["mean"], 55.0);
    assert!((89.0..=90.0).contains(&get_number(&total["new"]["mean"])), "{total}");
    let collect_seeds = |row| {
        Vec::from_iter(
            job.filter_battles(BattleFilter { row, opponent_range: None })
                .map(|summary| summary.seed),
        )
    };
    assert_eq!(collect_seeds(Some(19)).iter().max(), Some(&40));
    assert_eq!(collect_seeds(Some(21)), Vec::from_iter(41..=60));
}

#[test]
fn tune_report_is_independent_of_outcome_order() {
    let [mut in_order_job, mut reverse_order_job] =
        [(); 2].map(|()| create_parameter_job("tune", json!({ "generations": 3 })));
    record_all_outcomes(&mut in_order_job, |_, request| {
        create_duel_outcome(compute_synthetic_score(request))
    });
    assert_eq!(
        (reverse_order_job.get_planned_count(), reverse_order_job.create_request(10)),
        (10, None)
    );
    for battle_index in (0..in_order_job.get_battle_count()).rev() {
        reverse_order_job
            .record_outcome(battle_index, in_order_job.get_outcome(battle_index).unwrap().clone())
            .unwrap();
    }
    assert_eq!(reverse_order_job.create_report().to_json(), in_order_job.create_report().to_json());
}

#[test]
fn comparison_lists_parameter_diffs() {
    let mut new_bot = create_base_bot();
    (new_bot["name"], new_bot["gun"]["power"], new_bot["drive"]) =
        (json!("new"), json!(3), json!("still"));
    let job = create_job(
        "compare",
        json!({ "bots": [create_base_bot(), new_bot], "against": ["walls"] }),
    );
    let rows = job.create_report().create_table("changes").unwrap().rows;
    let rows =
        rows.iter().map(|row| Vec::from_iter(row.iter().map(|cell| cell.text.as_str())).join(" "));
    assert_eq!(rows.collect::<Vec<_>>(), ["drive chasing still", "gun.power 0.5 3"]);
}
