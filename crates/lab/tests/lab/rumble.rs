//! Tests of a rumble's schedule and scores.

use std::collections::BTreeMap;

use wavebreak_lab::BattleFilter;

use super::*;

fn concat_names(request: &BattleRequest) -> String {
    request.contestants.iter().map(|contestant| contestant.get_name()).collect()
}

fn create_example_rumble() -> Job {
    let mut job =
        create_job("rumble", json!({ "bots": create_robots(&["A", "B", "C", "D"]), "battles": 1 }));
    let shares = [("AB", 60), ("AC", 70), ("AD", 80), ("BC", 50), ("BD", 90), ("CD", 40)];
    record_all_outcomes(&mut job, |_, request| {
        create_duel_outcome(BTreeMap::from(shares)[concat_names(request).as_str()].into())
    });
    job
}

#[test]
fn ranking_matches_literumble_definitions() {
    let table = create_example_rumble().create_report().create_table("ranking").unwrap();
    // Bot, APS, PWIN, ANPP and vote.
    let rows = table
        .rows
        .iter()
        .map(|row| [1, 2, 4, 5, 6].map(|column_index| row[column_index].to_string()).join(" "));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            "A 70.00 100.00 93.33 66.67",
            "B 60.00 33.33 66.67 66.67",
            "C 40.00 0.00 43.33 0.00",
            "D 30.00 33.33 16.67 0.00",
        ]
    );
}

#[test]
fn knnpbi_is_score_minus_mean_of_nearest_ranks() {
    // K is 2. Against D, A's neighbors B and C score 90 and 40. Against B, the neighbors are C and
    // D.
    let report = create_example_rumble().create_report().to_json();
    let knnpbi_values =
        iter_items(&report["ranking"][0]["pairings"]).map(|pairing| get_number(&pairing["knnpbi"]));
    assert_eq!(knnpbi_values.collect::<Vec<_>>(), [60.0 - 30.0, 70.0 - 55.0, 80.0 - 65.0]);
}

#[test]
fn pairing_cell_filter_selects_its_battles() {
    let job = create_example_rumble();
    let cell = &job.create_report().create_table("pairings").unwrap().rows[3][2];
    // The order of the bots in a battle depends on their ids.
    let matches: Vec<_> = job
        .filter_battles(cell.filter.unwrap())
        .map(|summary| (summary.bots.concat().replace("DB", "BD"), summary.score))
        .collect();
    assert_eq!((cell.value, matches), (Some(10.0), vec![("BD".into(), Some(10.0))]));
    assert_eq!(job.filter_battles(BattleFilter { row: Some(0), opponent_range: None }).len(), 3);
}

#[test]
fn two_scoreless_bots_have_aps_of_50() {
    let job_json = json!({ "bots": ["sitting-duck", "sitting-duck"], "battles": 2 });
    for bot in iter_items(
        &simulate_job(create_job("rumble", job_json), |_, _| create_scored_outcome(&[0, 0]))["ranking"],
    ) {
        let score_keys = ["aps", "survival", "pwin", "anpp", "vote"];
        assert_eq!(score_keys.map(|key| get_number(&bot[key])), [50.0, 0.0, 0.0, 100.0, 100.0]);
        // Two tied battles leave a probability of up to 1 - sqrt(0.025) that 1 of 35 rounds differs.
        assert!((get_number(&bot["aps_margin"]) - 0.841_886 * 100.0 / 35.0).abs() < 1e-5);
    }
}

#[test]
fn unfinished_battle_is_reported_and_excluded_from_scores() {
    let job_json = json!({ "bots": create_robots(&["A", "B", "C"]), "battles": 2 });
    let report = simulate_job(create_job("rumble", job_json), |battle_index, request| {
        match concat_names(request).as_str() {
            "AB" if battle_index >= 3 => create_duel_outcome(70.0),
            _ => create_unfinished_outcome(),
        }
    });
    let ranking =
        iter_items(&report["ranking"]).map(|bot| json!([bot["name"], bot["aps"], bot["battles"]]));
    assert_eq!(Value::from_iter(ranking), json!([["A", 70.0, 1], ["B", 30.0, 1], ["C", null, 0]]));
    assert_eq!(
        iter_items(&report["unfinished"])
            .filter(|unfinished_battle| unfinished_battle["reason"] == "it hung")
            .count(),
        5
    );
}

#[test]
fn melee_is_scored_pairwise() {
    let job_json =
        json!({ "bots": create_robots(&["A", "B", "C"]), "size": 3, "battles": 1, "rounds": 10 });
    let report = simulate_job(create_job("rumble", job_json), |_, request| {
        BattleOutcome::from_scores(request.contestants.iter().map(|bot| {
            let (score, firsts) =
                [(300, 7), (100, 3), (0, 0)][usize::from(bot.get_name().as_bytes()[0] - b'A')];
            (bot.get_name().into(), Score { score, firsts, ..Score::default() })
        }))
    });
    let ranking =
        iter_items(&report["ranking"]).map(|bot| [&bot["aps"], &bot["survival"]].map(get_number));
    assert_eq!(ranking.collect::<Vec<_>>(), [[87.5, 70.0], [62.5, 30.0], [0.0, 0.0]]);
    assert_eq!(report["planned"], 1);
}

#[test]
fn schedule_prioritizes_pairings_with_min_battle_count() {
    let bot_names = ["A", "B", "C", "D", "E", "F", "G", "H", "I"];
    for (size, max_battle_count) in [(2, 36 * 3), (4, 26), (9, 3)] {
        let create_job_json = |battle_count| json!({ "bots": create_robots(&bot_names), "size": size, "battles": battle_count });
        let (shorter_job, job) =
            (create_job("rumble", create_job_json(2)), create_job("rumble", create_job_json(3)));
        let pairs = bot_names.iter().flat_map(|a| bot_names.iter().map(move |b| (*a, *b)));
        let mut pair_counts: BTreeMap<_, u32> =
            pairs.filter(|(a, b)| a < b).map(|pair| (pair, 0)).collect();
        for battle_index in 0..job.get_battle_count() {
            let (request, min_pair_count) =
                (job.create_request(battle_index).unwrap(), *pair_counts.values().min().unwrap());
            let lineup_names = concat_names(&request);
            let lineup_pairs = pair_counts
                .iter_mut()
                .filter(|((a, b), _)| lineup_names.contains(a) && lineup_names.contains(b));
            let previous_counts: Vec<u32> =
                lineup_pairs.map(|(_, count)| std::mem::replace(count, *count + 1)).collect();
            assert!(
                previous_counts.len() == size * (size - 1) / 2
                    && previous_counts.contains(&min_pair_count),
                "{lineup_names}"
            );
            assert!(
                shorter_job
                    .create_request(battle_index)
                    .is_none_or(|shorter_request| shorter_request == request),
                "increasing battles must only append battles"
            );
        }
        assert_eq!(pair_counts.values().min(), Some(&3));
        assert!(
            job.get_battle_count() <= max_battle_count,
            "{} battles of {size}",
            job.get_battle_count()
        );
    }
}
