//! Tests of job and bot list parsing, job ids, links, results files and exports.

use wavebreak_lab::bot_list;
use wavebreak_lab::results_log::{self, BattleIndex, ResultsLog};

use super::*;

#[test]
fn invalid_job_error_reports_path() {
    let format_sweep = |extra_keys: &str| {
        format!("{{job: 'sweep', bots: ['linear'], rules: 'targeting', {extra_keys}}}")
    };
    let cases = [
        ("{bots: ['walls', 'crazy']}".into(), "the job: the key \"job\" is missing"),
        ("{job: 'rumbel'}".into(), "job: there is no choice called \"rumbel\". Did you mean"),
        (
            "{job: 'rumble', bots: ['walls']}".into(),
            "bots: 1 is not a valid number of bots for a rumble job",
        ),
        ("{job: 'rumble', seasons: 3}".into(), "the job: there is no key called \"seasons\""),
        (
            "{job: 'rumble', bots: ['walls', {robot: 7}]}".into(),
            "bots[1].robot: expected a robot name",
        ),
        ("{job: 'rumble', bots: ['walls', 'crazy'], size: 3}".into(), "size: a melee of 3"),
        ("{job: 'challenge', bots: ['walls']}".into(), "against: there are no opponents"),
        (
            format_sweep("against: [{group: 'A', against: [['walls', 'x']]}]"),
            "against[0].against[0][1]: ",
        ),
        (
            format_sweep("against: [{group: 'A', against: ['walls'], rounds: 5}]"),
            "against[0]: there is no key called \"rounds\"",
        ),
        (format_sweep("revision: '2'"), "revision: expected an integer of at least 1, got \"2\""),
        (format_sweep("revision: 0"), "revision: expected an integer of at least 1, got 0"),
        (format_sweep("revision: 99"), "revision: the input needs revision 99"),
        (format_sweep("seasons: 0"), "seasons: 0 is outside"),
        (format_sweep(""), "parameters: the list is empty"),
        (format_sweep("parameters: [{path: 'gun.powr'}]"), "parameters[0]: there is no parameter"),
        (
            format_sweep("parameters: [{path: 'gun.power', max: 4}]"),
            "parameters[0]: 0.1 to 4 is not a valid range for gun.power",
        ),
        (
            format_sweep("parameters: [{path: 'gun.power'}]"),
            "parameters[0]: the targeting rules override",
        ),
        (
            create_setup(json!({ "bots": ["walls", "crazy"] })).encode_link(),
            "the link: expected a lab job, got a battle",
        ),
    ];
    for (text, expected) in cases {
        let error = Job::from_text(&text).err().unwrap();
        assert!(error.to_string().starts_with(expected) && !error.fix.is_empty(), "{error}");
    }
    let oversized_job =
        json!({ "job": "rumble", "bots": create_robots(&["a.A"; 100]), "battles": 10000 });
    assert!(Job::from_json(&oversized_job).err().unwrap().cause.contains("more than 2000000"));
}

/// The first preset is unknown, so the count error proves that no bot was resolved before the
/// check.
#[test]
fn bot_count_is_checked_before_bots_are_resolved() {
    let names = [vec!["unknown"], vec!["champion"; 2000]].concat();
    let get_error = |against: Value| {
        Job::from_json(&json!({ "job": "challenge", "bots": ["walls"], "against": against })).err()
    };
    let errors = [
        get_error(json!(names)),
        get_error(json!([{ "group": "Melees", "against": Vec::from_iter(names.chunks(19)) }])),
        bot_list::parse_resolved_bots(&names.join("\n")).err(),
        bot_list::parse_resolved_bots(&json!(names).to_string()).err(),
    ];
    for error in errors {
        assert_eq!(error.unwrap().cause, "the list has more than the allowed 2000 bots.");
    }
    assert_eq!(get_error(create_robots(&["a.A"; 2000])), None);
}

#[test]
fn job_round_trips_through_link() {
    let job_json = json!({
        "bots": [{ "preset": "linear", "gun": { "power": 1 } }], "mode": "survival_score",
        "against": ["walls", { "group": "Melee", "against": [["crazy", { "robot": "a.B 1.0" }]] }],
        "parameters": [{ "path": "gun.power", "max": 2 }], "field": { "width": 1000 },
    });
    let job = create_job("tune", job_json);
    let link = format!("https://example.org/lab.html{}", job.encode_link());
    assert_eq!(Job::from_text(&link).unwrap().to_resolved_json(), job.to_resolved_json());
    assert!(Setup::parse_text(&link).err().unwrap().cause.contains("got a lab job"));
}

#[test]
fn job_id_depends_on_bot_behavior_and_seed() {
    let compute_id = |bot: Value, battle_count: u32, seed: u32| {
        create_job(
            "rumble",
            json!({ "bots": [bot, "walls"], "battles": battle_count, "seed": seed }),
        )
        .compute_id()
    };
    let base_id = compute_id(json!("linear"), 5, 1);
    assert_eq!(
        base_id,
        compute_id(json!({ "preset": "linear", "name": "Mine", "color": "#102030" }), 9, 1)
    );
    assert_eq!(
        base_id,
        compute_id(json!({ "preset": "linear", "start": {} }), 5, 1),
        "the start position is ignored"
    );
    assert_ne!(base_id, compute_id(json!({ "preset": "linear", "gun": { "power": 1.23 } }), 5, 1));
    assert_ne!(base_id, compute_id(json!("linear"), 5, 2));
}

#[test]
fn truncated_results_file_yields_complete_lines() {
    let job_json = json!({ "bots": create_robots(&["é.A", "é.B"]), "battles": 3 });
    let create_outcome = |damage: u64| {
        let score = Score { score: damage, bullet_damage: damage, ..Score::default() };
        BattleOutcome::from_scores([("é.A".into(), score), ("é.B".into(), Score::default())])
    };
    let unfinished = BattleOutcome::Unfinished { reason: "é".into() };
    let outcomes = [create_outcome(60), unfinished, create_outcome(10)];
    let entries = outcomes
        .iter()
        .enumerate()
        .map(|(battle_index, outcome)| results_log::format_entry(battle_index, outcome));
    let file = results_log::format_header(&create_job("rumble", job_json.clone()), None)
        + &String::from_iter(entries);
    for byte_count in 0..=file.len() {
        let mut job = create_job("rumble", job_json.clone());
        let log = ResultsLog::from_bytes(&file.as_bytes()[..byte_count], "r").unwrap();
        let valid_prefix = &file[..log.valid_byte_count];
        let outcome_set = log.load_outcomes(&job, None).unwrap();
        outcome_set.restore_all(&mut job, &mut BattleIndex::default()).unwrap();
        // A line that lacks only its line break is complete.
        let complete_line_count =
            file.bytes().take(byte_count + 1).filter(|&byte| byte == b'\n').count();
        assert_eq!(
            (valid_prefix.lines().count(), job.get_played_count()),
            (complete_line_count, complete_line_count.saturating_sub(1)),
            "{byte_count}"
        );
        assert!(
            (0..job.get_played_count())
                .all(|battle_index| job.get_outcome(battle_index) == Some(&outcomes[battle_index]))
        );
    }
}

#[test]
fn bot_list_parses_every_input_format() {
    let create_link = |bot: &str| {
        format!(
            "https://example.org/{}",
            create_setup(json!({ "bots": [bot, "walls"] })).encode_link()
        )
    };
    let (linear, crazy) = (create_link("linear"), create_link("crazy"));
    let cases = [
        (format!("\u{feff}{linear}\r\n\r\n// late\r\n{crazy}\r\n"), "linear crazy"),
        (format!("Ann Lee: {linear}\nBo\t{crazy}\n\"Cy\",\"{crazy}\""), "Ann Lee Bo Cy"),
        ("{preset: 'linear'}\nwalls\nabc.Tron 2.01".into(), "linear walls abc.Tron 2.01"),
        ("{\n  preset: 'linear',\n}".into(), "linear"),
        ("['walls', {name: 'x'}]".into(), "walls x"),
        ("{bots: ['walls', 'crazy']}".into(), "walls"),
    ];
    for (text, expected) in cases {
        let bots =
            bot_list::parse_resolved_bots(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let job = create_job("challenge", json!({ "bots": bots, "against": ["walls"] }));
        let names = Vec::from_iter(
            job.iter_contestants().take(bots.len()).map(|contestant| contestant.get_name()),
        );
        assert_eq!(names.join(" "), expected);
    }
    let truncation_error =
        bot_list::parse_resolved_bots(&format!("{linear}\n\n{}", &crazy[..40])).unwrap_err();
    assert!(
        truncation_error.to_string().starts_with("line 3: the link: the data is corrupted"),
        "{truncation_error}"
    );
}

#[test]
fn csv_and_wiki_exports_escape_names() {
    // (name, expected CSV field, expected wiki markup)
    let cases = [
        ("plain (1)", "plain (1)", "plain (1)"),
        ("=1+1", "'=1+1", "<nowiki>=1+1</nowiki>"),
        ("@A1", "'@A1", "<nowiki>@A1</nowiki>"),
        ("-2,\"x\"", "\"'-2,\"\"x\"\"\"", "<nowiki>-2,\"x\"</nowiki>"),
        ("a; +1", "a;' +1", "<nowiki>a; +1</nowiki>"),
        ("a||[[b]]</nowiki>", "a||[[b]]</nowiki>", "<nowiki>a||[[b]]&lt;/nowiki&gt;</nowiki>"),
    ];
    for (name, expected_csv, expected_wiki) in cases {
        let mut job =
            create_job("rumble", json!({ "bots": [{ "name": name }, "walls"], "battles": 1 }));
        record_all_outcomes(&mut job, |_, request| {
            create_duel_outcome(if request.contestants[0].get_name() == name { 75.0 } else { 25.0 })
        });
        let table = job.create_report().create_table("pairings").unwrap();
        assert_eq!(
            table.to_csv(),
            format!("Bot,{expected_csv},walls\n{expected_csv},,75\nwalls,25,\n")
        );
        let rows =
            format!("! Bot !! {expected_wiki} !! walls\n|-\n| {expected_wiki} ||  || 75.00\n");
        assert!(table.to_wiki_markup().contains(&rows), "{}", table.to_wiki_markup());
    }
}
