//! The commands in the docs succeed, and the links in the docs resolve.

use std::path::Path;

use super::*;

const LAB_COMMANDS: [&str; 6] = ["rumble", "challenge", "compare", "sweep", "tune", "lab"];

fn read_doc_pages() -> Vec<(PathBuf, String)> {
    let docs = std::fs::read_dir(get_test_data_path("../docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs
        .chain([get_test_data_path("../README.md")])
        .filter(|path| path.extension().unwrap() == "md");
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Skips commands that need Robocode or merge shards, which have their own tests.
#[test]
#[cfg(unix)]
fn every_documented_command_succeeds() {
    let directory = TempDir::new().unwrap();
    let presets = "walls spinner crazy tracker rammer mirror linear circular head-on oscillator";
    write_file(&directory, "class.txt", presets.replace(' ', "\n"));
    write_file(&directory, "samples.rrc", "Samples\nPERCENT_SCORE\n35 rounds\nwalls\nspinner\n");
    write_file(&directory, "old.json", r#"{"preset": "linear"}"#);
    write_file(&directory, "new.json", r#"{"preset": "circular"}"#);
    let link = run_for_text(&["link", "walls", "spinner"]);
    let mut command_count = 0;
    for (page, text) in read_doc_pages() {
        write_file(&directory, "mine.json", r#"{"preset": "basic-surfer"}"#);
        let blocks = text.split("```sh\n").skip(1).filter_map(|block| block.split("```").next());
        for line in blocks.flat_map(str::lines).filter(|line| line.starts_with("wavebreak ")) {
            if line.contains("--robots") || line.contains(" merge ") {
                continue;
            }
            let mut line = line.split(" # ").next().unwrap().replace("LINK", link.trim());
            if LAB_COMMANDS.contains(&split_arguments(&line)[1]) {
                line += " --rounds 1";
            }
            let script = format!("wavebreak() {{ \"$PROGRAM\" \"$@\"; }}; {line}");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script]).env("PROGRAM", env!("CARGO_BIN_EXE_wavebreak"));
            let output = shell.current_dir(&directory).output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{}: {line}\n{stderr}", page.display());
            command_count += 1;
        }
    }
    assert!(command_count > 15, "{command_count}");
}

#[test]
fn every_relative_link_resolves_to_file_and_heading() {
    let to_anchor = |heading: &str| -> String {
        let is_anchor_character =
            |character: &char| character.is_alphanumeric() || " -_".contains(*character);
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .chars()
            .filter(is_anchor_character)
            .collect::<String>()
            .replace(' ', "-")
    };
    for (page, text) in read_doc_pages() {
        let prose: String = text.split("```").step_by(2).collect();
        let targets = prose.split("](").skip(1).filter_map(|suffix| suffix.split(')').next());
        for target in
            targets.filter(|target| !target.contains("://") && !target.contains(['"', ' ']))
        {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let path =
                if file.is_empty() { page.clone() } else { page.with_file_name("").join(file) };
            let has_heading = |path: &Path| {
                let target_text = std::fs::read_to_string(path).unwrap();
                target_text.lines().any(|line| line.starts_with('#') && to_anchor(line) == heading)
            };
            assert!(
                path.exists() && (heading.is_empty() || has_heading(&path)),
                "{}: {target}",
                page.display()
            );
        }
    }
}
