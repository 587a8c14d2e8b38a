//! Options that several lab commands share, and their conversion to a job configuration.

use std::path::Path;

use clap::Args;
use serde_json::{Map, Value, json};
use wavebreak_core::InputError;
use wavebreak_lab::{Job, ScoringMode, rrc};

use super::conflicts;
use crate::io::document_kind::DocumentKind;
use crate::io::{contestants, input};

const CHALLENGE_TYPES: [&str; 3] = ["targeting", "surfing", "open"];

#[derive(Args)]
pub struct BattleSettingsArgs {
    /// Rounds in each battle [default: 35]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    rounds: Option<u32>,
    /// The first seed [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u32>,
    /// The battlefield size in pixels [default: 800x600]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_field)]
    field: Option<Value>,
}

#[derive(Args)]
pub struct OpponentArgs {
    /// Opponents, one per battle; or one .rrc file, with its groups and settings
    #[arg(long, num_args = 1.., value_name = "BOT")]
    against: Vec<String>,
    /// Modify the bots so that one skill is measured. `targeting` and `surfing` have default
    /// opponents
    #[arg(long, value_parser = CHALLENGE_TYPES, ignore_case = true)]
    rules: Option<String>,
    /// The scoring mode: PERCENT_SCORE, SURVIVAL_FIRSTS, SURVIVAL_SCORE, BULLET_DAMAGE or
    /// MOVEMENT_CHALLENGE
    #[arg(long)]
    mode: Option<String>,
    #[command(flatten)]
    battle_settings: BattleSettingsArgs,
}

impl BattleSettingsArgs {
    pub fn to_job_config(&self) -> Value {
        json!({ "rounds": self.rounds, "seed": self.seed, "field": self.field })
    }
}

impl OpponentArgs {
    /// Returns the configuration of `challenge`, if any, overridden by these options.
    pub fn to_job_config(&self, challenge: Option<&str>) -> Result<Value, InputError> {
        let challenge_config = challenge.map(|source| self.load_challenge(source)).transpose()?;
        let against = match self.against.as_slice() {
            [] => Value::Null,
            [file] if file.to_ascii_lowercase().ends_with(".rrc") => {
                let mut config = read_rrc(file, true)?;
                config["name"].take();
                config
            }
            bots => json!({ "against": contestants::load_contestants(bots, "against")? }),
        };
        let mode = (self.mode.as_deref())
            .map(|text| ScoringMode::find_in_text(text).map_or(text, |mode| mode.get_name()));
        let options = merge_objects([
            json!({ "rules": self.rules, "mode": mode }),
            self.battle_settings.to_job_config(),
        ]);
        let challenge_config = challenge_config.unwrap_or_default();
        conflicts::check_rules(&challenge_config, &options)?;
        conflicts::check_challenge_files(&challenge_config, &against, &options)?;
        Ok(merge_objects([challenge_config, against, options]))
    }

    fn load_challenge(&self, source: &str) -> Result<Value, InputError> {
        if CHALLENGE_TYPES.iter().any(|rules| rules.eq_ignore_ascii_case(source.trim())) {
            Ok(json!({ "rules": source }))
        } else if input::is_path(source) {
            read_rrc(source, self.against.is_empty())
        } else {
            let error =
                InputError::from_unknown_name("challenge", source, CHALLENGE_TYPES.into_iter());
            let fix = format!("{} Or give the path of an .rrc file.", error.fix);
            Err(InputError { fix, ..error.prepend_source("the challenge") })
        }
    }
}

/// Reads an `.rrc` file. `should_load_opponents` is `false` if `--against` replaces its opponents,
/// whose files may be missing.
fn read_rrc(path: &str, should_load_opponents: bool) -> Result<Value, InputError> {
    let base_directory = Path::new(path).parent().unwrap_or(Path::new(""));
    let load_opponent = |bot: &str| {
        if should_load_opponents {
            contestants::load_contestant(bot, base_directory)
        } else {
            Ok(json!({}))
        }
    };
    input::read_document(path, DocumentKind::Challenge, |text| {
        rrc::parse_challenge(text, &load_opponent)
    })
}

/// Merges `objects` into one. A later value takes precedence, unless it is null.
pub fn merge_objects<const N: usize>(objects: [Value; N]) -> Value {
    let entries = objects.iter().filter_map(Value::as_object).flatten();
    let entries = entries.filter(|(_, value)| !value.is_null());
    Map::from_iter(entries.map(|(key, value)| (key.clone(), value.clone()))).into()
}

fn parse_field(text: &str) -> Result<Value, &'static str> {
    let parse_dimension = |text: &str| text.trim().parse::<u32>().ok();
    let dimensions = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| parse_dimension(width).zip(parse_dimension(height)));
    let (width, height) = dimensions.ok_or("expected WIDTHxHEIGHT, as in 1000x1000")?;
    Ok(json!({ "width": width, "height": height }))
}

/// Parses `PATH` or `PATH=MIN..MAX`, where either bound may be omitted.
pub fn parse_range(text: &str) -> Result<Value, &'static str> {
    const FORMAT_ERROR: &str = "expected PATH=MIN..MAX, as in gun.power=0.5..3";
    let (path, range) = text.split_once('=').unwrap_or((text, ".."));
    let parse_bound = |text: &str| match text.trim() {
        "" => Ok(None),
        text => {
            text.parse().ok().filter(|bound: &f64| bound.is_finite()).map(Some).ok_or(FORMAT_ERROR)
        }
    };
    let (min, max) = range.split_once("..").ok_or(FORMAT_ERROR)?;
    Ok(json!({ "path": path, "min": parse_bound(min)?, "max": parse_bound(max)? }))
}

pub fn build_job<const N: usize>(parts: [Value; N]) -> Result<Job, InputError> {
    let config = merge_objects(parts);
    let job = Job::from_json(&config)?;
    conflicts::check_mode(&config, &job)?;
    Ok(job)
}
