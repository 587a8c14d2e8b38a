//! Robots that fail inside real Robocode: which battles are scored, and what is reported.

use std::fs;

use super::*;

/// Compiles each `(class name, class body)` as a robot in the package `own`.
fn compile_robots(robots: &[(&str, &str)]) -> TempDir {
    let directory = TempDir::new().unwrap();
    fs::create_dir(directory.path().join("own")).unwrap();
    let mut javac = Command::new("javac");
    javac.args(["-encoding", "UTF-8", "-cp", "/usr/share/java/robocode.jar"]);
    for (class, body) in robots {
        let properties = format!("robot.classname=own.{class}\nrobot.version=1.0\n");
        write_file(&directory, &format!("own/{class}.properties"), properties);
        let source = format!(
            "package own; import robocode.*; public class {class} extends AdvancedRobot {{ {body} }}"
        );
        javac.arg(write_file(&directory, &format!("own/{class}.java"), source));
    }
    assert!(javac.status().unwrap().success());
    directory
}

/// Runs `linear` against robots, one battle after another in the same JVM.
fn run_against_robots(directory: &TempDir, arguments: &str) -> Output {
    let line = format!("robocode --robots . --bot linear --threads 1 --time-limit 120 {arguments}");
    build_command(directory, &line).output().unwrap()
}

fn run_for_report(directory: &TempDir, arguments: &str) -> Value {
    serde_json::from_str(&expect_success(run_against_robots(
        directory,
        &format!("{arguments} --json"),
    )))
    .unwrap()
}

/// Returns the error messages of `bot` in the battle with index `battle`.
fn get_errors<'a>(report: &'a Value, battle: usize, bot: &str) -> Vec<&'a str> {
    let errors = report["errors"].as_array().into_iter().flatten();
    let errors = errors.filter(|error| error["battle"] == battle && error["bot"] == bot);
    errors.map(|error| error["message"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "needs Robocode"]
fn robot_that_throws_is_scored_and_its_error_is_reported() {
    // (class, body, expected first error)
    let cases = [
        (
            "AtOnce",
            r#"public void run() { throw new IllegalStateException("early"); }"#,
            "round 1: java.lang.IllegalStateException: early at own.AtOnce.run(AtOnce.java:1)",
        ),
        (
            "Later",
            r#"public void run() {
                while (getRoundNum() == 0 || getTime() < 20) { execute(); }
                throw new AssertionError("late"); }"#,
            "round 2: java.lang.AssertionError: late at own.Later.run(Later.java:3)",
        ),
        (
            "InHandler",
            r#"public void onStatus(StatusEvent event) { throw new ArithmeticException("event"); }"#,
            "round 1: java.lang.ArithmeticException: event at own.InHandler.onStatus(InHandler.java:1)",
        ),
        (
            "InConstructor",
            r#"public InConstructor() { throw new IllegalStateException("new"); }"#,
            "round 1: java.lang.IllegalStateException: new at own.InConstructor.<init>(InConstructor.java:1)",
        ),
        (
            "OnDeath",
            r#"public void onDeath(DeathEvent event) { throw new ArithmeticException("dead"); }"#,
            "round 1: java.lang.ArithmeticException: dead at own.OnDeath.onDeath(OnDeath.java:1)",
        ),
        (
            "AtEnd",
            r#"public void onBattleEnded(BattleEndedEvent e) { throw new ArithmeticException("end"); }"#,
            "round 2: java.lang.ArithmeticException: end at own.AtEnd.onBattleEnded(AtEnd.java:1)",
        ),
        (
            "Disabled",
            "public void run() { for (int i = 0; i < 20000; i++) { getX(); } }",
            "round 1: Robot disabled: Too many calls to getXX methods",
        ),
        ("Healthy", r#"public void run() { new Exception("caught").printStackTrace(out); }"#, ""),
    ];
    let directory = compile_robots(&cases.map(|(class, body, _)| (class, body)));
    let opponents = cases.map(|(class, ..)| format!("own.{class}"));
    let arguments = format!("--rounds 2 --results r --against {}", opponents.join(" "));
    let report = run_for_report(&directory, &arguments);
    assert_eq!(report["unfinished"], serde_json::json!([]));
    for (index, (class, _, expected)) in cases.into_iter().enumerate() {
        let scores = &report["opponents"][index];
        assert_eq!(
            (&scores["battles"], &scores["survival"]),
            (&1.into(), &100.0.into()),
            "{class}"
        );
        let errors = get_errors(&report, index, &opponents[index]);
        assert_eq!(errors.first().copied().unwrap_or_default(), expected, "{report}");
    }
    let summary = expect_success(run_against_robots(&directory, &arguments));
    assert!(summary.contains("own.Later raised an error") && summary.contains(cases[1].2));
}

#[test]
#[ignore = "needs Robocode"]
fn banned_robot_is_scored_in_every_battle() {
    let directory = compile_robots(&[
        ("Reader", r#"public void run() { new java.io.File("notes.txt").exists(); }"#),
        ("Private", "private Private() {}"),
    ]);
    let report =
        run_for_report(&directory, "--rounds 2 --seasons 2 --against own.Reader own.Private");
    assert_eq!(report["unfinished"], serde_json::json!([]));
    for (index, bot, expected) in
        [(0, "own.Reader", "Preventing own.Reader"), (1, "own.Private", "IllegalAccessException")]
    {
        assert_eq!(report["opponents"][index]["battles"], 2);
        for battle in [index, index + 2] {
            assert!(get_errors(&report, battle, bot)[0].contains(expected), "{report}");
        }
    }
}

/// From JDK 20 on, `Thread.stop` throws on the battle thread for any robot that does not stop. This
/// robot's thread throws at the same point on every JDK.
#[test]
#[ignore = "needs Robocode"]
fn battle_that_robocode_ends_early_is_not_scored() {
    let body = r#"public void run() {
        if (getRoundNum() != 1) { return; }
        new Thread() {
            public void run() { try { sleep(600000); } catch (InterruptedException e) { } }
            public void interrupt() { throw new UnsupportedOperationException(); }
        }.start(); }"#;
    let directory = compile_robots(&[("Unstoppable", body)]);
    let report = run_for_report(&directory, "--rounds 4 --against own.Unstoppable sitting-duck");
    let reason = report["unfinished"][0]["reason"].as_str().unwrap_or_default();
    assert!(reason.starts_with("Robocode ended the battle after 1 of 4 rounds"), "{report}");
    assert!(reason.contains("UnsupportedOperationException"), "{reason}");
    assert_eq!(
        (&report["opponents"][0]["battles"], &report["survival"]),
        (&0.into(), &100.0.into())
    );
}

#[test]
#[ignore = "needs Robocode"]
fn load_failure_is_reported_with_its_cause() {
    const MAJOR_VERSION_OFFSET: usize = 7;
    let uses_helper = "static class Helper {} public void run() { new Helper(); }";
    // (class, body, expected cause)
    let cases = [
        ("Newer", "", "class file version 99.0"),
        ("NewerHelper", uses_helper, "class file version 99.0"),
        ("NoHelper", uses_helper, "NoHelper$Helper"),
        ("NoClass", "", "class file is missing"),
    ];
    let directory = compile_robots(&cases.map(|(class, body, _)| (class, body)));
    let get_path = |class: &str| directory.path().join(format!("own/{class}.class"));
    for path in ["Newer", "NewerHelper$Helper"].map(get_path) {
        let mut bytes = fs::read(&path).unwrap();
        bytes[MAJOR_VERSION_OFFSET] = 99;
        fs::write(path, bytes).unwrap();
    }
    for path in ["NoHelper$Helper", "NoClass"].map(get_path) {
        fs::remove_file(path).unwrap();
    }
    let opponents = cases.map(|(class, ..)| format!("own.{class}")).join(" ");
    let report = run_for_report(&directory, &format!("--rounds 1 --against {opponents}"));
    for (index, (class, _, expected)) in cases.into_iter().enumerate() {
        let reason = report["unfinished"][index]["reason"].as_str().unwrap_or_default();
        let expected_prefix = format!("Robocode cannot load own.{class} 1.0: ");
        assert!(reason.starts_with(&expected_prefix) && reason.contains(expected), "{report}");
    }
}

#[test]
#[ignore = "needs Robocode"]
fn robot_error_text_is_escaped() {
    let body = "public void run() { throw new IllegalStateException(\"a\u{202e}\\033[2J\"); }";
    let output =
        run_against_robots(&compile_robots(&[("Bot", body)]), "--rounds 1 --against own.Bot");
    escaping::assert_escaped(&output, r"IllegalStateException: a\u202e");
}
