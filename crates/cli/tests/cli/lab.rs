//! The lab's commands: threads, shards, results files, links and exports.

use std::fs;

use super::*;

const RUMBLE: &str = "rumble walls crazy linear tracker --battles 3 --rounds 2";
const JOBS: [&str; 6] = [
    RUMBLE,
    "rumble walls crazy linear tracker --size 3 --battles 2 --rounds 2",
    "challenge targeting linear --seasons 2 --rounds 2 --curve",
    "compare linear circular --against walls crazy --seasons 6 --rounds 1",
    "sweep linear --vary gun.power --against walls --steps 3 --seasons 2 --rounds 2",
    "tune linear --vary gun.power drive.distance --against walls --generations 3 --confirm 6 --rounds 1",
];

/// Runs the space-separated arguments of `line` in `directory`.
fn run_in_directory(directory: &TempDir, line: &str) -> Output {
    build_command(directory, line).output().unwrap()
}

fn get_report_text(line: &str) -> String {
    run_for_text(&split_arguments(&format!("{line} --json")))
}

#[test]
fn report_is_identical_for_any_thread_count_and_from_link() {
    for job in JOBS {
        let expected = get_report_text(&format!("{job} --threads 1"));
        let link = run_for_text(&split_arguments(&format!(
            "{job} --link --base https://example.org/arena/?a=1#old"
        )));
        assert!(link.starts_with("https://example.org/arena/lab.html#v1."), "{link}");
        assert_eq!(get_report_text(&format!("{job} --threads 2")), expected, "{job}");
        assert_eq!(get_report_text(&format!("lab {} --threads 8", link.trim())), expected, "{job}");
    }
}

#[test]
fn every_job_resumes_from_file_truncated_mid_line() {
    for job in JOBS {
        let directory = tempfile::tempdir().unwrap();
        let (line, path) = (format!("{job} --results r --json"), directory.path().join("r"));
        let expected = expect_success(run_in_directory(&directory, &line));
        let full_content = fs::read_to_string(&path).unwrap();
        let two_line_length: usize = full_content.split_inclusive('\n').take(2).map(str::len).sum();
        for truncated_length in
            [10, two_line_length - 1, two_line_length + 30, full_content.len() - 30]
        {
            fs::write(
                &path,
                full_content[..truncated_length].to_owned() + &"\0".repeat(truncated_length % 3),
            )
            .unwrap();
            assert_eq!(expect_success(run_in_directory(&directory, &line)), expected, "{job}");
            assert_eq!(
                fs::read_to_string(&path).unwrap().len(),
                full_content.len(),
                "each battle must be stored once"
            );
        }
    }
}

#[test]
fn killed_run_resumes_from_results_file() {
    let directory = tempfile::tempdir().unwrap();
    let (job, path) = ("rumble walls crazy spinner --battles 40", directory.path().join("r"));
    let line = format!("{job} --results r --json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_wavebreak"));
    command.current_dir(&directory).args(split_arguments(&line)).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    while fs::read_to_string(&path).unwrap_or_default().lines().count() < 4 {
        assert!(child.try_wait().unwrap().is_none_or(|status| status.success()));
        std::thread::yield_now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let previous_content = fs::read_to_string(&path).unwrap();
    assert_eq!(expect_success(run_in_directory(&directory, &line)), get_report_text(job));
    let current_content = fs::read_to_string(&path).unwrap();
    assert!(
        current_content.starts_with(previous_content.rsplit_once('\n').unwrap().0)
            && current_content.lines().count() == 121
    );
}

#[test]
fn longer_run_appends_to_results_file_of_shorter_run() {
    let directory = tempfile::tempdir().unwrap();
    run_in_directory(
        &directory,
        &format!("{} --results r", RUMBLE.replace("--battles 3", "--battles 1")),
    );
    assert_eq!(
        expect_success(run_in_directory(&directory, &format!("{RUMBLE} --results r --json"))),
        get_report_text(RUMBLE)
    );
    assert_eq!(
        expect_success(run_in_directory(&directory, "merge r --json")),
        get_report_text(RUMBLE)
    );
    assert_eq!(fs::read_to_string(directory.path().join("r")).unwrap().lines().count(), 2 + 18);
}

#[cfg(unix)]
#[test]
fn gnu_parallel_shards_merge_into_full_report_and_duplicates_count_once() {
    for job in &JOBS[..5] {
        let directory = tempfile::tempdir().unwrap();
        let parallel = std::env::var_os("WAVEBREAK_PARALLEL").unwrap_or("parallel".into());
        let shards = Command::new(parallel)
            .current_dir(&directory)
            .env("PARALLEL_HOME", directory.path())
            .args(["--quote", env!("CARGO_BIN_EXE_wavebreak")])
            .args(split_arguments(&format!("{job} --shard {{}}/3 --results part{{}} ::: 1 2 3")))
            .output();
        assert_eq!(
            expect_success(shards.expect("GNU parallel, which `cargo xtask test` installs")),
            ""
        );
        let merged =
            run_in_directory(&directory, "merge part3 part1 part3 part2 --results all --json");
        assert_eq!(expect_success(merged), get_report_text(job));
        assert_eq!(
            expect_success(run_in_directory(&directory, "merge all --json")),
            get_report_text(job)
        );
        let partial_warning =
            String::from_utf8(run_in_directory(&directory, "merge part1 part1 --csv").stderr)
                .unwrap();
        assert!(partial_warning.starts_with("Partial results: "), "{partial_warning}");
    }
}

#[test]
fn file_of_another_job_or_kind_is_rejected_and_unchanged() {
    let directory = tempfile::tempdir().unwrap();
    let job = "rumble mine.json walls --rounds 1 --results";
    for (power, file) in [(1, "old"), (2, "new")] {
        write_file(&directory, "mine.json", format!("{{gun: {{power: {power}}}}}"));
        expect_success(run_in_directory(&directory, &format!("{job} {file}")));
    }
    let read_file = |file| fs::read_to_string(directory.path().join(file)).unwrap();
    write_file(&directory, "damaged", read_file("new").replacen("\"battle\"", "\"batt", 1));
    write_file(&directory, "one-line", read_file("new").replace('\n', " "));
    write_file(&directory, "indented.json", "{\n  \"preset\": \"linear\"\n}\n");
    let read_files = || ["old", "new", "damaged", "one-line", "mine.json"].map(read_file);
    let previous_content = read_files();
    let job_mismatch_message =
        "old: these are the results of another job, which differs in \"bots\"";
    let cases = [
        (format!("{job} old"), job_mismatch_message),
        ("merge new old".into(), job_mismatch_message),
        ("merge new --results old".into(), job_mismatch_message),
        (format!("{job} mine.json"), "mine.json: this is not a results file"),
        ("merge indented.json".into(), "indented.json: this is not a results file"),
        (format!("{job} damaged"), "damaged: line 2: this line is corrupted"),
        (format!("{job} one-line"), "one-line: line 1: this line is corrupted"),
    ];
    for (line, expected) in cases {
        let message = expect_input_error(run_in_directory(&directory, &line));
        assert!(message.contains(expected), "{line}: {message}");
    }
    assert_eq!(read_files(), previous_content);
}

#[test]
fn gzipped_or_utf16_results_file_merges_but_cannot_be_appended_to() {
    let directory = tempfile::tempdir().unwrap();
    let expected =
        expect_success(run_in_directory(&directory, &format!("{RUMBLE} --results r --json")));
    let content = fs::read_to_string(directory.path().join("r")).unwrap();
    let compress_text = |text: &str| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(text.as_bytes()).unwrap();
        gzip.finish().unwrap()
    };
    let (first, second) = content.split_at(content.len() / 2);
    for bytes in [
        encode_utf16(&content.replace('\n', "\r\n")),
        [compress_text(first), compress_text(second)].concat(),
    ] {
        let path = write_file(&directory, "saved", &bytes);
        assert_eq!(run_for_text(&["merge", &path, "--json"]), expected);
        assert_eq!(expect_success(run_with_input(&["merge", "-", "--json"], &bytes)), expected);
        let message =
            expect_input_error(run_in_directory(&directory, &format!("{RUMBLE} --results saved")));
        assert!(message.contains("Create an uncompressed UTF-8 copy"), "{message}");
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn list_of_named_links_produces_escaped_tables() {
    let directory = tempfile::tempdir().unwrap();
    let create_link = |bot| run_for_text(&["link", bot, "walls", "--base", "https://example.org/"]);
    write_file(
        &directory,
        "class.txt",
        encode_utf16(&format!(
            "=1+1 {}\r\nBo: {}",
            create_link("linear"),
            create_link("sitting-duck")
        )),
    );
    let run_rumble = |options| {
        expect_success(run_in_directory(
            &directory,
            &format!("rumble class.txt --rounds 2 {options}"),
        ))
    };
    assert!(
        run_rumble("--csv")
            .starts_with("Rank,Bot,APS,APS margin,Survival,PWIN,ANPP,Vote,Battles\n1,'=1+1,")
    );
    assert!(run_rumble("--wiki").contains("\n| 1 || <nowiki>=1+1</nowiki> || "));
    assert!(run_rumble("--table bot:Bo").lines().nth(1).unwrap().starts_with("=1+1 "));
}

/// The degraded gun has three bins and a half-life of one wave.
#[test]
fn tuning_degraded_gun_recovers_90_percent_of_score_loss_on_other_seeds() {
    let directory = tempfile::tempdir().unwrap();
    write_file(
        &directory,
        "bad.json",
        "{preset: 'guess-factor', gun: {targeter: {bins: 3, half_life: 1}}}",
    );
    let challenge_options = "--rules targeting --against walls random-orbit --rounds 10";
    let search_options = "--vary gun.targeter.bins gun.targeter.half_life --save tuned.json";
    assert!(
        expect_success(run_in_directory(
            &directory,
            &format!("tune bad.json {search_options} {challenge_options}")
        ))
        .contains("held-out seeds")
    );
    let line = format!(
        "challenge targeting guess-factor bad.json tuned.json {challenge_options} --seed 1000 --seasons 30 --json"
    );
    let report: Value =
        serde_json::from_str(&expect_success(run_in_directory(&directory, &line))).unwrap();
    let [baseline_score, degraded_score, tuned_score] =
        [0, 1, 2].map(|index| report["results"][index]["total"]["mean"].as_f64().unwrap());
    assert!(
        baseline_score > degraded_score + 5.0
            && tuned_score - degraded_score >= 0.9 * (baseline_score - degraded_score),
        "{baseline_score} {degraded_score} {tuned_score}"
    );
}

#[test]
fn invalid_arguments_exit_with_code_2_before_any_battle() {
    let tune = "tune linear --against walls --vary gun.power";
    let cases = [
        ("rumble walls".into(), "bots: 1 is not a valid number of bots for a rumble job"),
        ("rumble walls crazy --shard 1/2".into(), "--results"),
        ("rumble walls crazy --shard 0/2 --results r".into(), "K from 1 to N"),
        ("rumble walls crazy --table pairing".into(), "Did you mean \"pairings\"?"),
        ("rumble walls crazy --field 800".into(), "1000x1000"),
        ("rumble walls sample.Walls".into(), "--robots DIR"),
        ("compare walls crazy".into(), "against: there are no opponents"),
        ("sweep linear --against walls".into(), "gun.power, gun.range"),
        (format!("{tune}=3"), "gun.power=0.5..3"),
        (format!("{tune} --shard 1/2 --results r"), "a search cannot be sharded"),
        (format!("{tune} --save no/such.json"), "--save: no/such.json cannot be written"),
        ("merge missing".into(), "missing: cannot read the file"),
    ];
    let directory = tempfile::tempdir().unwrap();
    for (line, expected) in cases {
        let message = expect_input_error(run_in_directory(&directory, &line));
        assert!(message.contains(expected), "{line}: {message}");
    }
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
}
