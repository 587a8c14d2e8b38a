//! The bridge, against Robocode's own sample robots. `cargo xtask test` runs these where Robocode
//! is installed; a plain `cargo test` reports them as ignored.

use std::path::Path;
use std::time::Duration;

use wavebreak_core::{BattleDocument, BattleSession, Platform, Setup};
use wavebreak_protocol::Event;

use super::*;

fn run_robocode_command(robots_directory: &Path, extra_arguments: &[&str]) -> Value {
    run_for_json(
        &[&["robocode", "--json", "--robots", robots_directory.to_str().unwrap()], extra_arguments]
            .concat(),
    )
}

fn list_paths(directory: &Path) -> Vec<PathBuf> {
    walkdir::WalkDir::new(directory)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .collect()
}

/// Creates a robots directory with one robot, `own.Bot 1.0`, whose `run` method has the body
/// `run_body`.
fn create_robot_directory(run_body: &str) -> TempDir {
    let directory = TempDir::new().unwrap();
    std::fs::create_dir(directory.path().join("own")).unwrap();
    write_file(&directory, "own/Bot.properties", "robot.classname=own.Bot\nrobot.version=1.0\n");
    let source = format!(
        "package own; public class Bot extends robocode.AdvancedRobot {{ public void run() {{ {run_body} }} }}"
    );
    let source = write_file(&directory, "own/Bot.java", source);
    assert!(
        Command::new("javac")
            .args(["-cp", "/usr/share/java/robocode.jar", &source])
            .status()
            .unwrap()
            .success()
    );
    directory
}

#[test]
#[ignore = "needs Robocode"]
fn champion_beats_sample_robot_and_robots_directory_is_unchanged() {
    let robots_directory = create_robot_directory(
        r#"try { new robocode.RobocodeFileOutputStream(getDataFile("seen")).close(); } catch (Exception e) { }"#,
    );
    let previous_paths = list_paths(robots_directory.path());
    let report = run_robocode_command(
        robots_directory.path(),
        &split_arguments("--bot champion --against sample.SpinBot own.Bot --rounds 4 --seasons 2"),
    );
    assert_eq!(list_paths(robots_directory.path()), previous_paths);
    let [spin_bot_scores, own_bot_scores] = report["opponents"].as_array().unwrap().as_slice()
    else {
        panic!("{report}")
    };
    assert_eq!(
        (&spin_bot_scores["name"], &spin_bot_scores["battles"], &own_bot_scores["survival"]),
        (&"sample.SpinBot".into(), &2.into(), &100.0.into())
    );
    let get_aps = |scores: &Value| scores["aps"].as_f64().unwrap();
    assert!(
        get_aps(spin_bot_scores) > 75.0
            && get_aps(&report) == (get_aps(spin_bot_scores) + get_aps(own_bot_scores)) / 2.0,
        "{report}"
    );
}

#[test]
#[ignore = "needs Robocode"]
fn preset_pairing_scores_match_between_engines() {
    let robots_directory = TempDir::new().unwrap();
    let pairing = split_arguments(
        "challenge open circular --against oscillator --rounds 10 --json --seasons",
    );
    let get_mean_and_margin = |extra_arguments: &[&str]| {
        let total =
            run_for_json(&[&pairing[..], extra_arguments].concat())["results"][0]["total"].clone();
        ["mean", "margin"].map(|key| total[key].as_f64().unwrap())
    };
    let (native_score, robocode_score) = (
        get_mean_and_margin(&["200"]),
        get_mean_and_margin(&["10", "--robots", robots_directory.path().to_str().unwrap()]),
    );
    // Robocode cannot be seeded, so the tolerance is twice its confidence interval to avoid random
    // failures.
    assert!(
        (native_score[0] - robocode_score[0]).abs() < 2.0 * robocode_score[1] + native_score[1]
            && robocode_score[1] < 12.0,
        "{native_score:?}, {robocode_score:?}"
    );
}

/// Both engines start from the same state, so any observation or command that the bridge
/// mistranslates makes them diverge.
#[test]
#[ignore = "needs Robocode"]
fn robocode_recording_matches_native_simulation() {
    let directory = TempDir::new().unwrap();
    let path = directory.path().to_str().unwrap();
    let pairing = split_arguments(
        "challenge open basic-surfer --against linear --rounds 1 --seasons 1 --json",
    );
    run_for_json(&[&pairing[..], &["--robots", path, "--record", path]].concat());
    let file = directory.path().join("basic-surfer-v-linear-1.json.gz");
    let text =
        std::io::read_to_string(flate2::read::GzDecoder::new(std::fs::File::open(file).unwrap()))
            .unwrap();
    let mut recorded_battle =
        BattleDocument::parse_file(&text).unwrap().create_battle(&Platform::default());

    let recording: Value = serde_json::from_str(&text).unwrap();
    let mut setup = Setup::from_json(&recording["setup"]).unwrap().get_resolved_json().clone();
    for initial_observation in &recording["rounds"][0]["senses"].as_array().unwrap()[..2] {
        let [robot_index, x, y, heading] =
            [0, 4, 5, 6].map(|offset| initial_observation[1][offset].as_f64().unwrap());
        setup["bots"][robot_index as usize]["start"] =
            serde_json::json!({ "x": x, "y": y, "heading": heading.to_degrees() });
    }
    let mut native_battle =
        BattleSession::new(&Setup::from_json(&setup).unwrap(), &Platform::default());
    // Collisions of tanks or bullets depend on the random update order, and Debian's Robocode
    // handles walls differently.
    let is_engine_dependent = |event: &Event| {
        matches!(
            event,
            Event::HitRobot { .. } | Event::HitWall { .. } | Event::BulletHitBullet { .. }
        )
    };
    let has_collision = |battle: &BattleSession| {
        battle.get_world().get_tanks().iter().flat_map(|tank| &tank.events).any(is_engine_dependent)
    };
    while native_battle.get_time().turn < 100
        && native_battle.step_turn()
        && recorded_battle.step_turn()
        && !has_collision(&native_battle)
        && !has_collision(&recorded_battle)
    {
        for (native_tank, recorded_tank) in native_battle
            .get_world()
            .get_tanks()
            .iter()
            .zip(recorded_battle.get_world().get_tanks())
        {
            let [native_state, recorded_state] = [native_tank.state, recorded_tank.state];
            let deviation = native_state.motion.position.distance(recorded_state.motion.position)
                + (native_state.energy - recorded_state.energy).abs();
            assert!(
                deviation < 0.01,
                "{:?}: {native_state:?}, {recorded_state:?}",
                native_battle.get_time()
            );
        }
    }
    recorded_battle.run_to_end();
    assert!(recorded_battle.is_controller_running(0) && recorded_battle.is_controller_running(1));
}

#[test]
#[ignore = "needs Robocode"]
fn melee_challenge_file_and_compare_accept_java_robots() {
    let robots_directory = TempDir::new().unwrap();
    let file = write_file(
        &robots_directory,
        "melee.rrc",
        "Melee\nPERCENT_SCORE\n3 rounds\n1000\n1000\nsample.Crazy, sample.Fire, sample.SittingDuck\n",
    );
    assert!(
        run_robocode_command(robots_directory.path(), &["--bot", "brawler", "--against", &file])["aps"].as_f64().unwrap()
            > 50.0
    );
    let duplicate_robot_file = write_file(
        &robots_directory,
        "twice.rrc",
        "Twice\nPERCENT_SCORE\n3\nsample.Crazy, sample.Crazy\n",
    );
    let arguments = [
        &split_arguments("robocode --robots . --bot walls --against")[..],
        &[&duplicate_robot_file],
    ]
    .concat();
    assert!(expect_input_error(run_with_input(&arguments, b"")).contains("twice in one battle"));
    let compare = split_arguments(
        "compare sitting-duck knn --against sample.Crazy --rounds 3 --seasons 2 --json --robots",
    );
    assert_eq!(
        run_for_json(&[&compare[..], &[robots_directory.path().to_str().unwrap()]].concat())["played"],
        4
    );
}

#[test]
#[ignore = "needs Robocode"]
fn hung_robot_fails_one_battle_that_is_reported_and_not_scored() {
    let robots_directory = create_robot_directory("execute(); while (true) { Thread.yield(); }");
    let report = run_robocode_command(
        robots_directory.path(),
        &split_arguments(
            "--bot linear --against own.Bot sample.SittingDuck --rounds 2 --threads 1",
        ),
    );
    assert!(report["unfinished"][0]["reason"].as_str().unwrap().contains("hung"), "{report}");
    assert_eq!((&report["opponents"][0]["aps"], &report["aps"]), (&Value::Null, &100.0.into()));
}

#[test]
#[ignore = "needs Robocode"]
fn jvm_exits_when_cli_is_killed() {
    let (robots_directory, temporary_directory) =
        (TempDir::new().unwrap(), TempDir::new().unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavebreak"));
    command
        .args(split_arguments("robocode --bot walls --against sample.Walls --rounds 5000 --robots"))
        .arg(robots_directory.path());
    let mut child = command.env("TMPDIR", temporary_directory.path()).spawn().unwrap();
    let is_child_jvm = |entry: std::fs::DirEntry| {
        let line = std::fs::read_to_string(entry.path().join("cmdline")).unwrap_or_default();
        line.contains("wavebreakhost.BattleServer")
            && line.contains(temporary_directory.path().to_str().unwrap())
    };
    let wait_for_jvm_state = |is_running: bool| {
        (0..1200).any(|_| {
            std::thread::sleep(Duration::from_millis(100));
            std::fs::read_dir("/proc").unwrap().flatten().any(is_child_jvm) == is_running
        })
    };
    let has_started = wait_for_jvm_state(true);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(has_started && wait_for_jvm_state(false));
}

#[test]
#[ignore = "needs Robocode"]
fn unknown_robot_and_missing_java_errors_suggest_fix() {
    let arguments = split_arguments("robocode --robots . --bot walls --against sample.Wals");
    assert!(
        expect_input_error(run_with_input(&arguments, b"")).contains("Similar names: sample.Walls")
    );
    let without_java =
        Command::new(env!("CARGO_BIN_EXE_wavebreak")).args(arguments).env("PATH", "").output();
    assert!(expect_input_error(without_java.unwrap()).contains("apt install default-jdk-headless"));
}

#[test]
fn missing_robocode_and_robots_directory_errors_suggest_fix() {
    let run_expecting_error = |extra_arguments: &str| {
        expect_input_error(run_with_input(
            &split_arguments(&format!(
                "robocode --bot walls --against sample.Walls {extra_arguments}"
            )),
            b"",
        ))
    };
    assert!(run_expecting_error("--robots . --robocode nowhere").contains("apt install robocode"));
    assert!(run_expecting_error("--robots nowhere").contains("nowhere is not a directory"));
}

#[test]
#[ignore = "needs Robocode"]
fn learning_curve_has_a_score_for_each_round() {
    let line = "challenge targeting linear --against walls --rounds 3 --seasons 1 --curve --json";
    let robots_directory = TempDir::new().unwrap();
    let output = build_command(&robots_directory, &format!("{line} --robots .")).output().unwrap();
    let report: Value = serde_json::from_str(&expect_success(output)).unwrap();
    let get_mean = |score: &Value| score["mean"].as_f64().expect("a score");
    let curve = report["results"][0]["curve"].as_array().unwrap();
    let curve_mean = curve.iter().map(get_mean).sum::<f64>() / 3.0;
    assert!((curve_mean - get_mean(&report["results"][0]["total"])).abs() < 1e-9, "{report}");
}
