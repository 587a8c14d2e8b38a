//! Arguments that contradict each other are rejected.

use super::*;

fn create_challenge_files() -> TempDir {
    let directory = TempDir::new().unwrap();
    write_file(&directory, "a.rrc", "A\nPERCENT_SCORE\n1\nwalls\n");
    write_file(&directory, "mode.rrc", "B\nBULLET_DAMAGE\n1\ncrazy\n");
    write_file(&directory, "rounds.rrc", "B\nPERCENT_SCORE\n2\ncrazy\n");
    write_file(&directory, "field.rrc", "B\nPERCENT_SCORE\n1\n1000\n1000\ncrazy\n");
    write_file(&directory, "default.rrc", "B\nPERCENT_SCORE\n1\n800\n600\ncrazy\n");
    directory
}

#[test]
fn contradictory_arguments_are_rejected() {
    let directory = create_challenge_files();
    let cases = [
        ("challenge targeting linear --rules surfing", "surfing contradicts the challenge"),
        ("challenge open linear --against walls --rules Targeting", "contradicts the challenge"),
        ("challenge surfing linear --mode bullet-damage", "the challengers never fire"),
        ("challenge mode.rrc linear --rules surfing", "the challengers never fire"),
        ("compare linear tree --rules targeting --mode ENERGY_CONSERVED", "opponents never fire"),
        ("challenge a.rrc linear --against mode.rrc", "Choose the value with --mode"),
        (
            "challenge a.rrc linear --against rounds.rrc",
            "sets rounds to 2, and the challenge's to 1",
        ),
        ("challenge a.rrc linear --against field.rrc", "Choose the value with --field"),
        ("tune linear --against walls --vary gun.power --link --save b", "cannot be used with"),
        ("rumble walls crazy --link --robots . --record battles", "cannot be used with"),
        ("link walls crazy --rounds 2 --at 3:10", "round 3 is after the battle's last round, 2"),
        ("figure walls crazy --overlays none,waves", "combines \"none\" with other overlays"),
        ("figure walls crazy --overlays waves --overlays trail --overlays escape", "3 times for 2"),
    ];
    for (line, expected) in cases {
        let message = expect_input_error(build_command(&directory, line).output().unwrap());
        assert!(message.contains(expected), "{line}: {message}");
    }
}

#[test]
fn consistent_arguments_are_accepted() {
    let directory = create_challenge_files();
    // (arguments, expected mode, expected rounds)
    let cases = [
        ("Targeting linear --rules targeting --rounds 1", "BULLET_DAMAGE", 1),
        ("mode.rrc linear --rules targeting", "BULLET_DAMAGE", 1),
        ("a.rrc linear --against rounds.rrc --rounds 3", "PERCENT_SCORE", 3),
        ("a.rrc linear --against default.rrc", "PERCENT_SCORE", 1),
    ];
    for (arguments, mode, rounds) in cases {
        let line = format!("challenge {arguments} --seasons 1 --json");
        let output = expect_success(build_command(&directory, &line).output().unwrap());
        let report: Value = serde_json::from_str(&output).unwrap();
        assert_eq!((&report["mode"], &report["rounds"]), (&mode.into(), &rounds.into()), "{line}");
    }
}
