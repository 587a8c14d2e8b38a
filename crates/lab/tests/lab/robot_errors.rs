//! Errors that robots raise in battles that are still scored.

use super::*;

#[test]
fn report_lists_robot_errors_and_scores_their_battles() {
    let job_json =
        json!({ "bots": create_robots(&["A"]), "against": create_robots(&["B"]), "seasons": 3 });
    let mut job = create_job("challenge", job_json);
    record_all_outcomes(&mut job, |battle_index, _| {
        let mut outcome = create_duel_outcome(75.0);
        if let BattleOutcome::Finished { results, .. } = &mut outcome {
            results[1].errors = vec!["java.lang.Error:\nboom".into(); battle_index];
        }
        outcome
    });
    let report = job.create_report();
    let expected_line = "B raised an error in 2 scored battles: java.lang.Error: boom";
    assert_eq!(report.list_warnings(), [expected_line]);
    let report = report.to_json();
    let expected_error = json!({
        "battle": 1, "seed": 2, "bots": ["A", "B"], "bot": "B", "message": "java.lang.Error:\nboom",
    });
    assert_eq!((&report["errors"][0], iter_items(&report["errors"]).count()), (&expected_error, 3));
    assert_eq!(report["results"][0]["total"]["mean"], 75.0);
}

#[test]
fn contestant_score_without_errors_has_no_errors_key() {
    assert_eq!(json!(create_duel_outcome(75.0))["results"][0].get("errors"), None);
}
