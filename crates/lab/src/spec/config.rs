//! The settings of each kind of job, declared once for both validation and the page's controls.

use serde_json::{Map, Value, json};
use wavebreak_core::{FieldSize, Revision};
use wavebreak_params::{
    InputError, Param, ParamType, SchemaBuilder, StructDescriptor, choice, params,
};

use crate::battle::{BattleRequest, Contestant, ScoringMode};

choice! {
    pub(crate) enum JobKind {
        /// A round robin of duels or melees.
        Rumble = "rumble",
        /// Scores against reference opponents.
        Challenge = "challenge",
        /// Two versions of a bot, on the same seeds.
        Compare = "compare",
        /// The score over a grid of one or two parameters.
        Sweep = "sweep",
        /// A search for the parameter values that maximize the score.
        Tune = "tune",
    }
}

choice! {
    /// The overrides that a job applies to its bots, to isolate targeting or movement.
    pub enum ChallengeType {
        /// No overrides.
        Open = "open",
        /// Your bot does not move and requests fire power 3. Its opponents move and never fire.
        Targeting = "targeting",
        /// Your bot moves and never fires. Its opponents fire at power 3 whenever their guns are
        /// cool.
        Surfing = "surfing",
    }
}

params! {
    /// The settings that all battles of a job share.
    pub(crate) struct BattleSettings as "Battles" {
        /// Number of rounds in each battle.
        pub rounds as "rounds": u32 = 35, in 1..=10000, primary;
        /// The first random seed. The same seed gives the same results.
        pub seed as "seed": u32 = 1, in 0..=4294967295u32;
        /// The size of the battlefield.
        pub field as "field": FieldSize = {};
    }
}

params! {
    /// How a bot is scored against its opponents.
    pub(crate) struct ScoringConfig as "Scoring" {
        /// The overrides that are applied to the bots, to isolate targeting or movement.
        pub rules as "rules": ChallengeType = "open", primary;
        /// The scoring mode. If unset, `rules` determines it.
        pub mode as "mode": Option<ScoringMode> = null;
    }
}

params! {
    /// A round robin.
    pub(crate) struct RumbleConfig as "RumbleTerms" {
        /// Number of battles for each pair of bots. A confidence interval requires at least two.
        pub battles as "battles": u32 = 5, in 1..=10000, primary;
        /// Number of bots in each battle: 2 for duels, more for melees.
        pub bots_per_battle as "size": u32 = 2, in 2..=20, primary;
        /// The ids of the bots in a link or results file of release 0.1.0, in their order there.
        /// Battles among these bots keep the seeds that they had in it.
        pub pinned_roster as "pinned_roster": Vec<String> = [], in 0..=500;
    }
}

params! {
    /// A challenge.
    pub(crate) struct ChallengeConfig as "ChallengeTerms" {
        /// Number of seasons. A season is one battle against each opponent.
        pub seasons as "seasons": u32 = 10, in 1..=10000, primary;
        /// Whether to also score each round, for a learning curve.
        pub learning_curve as "curve": bool = false;
        /// The display name of the challenge.
        pub name as "name": String = "", in 0..=200;
    }
}

params! {
    /// A comparison.
    pub(crate) struct CompareConfig as "CompareTerms" {
        /// Number of seasons. In a season, each version has one battle against each opponent. A
        /// significant result requires at least six.
        pub seasons as "seasons": u32 = 30, in 1..=10000, primary;
        /// The minimum score difference to detect, in points. It affects only the estimate of the
        /// battles needed.
        pub min_difference as "gap": f64 = 2, in 0.01..=20 "points";
    }
}

params! {
    /// A sweep.
    pub(crate) struct SweepConfig as "SweepTerms" {
        /// Number of battles against each opponent at each point.
        pub seasons as "seasons": u32 = 5, in 1..=10000, primary;
        /// Number of values to evaluate for each parameter.
        pub steps as "steps": u32 = 7, in 2..=25, primary;
        /// The one or two parameters to vary.
        pub parameters as "parameters": Vec<ParameterRange> = [], in 0..=2;
    }
}

params! {
    /// A parameter search.
    pub(crate) struct TuneConfig as "TuneTerms" {
        /// Number of search iterations. Each evaluates candidates and moves the search toward the
        /// better ones.
        pub generations as "generations": u32 = 20, in 1..=1000, primary;
        /// Number of candidates in each generation. Increase it for many parameters.
        pub population as "population": u32 = 10, in 4..=200;
        /// Number of battles of each candidate against each opponent. Increase it if the score
        /// differences are small.
        pub seasons as "seasons": u32 = 1, in 1..=1000;
        /// Number of seasons, on unused seeds, in which the tuned bot is compared with the
        /// original.
        pub confirmation_seasons as "confirm": u32 = 20, in 6..=10000;
        /// The 1 to 64 parameters to tune.
        pub parameters as "parameters": Vec<ParameterRange> = [], in 0..=64;
    }
}

params! {
    /// A parameter to vary.
    pub(crate) struct ParameterRange as "Range" {
        /// The parameter's path in the bot, as in gun.power.
        pub path as "path": String = "", in 0..=400;
        /// The minimum value to evaluate. If unset, the parameter's own minimum.
        pub min as "min": Option<f64> = null, in -1e10..=1e10;
        /// The maximum value to evaluate. If unset, the parameter's own maximum.
        pub max as "max": Option<f64> = null, in -1e10..=1e10;
    }
}

impl JobKind {
    const ALL: [Self; 5] = [Self::Rumble, Self::Challenge, Self::Compare, Self::Sweep, Self::Tune];

    pub fn from_name(name: &Value) -> Result<Self, InputError> {
        let name = Revision::get_latest().get_resolver().resolve_value(
            Self::get_param_type(),
            name,
            &Value::Null,
        );
        Self::from_resolved_json(&name.map_err(|error| error.prepend_key("job"))?)
    }

    /// Returns the key that sets the job's length. Increasing its value appends battles and changes
    /// no existing one.
    pub fn get_length_key(self) -> &'static str {
        match self {
            Self::Rumble => "battles",
            Self::Challenge | Self::Compare | Self::Sweep => "seasons",
            Self::Tune => "confirm",
        }
    }

    /// Iterates over this kind's settings structs, whose fields are all top-level keys of the job.
    fn iter_struct_descriptors(self) -> impl Iterator<Item = &'static StructDescriptor> {
        let config_type = match self {
            Self::Rumble => RumbleConfig::get_param_type(),
            Self::Challenge => ChallengeConfig::get_param_type(),
            Self::Compare => CompareConfig::get_param_type(),
            Self::Sweep => SweepConfig::get_param_type(),
            Self::Tune => TuneConfig::get_param_type(),
        };
        let scoring = (self != Self::Rumble).then(ScoringConfig::get_param_type);
        [scoring, Some(config_type), Some(BattleSettings::get_param_type())].into_iter().filter_map(
            |param_type| match param_type {
                Some(ParamType::Struct(descriptor)) => Some(descriptor),
                _ => None,
            },
        )
    }

    /// Validates the settings in `input` and fills in the defaults.
    pub fn resolve_settings(
        self,
        input: &Map<String, Value>,
    ) -> Result<Map<String, Value>, InputError> {
        let iter_valid_keys = || {
            self.iter_struct_descriptors()
                .flat_map(|descriptor| descriptor.fields)
                .map(|field| field.name)
        };
        if let Some(key) = input.keys().find(|key| !iter_valid_keys().any(|name| name == *key)) {
            let list_keys = ["bots"].into_iter().chain((self != Self::Rumble).then_some("against"));
            return Err(InputError::from_unknown_name(
                "key",
                key,
                list_keys.chain(iter_valid_keys()),
            )
            .prepend_source("the job"));
        }
        let mut settings = Map::new();
        for descriptor in self.iter_struct_descriptors() {
            let struct_input = (descriptor.fields.iter())
                .filter_map(|field| Some((field.name, input.get(field.name)?.clone())))
                .collect();
            let resolver = Revision::get_latest().get_resolver();
            let resolved = resolver.resolve_value(
                ParamType::Struct(descriptor),
                &struct_input,
                &Value::Null,
            )?;
            settings.extend(resolved.as_object().cloned().unwrap_or_default());
        }
        Ok(settings)
    }
}

/// Validates the settings in `input` for job `kind` and fills in the defaults, for a form that has
/// no bots yet.
pub fn resolve_job_settings(
    kind: &str,
    input: &Map<String, Value>,
) -> Result<Map<String, Value>, InputError> {
    JobKind::from_name(&kind.into())?.resolve_settings(input)
}

/// Returns the JSON Schema of each kind's settings by kind name, with their shared `$defs` and the
/// default opponents of each challenge type.
pub fn create_json_schema() -> Value {
    let resolver = Revision::get_latest().get_resolver();
    let mut schema = SchemaBuilder::new(resolver);
    let mut kinds = Map::new();
    for kind in JobKind::ALL {
        let mut properties = Map::new();
        for descriptor in kind.iter_struct_descriptors() {
            let object = schema.build_object(descriptor, &resolver.get_struct_defaults(descriptor));
            properties.extend(object["properties"].as_object().cloned().unwrap_or_default());
        }
        kinds.insert(kind.get_name().into(), json!({ "type": "object", "properties": properties }));
    }
    let opponents = [ChallengeType::Targeting, ChallengeType::Surfing]
        .map(|challenge_type| (challenge_type.get_name(), challenge_type.get_default_opponents()));
    json!({ "jobs": kinds, "x-opponents": Value::from_iter(opponents), "$defs": schema.definitions })
}

impl ChallengeType {
    /// Returns the presets that are the opponents of a job that lists none.
    pub fn get_default_opponents(self) -> &'static [&'static str] {
        match self {
            Self::Open => &[],
            Self::Targeting => &["random-orbit", "oscillator", "stop-and-go", "crazy"],
            Self::Surfing => &["head-on", "linear", "circular"],
        }
    }
}

impl BattleSettings {
    pub fn create_request<'a>(
        &self,
        seed: u32,
        contestants: impl Iterator<Item = &'a Contestant>,
    ) -> BattleRequest {
        let (field, contestants) =
            ([self.field.width, self.field.height], contestants.cloned().collect());
        BattleRequest {
            round_count: self.rounds,
            field_size: field,
            seed,
            contestants,
            should_record_rounds: false,
        }
    }
}
