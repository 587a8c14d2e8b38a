//! Tests of `.rrc` challenge file parsing and its errors.

use wavebreak_core::{InputError, parse_json};

use super::*;

pub fn parse_rrc(text: &str) -> Result<Value, InputError> {
    let load_opponent =
        |bot: &str| if bot.starts_with('{') { parse_json(bot) } else { Ok(bot.into()) };
    wavebreak_lab::rrc::parse_challenge(text, &load_opponent)
}

#[test]
fn rrc_file_yields_settings_and_groups() {
    let challenge = parse_rrc(
        "Trial #2\nScored by SURVIVAL_FIRSTS\n12 rounds\n1000\n\ntracker\n900\n\
         Samples {\n  walls\n  # crazy\n  spinner, crazy\n}\n\
         Mine{\n{name: 'a}, \\'b', color: '#112233'}, linear\n}\nrammer",
    )
    .unwrap();
    assert_eq!(
        challenge,
        json!({
            "name": "Trial #2", "mode": "SURVIVAL_FIRSTS", "rounds": 12,
            "field": { "width": 1000, "height": 900 },
            "against": [
                { "group": "Samples", "against": [["tracker"], ["walls"], ["spinner", "crazy"]] },
                { "group": "Mine", "against": [[{ "name": "a}, 'b", "color": "#112233" }, "linear"]] },
                ["rammer"],
            ],
        })
    );
}

#[test]
fn rrc_parsing_ignores_formatting_variations() {
    let expected = parse_rrc("Dodge\nMOVEMENT_CHALLENGE\n5\nwalls,crazy").unwrap();
    let cases = [
        "\u{feff}Dodge\r\nMOVEMENT_CHALLENGE\r\n5 rounds\r\nwalls,crazy\r\n",
        "Dodge\nMOVEMENT_CHALLENGE # no guns\n5\nwalls,crazy",
        "Dodge\rENERGY_CONSERVED\r5 Rounds\rwalls,crazy\r",
        "# Mine\n\nDodge\n\nmovement challenge\n# Short\n5 # for now\n\twalls , crazy, \n\n",
    ];
    for text in cases {
        assert_eq!(parse_rrc(text).unwrap(), expected, "{text:?}");
    }
    assert_eq!(parse_rrc("#1\nPERCENT_SCORE\n5\nwalls").unwrap()["name"], "#1");
}

#[test]
fn rrc_error_reports_line_number() {
    let add_header = |body: &str| format!("A\nPERCENT_SCORE\n5\n{body}");
    let cases = [
        ("A\nPERCENT_SCORE".into(), "end of file: the number of rounds is missing"),
        ("A\nAPS\n5".into(), "line 2: there is no mode called \"APS\""),
        ("A\nPERCENT_SCORE\n1,000".into(), "line 3: expected an integer number of rounds"),
        ("A\nPERCENT_SCORE\n0".into(), "line 3: rounds: 0 is outside"),
        (add_header("800\n60"), "line 5: field.height: 60 is outside the range 400 to 5000 px"),
        (add_header("800\n600\n7"), "line 6: unexpected third field dimension"),
        (add_header("\nwalls, spiner"), "line 5: there is no preset called \"spiner\""),
        (add_header("{gun: {power: 4}}"), "line 4: gun.power: 4 is outside"),
        (add_header(&"walls,".repeat(20)), "line 4: this battle has 20 opponents"),
        (
            add_header(&"walls, crazy\n".repeat(5000)),
            "line 1004: the list has more than the allowed 2000",
        ),
        (add_header("A {\nwalls"), "line 4: this group is never closed"),
        (add_header("A {\nwalls\nB {\ncrazy\n}"), "line 4: this group is never closed"),
        (add_header("1000x1000"), "line 4: the field's width and height must be on separate lines"),
        (add_header("800 600"), "line 4: the field's width and height must be on separate lines"),
        (
            add_header("Easy\n{\nwalls\n}"),
            "line 4: a group's name must be on the same line as its {",
        ),
        (add_header("{preset: walls}"), "line 4: column 10 of the JSON: "),
        (add_header("A {\n}"), "line 4: this group has no opponents"),
        (add_header("A {\nwalls\ncrazy }"), "line 6: unexpected text on the line of this }"),
        (add_header("walls\n}"), "line 5: this } has no matching {"),
    ];
    for (text, expected) in cases {
        let error = parse_rrc(&text).unwrap_err();
        assert!(error.to_string().starts_with(expected) && !error.fix.is_empty(), "{error}");
    }
}

#[test]
fn line_that_roborunner_reads_differently_is_an_error() {
    let comment = "RoboRunner skips a whole line that contains #";
    let group = "RoboRunner reads the text after { as part of the group's name";
    let cases = [
        ("1000 # width\n900", 4, comment),
        ("walls # slow", 4, comment),
        ("walls, #crazy", 4, comment),
        ("{color: '#112233'} # blue", 4, comment),
        ("A { # easy\nwalls\n}", 4, comment),
        ("A {\nwalls\n} # end", 6, comment),
        ("abc.Tron 2.01 // slow", 4, "// does not start a comment"),
        ("A { walls\ncrazy\n}", 4, group),
        ("{ walls\ncrazy\n}", 4, group),
        ("A { walls }", 4, group),
        ("A {\nwalls\n} B {\ncrazy\n}", 6, group),
    ];
    for (body, line_number, cause) in cases {
        let error = parse_rrc(&format!("A\nPERCENT_SCORE\n5\n{body}")).expect_err(body).to_string();
        assert!(error.starts_with(&format!("line {line_number}: {cause}")), "{body}: {error}");
    }
    for mode in ["BULLET_DAMAGE # not PERCENT_SCORE", "PERCENT_SCORE // was bullet damage"] {
        let error = parse_rrc(&format!("A\n{mode}\n5\nwalls")).expect_err(mode).to_string();
        assert!(error.starts_with("line 2: this line names both"), "{error}");
    }
}

#[test]
fn opponents_above_a_group_give_a_warning() {
    let text = "A\nPERCENT_SCORE\n5\n900\nB {\nwalls\n}\ncrazy\nC {\nwalls\n}\nrammer";
    let warnings = wavebreak_lab::rrc::collect_warnings(text);
    let expected = "line 8: the opponents from here to line 9 join the group \"C\"";
    assert!(matches!(&warnings[..], [warning] if warning.starts_with(expected)), "{warnings:?}");
}

#[test]
fn link_is_an_opponent_and_its_hash_is_not_a_comment() {
    let fragment = create_setup(json!({ "bots": ["linear", "walls"] })).encode_link();
    let link = format!("https://example.org/{fragment}");
    let read_opponents = |body: String| {
        let text = format!("A\nPERCENT_SCORE\n5\n{body}");
        let challenge =
            wavebreak_lab::rrc::parse_challenge(&text, &wavebreak_lab::bot_list::parse_bot);
        challenge.map(|mut job_json| job_json["against"].take()).map_err(|error| error.location)
    };
    assert_eq!(
        read_opponents(format!("{fragment}\n# {link}\nAnn: {link}, crazy")),
        Ok(json!([["linear"], [{ "preset": "linear", "name": "Ann" }, "crazy"]]))
    );
    for body in [format!("{link} # Ann"), format!("{link} {link}")] {
        assert_eq!(read_opponents(body), Err("line 4".into()));
    }
}
