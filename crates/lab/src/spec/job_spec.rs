//! A job's specification: its kind, settings and contestants. Parses it, serializes it and computes
//! its identity.

use serde_json::{Map, Value, json};
use wavebreak_core::Revision;
use wavebreak_params::{InputError, Param, remove_schema_key};
use wavebreak_protocol::MAX_TANKS;

use super::config::{JobKind, ScoringConfig};
use super::limits::check_bot_count;
use crate::battle::Contestant;

const MAX_BOT_COUNT: usize = 500;
const GROUP_KEYS: [&str; 2] = ["group", "against"];
const MINIMAL_JOB_HINT: &str =
    "A minimal job is {\"job\": \"rumble\", \"bots\": [\"walls\", \"spinner\"]}.";

pub(crate) struct JobSpec {
    pub kind: JobKind,
    pub revision: &'static Revision,
    /// The settings, with every default filled in.
    settings: Value,
    /// The bots that are measured.
    pub bots: Vec<Contestant>,
    /// The opponents of `bots`. Empty for a rumble.
    pub groups: Vec<OpponentGroup>,
}

/// A group of opponents. All groups have equal weight in the total score, regardless of their size.
pub(crate) struct OpponentGroup {
    /// Empty for the opponents outside any group.
    pub name: String,
    /// The opponents of each battle.
    pub lineups: Vec<Vec<Contestant>>,
}

impl JobSpec {
    pub fn from_json(input: &Value) -> Result<Self, InputError> {
        let Some(mut entries) =
            input.as_object().filter(|entries| entries.contains_key("job")).cloned()
        else {
            return Err(InputError::new(
                "the job",
                "the key \"job\" is missing.",
                MINIMAL_JOB_HINT,
            ));
        };
        remove_schema_key(&mut entries);
        let mut take_value = |key| entries.shift_remove(key).unwrap_or_default();
        let revision = match take_value("revision") {
            Value::Null => Revision::get_latest(),
            number => Revision::from_json(&number)?,
        };
        let kind = JobKind::from_name(&take_value("job"))?;
        let bots = take_value("bots");
        let against = (kind != JobKind::Rumble).then(|| take_value("against"));
        let settings = Value::Object(kind.resolve_settings(&entries)?);

        let bots = read_bots(&bots, kind, revision).map_err(|error| error.prepend_key("bots"))?;
        let mut spec = Self { kind, revision, settings, bots, groups: Vec::new() };
        if let Some(mut against) = against {
            if against.is_null() || against == json!([]) {
                against =
                    spec.read_settings::<ScoringConfig>().rules.get_default_opponents().into();
            }
            spec.groups =
                read_groups(&against, revision).map_err(|error| error.prepend_key("against"))?;
        }
        Ok(spec)
    }

    /// Returns the settings as `T`, which must be one of the settings structs of this kind of job.
    pub fn read_settings<T: Param>(&self) -> T {
        T::from_resolved_json(&self.settings)
            .expect("the settings were resolved when the job was read")
    }

    pub fn iter_contestants(&self) -> impl Iterator<Item = &Contestant> {
        self.bots.iter().chain(self.groups.iter().flat_map(|group| &group.lineups).flatten())
    }

    /// Returns the JSON with every default filled in.
    pub fn to_resolved_json(&self) -> Value {
        self.to_json_with(|_, _| true, Contestant::to_resolved_json)
    }

    /// Returns the JSON without the bots' values that the revision implies. All settings are kept,
    /// so that their defaults can change between releases.
    pub fn to_minimal_json(&self) -> Value {
        self.to_json_with(
            |_, value| !value.is_null(),
            |contestant| contestant.to_minimal_json(self.revision),
        )
    }

    /// Returns the values that determine the battle at each index. Names and the job's length are
    /// excluded.
    pub fn to_identity_json(&self) -> Value {
        let affects_battles = |key: &str, _: &Value| {
            !["name", "gap"].contains(&key) && key != self.kind.get_length_key()
        };
        self.to_json_with(affects_battles, |contestant| contestant.get_id().into())
    }

    fn to_json_with(
        &self,
        should_keep_setting: impl Fn(&str, &Value) -> bool,
        serialize_contestant: impl Fn(&Contestant) -> Value,
    ) -> Value {
        let serialize_lineup = |lineup: &Vec<Contestant>| match lineup.as_slice() {
            [opponent] => serialize_contestant(opponent),
            melee => melee.iter().map(&serialize_contestant).collect(),
        };
        let mut against = Vec::new();
        for OpponentGroup { name, lineups } in &self.groups {
            let lineups = lineups.iter().map(serialize_lineup);
            match name.as_str() {
                "" => against.extend(lineups),
                name => {
                    against.push(json!({ "group": name, "against": Value::from_iter(lineups) }))
                }
            }
        }
        let mut job = Map::from_iter([
            ("job".into(), self.kind.get_name().into()),
            ("revision".into(), self.revision.number.into()),
            ("bots".into(), self.bots.iter().map(&serialize_contestant).collect()),
        ]);
        if !against.is_empty() {
            job.insert("against".into(), against.into());
        }
        let settings = self.settings.as_object().into_iter().flatten();
        job.extend(
            settings
                .filter(|(key, value)| should_keep_setting(key, value))
                .map(|(key, value)| (key.clone(), value.clone())),
        );
        job.into()
    }
}

fn read_bots(
    input: &Value,
    kind: JobKind,
    revision: &Revision,
) -> Result<Vec<Contestant>, InputError> {
    let (allowed_counts, fix) = match kind {
        JobKind::Rumble => (2..=MAX_BOT_COUNT, format!("List 2 to {MAX_BOT_COUNT} bots.")),
        JobKind::Challenge => {
            (1..=MAX_BOT_COUNT, format!("List 1 to {MAX_BOT_COUNT} challengers."))
        }
        JobKind::Compare => (2..=2, "List two: the old version, then the new.".into()),
        JobKind::Sweep | JobKind::Tune => {
            (1..=1, "List one: the bot whose parameters vary.".into())
        }
    };
    let bots = input.as_array().map_or(&[][..], Vec::as_slice);
    if !allowed_counts.contains(&bots.len()) {
        return Err(InputError::new_without_path(
            format!("{} is not a valid number of bots for a {} job.", bots.len(), kind.get_name()),
            fix,
        ));
    }
    read_items(bots, |bot| Contestant::from_json(bot, revision))
}

fn read_groups(input: &Value, revision: &Revision) -> Result<Vec<OpponentGroup>, InputError> {
    check_bot_count(count_opponents(input))?;
    let mut groups = Vec::new();
    let mut ungrouped_lineups = Vec::new();
    read_items(get_nonempty_array(input)?, |item| {
        let Some(name) = item.get("group") else {
            ungrouped_lineups.push(read_lineup(item, revision)?);
            return Ok(());
        };
        let mut keys = item.as_object().into_iter().flat_map(Map::keys);
        if let Some(key) = keys.find(|key| !GROUP_KEYS.contains(&key.as_str())) {
            return Err(InputError::from_unknown_name("key", key, GROUP_KEYS.into_iter()));
        }
        let name = name.as_str().unwrap_or_default().replace(char::is_control, " ");
        let name = if name.is_empty() { format!("group {}", groups.len() + 1) } else { name };
        let lineups = get_nonempty_array(&item["against"])
            .and_then(|lineups| read_items(lineups, |lineup| read_lineup(lineup, revision)));
        groups.push(OpponentGroup {
            name,
            lineups: lineups.map_err(|error| error.prepend_key("against"))?,
        });
        Ok(())
    })?;
    if !ungrouped_lineups.is_empty() {
        groups.push(OpponentGroup { name: String::new(), lineups: ungrouped_lineups });
    }
    Ok(groups)
}

fn count_opponents(input: &Value) -> usize {
    match input.as_array() {
        Some(list) => list.iter().map(count_opponents).sum(),
        None => input.get("against").map_or(1, count_opponents),
    }
}

fn read_lineup(input: &Value, revision: &Revision) -> Result<Vec<Contestant>, InputError> {
    match input.as_array() {
        None => Ok(vec![Contestant::from_json(input, revision)?]),
        Some(melee) if (1..MAX_TANKS.into()).contains(&melee.len()) => {
            read_items(melee, |bot| Contestant::from_json(bot, revision))
        }
        Some(melee) => Err(InputError::new_without_path(
            format!("this battle has {} opponents.", melee.len()),
            format!("List 1 to {}.", MAX_TANKS - 1),
        )),
    }
}

fn get_nonempty_array(input: &Value) -> Result<&[Value], InputError> {
    (input.as_array().map(Vec::as_slice).filter(|list| !list.is_empty())).ok_or_else(|| {
        InputError::new_without_path(
            "there are no opponents.",
            "List at least one (--against in the CLI).",
        )
    })
}

/// Maps `items` with `read_item`, and prepends the item's index to the path of an error.
pub(crate) fn read_items<I, T>(
    items: &[I],
    mut read_item: impl FnMut(&I) -> Result<T, InputError>,
) -> Result<Vec<T>, InputError> {
    let read_indexed_item =
        |(index, item)| read_item(item).map_err(|error| error.prepend_index(index));
    items.iter().enumerate().map(read_indexed_item).collect()
}
