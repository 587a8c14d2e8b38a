//! Rejects arguments that contradict each other. Each `Value` is a partial job configuration.

use serde_json::{Map, Value};
use wavebreak_core::InputError;
use wavebreak_lab::{ChallengeType, Job, ScoringMode, resolve_job_settings};

/// Rejects a `--rules` value that differs from the rules that `challenge` names.
pub fn check_rules(challenge: &Value, options: &Value) -> Result<(), InputError> {
    match [challenge, options].map(|config| config["rules"].as_str().map(str::trim)) {
        [Some(challenge_rules), Some(option)] if !challenge_rules.eq_ignore_ascii_case(option) => {
            Err(InputError::new(
                "--rules",
                format!("{option} contradicts the challenge, {challenge_rules}."),
                format!("Remove --rules, or write: wavebreak challenge {option} BOT"),
            ))
        }
        _ => Ok(()),
    }
}

/// Rejects two `.rrc` files that differ in a setting, unless `options` overrides it.
pub fn check_challenge_files(
    challenge: &Value,
    against: &Value,
    options: &Value,
) -> Result<(), InputError> {
    let is_set_by_both_files =
        |key: &&str| options[key].is_null() && !challenge[key].is_null() && !against[key].is_null();
    for key in ["mode", "rounds", "field"].into_iter().filter(is_set_by_both_files) {
        // A file may omit the field's width or height, which then has its default.
        let resolve_value = |config: &Value| {
            let setting = Map::from_iter([(key.into(), config[key].clone())]);
            resolve_job_settings("challenge", &setting).map(|resolved| resolved[key].clone())
        };
        let (first, second) = (resolve_value(challenge)?, resolve_value(against)?);
        if first != second {
            let cause = format!("its file sets {key} to {second}, and the challenge's to {first}.");
            let fix = format!("Choose the value with --{key}, or use one .rrc file.");
            return Err(InputError::new("--against", cause, fix));
        }
    }
    Ok(())
}

/// Rejects a mode that scores the bullet damage of the side that the rules disarm. Rules do not
/// change a Java robot, so a job with one is accepted.
pub fn check_mode(config: &Value, job: &Job) -> Result<(), InputError> {
    let has_value = |key: &str, expected: &str| {
        config[key].as_str().is_some_and(|value| value.trim().eq_ignore_ascii_case(expected))
    };
    for (rules, mode, disarmed_side) in [
        (
            ChallengeType::Targeting.get_name(),
            ScoringMode::MovementChallenge.get_name(),
            "opponents",
        ),
        (ChallengeType::Surfing.get_name(), ScoringMode::BulletDamage.get_name(), "challengers"),
    ] {
        if has_value("rules", rules)
            && has_value("mode", mode)
            && job.iter_contestants().all(|contestant| contestant.get_robot_name().is_none())
        {
            let cause = format!(
                "{mode} contradicts the {rules} rules: the {disarmed_side} never fire, so every score is the same."
            );
            return Err(InputError::new("mode", cause, "Choose another --mode, or other rules."));
        }
    }
    Ok(())
}
