//! A battle request: everything that an executor needs to run one battle of a job.

use serde_json::{Value, json};
use wavebreak_bots::diagnostics::disambiguate_names;
use wavebreak_core::{Setup, create_placeholder_bot};
use wavebreak_params::InputError;

use super::contestant::Contestant;

#[derive(Clone, Debug, PartialEq)]
pub struct BattleRequest {
    pub round_count: u32,
    /// Width and height, in pixels.
    pub field_size: [u32; 2],
    pub seed: u32,
    pub contestants: Vec<Contestant>,
    /// Whether per-round scores are requested. An executor that cannot provide them may omit them.
    pub should_record_rounds: bool,
}

impl BattleRequest {
    /// Returns the setup for Wavebreak's engine, or an error if a contestant is an external robot.
    pub fn to_setup(&self) -> Result<Setup, InputError> {
        Setup::from_json(&self.to_setup_json()?)
    }

    /// Returns the JSON of [`Self::to_setup`], for an executor to parse.
    pub fn to_setup_json(&self) -> Result<Value, InputError> {
        self.to_setup_json_with(|robot_name| Err(Self::create_robocode_required_error(robot_name)))
    }

    /// Returns the setup with each external robot replaced by a placeholder of the same name.
    pub fn create_placeholder_setup(&self) -> Result<Setup, InputError> {
        Setup::from_json(&self.to_setup_json_with(|name| Ok(create_placeholder_bot(name)))?)
    }

    /// Returns the indices of the contestants that are external robots.
    pub fn list_external_indices(&self) -> Vec<usize> {
        let is_external = |&index: &usize| self.contestants[index].get_robot_name().is_some();
        (0..self.contestants.len()).filter(is_external).collect()
    }

    fn to_setup_json_with(
        &self,
        convert_robot: impl Fn(&str) -> Result<Value, InputError>,
    ) -> Result<Value, InputError> {
        let convert_contestant = |contestant: &Contestant| match contestant {
            Contestant::Bot(_) => Ok(contestant.to_resolved_json()),
            Contestant::ExternalRobot(name) => convert_robot(name),
        };
        let bots: Value =
            self.contestants.iter().map(convert_contestant).collect::<Result<_, _>>()?;
        let field = json!({ "width": self.field_size[0], "height": self.field_size[1] });
        Ok(json!({ "bots": bots, "rounds": self.round_count, "seed": self.seed, "field": field }))
    }

    /// Returns the contestants' names, with duplicates numbered.
    pub fn list_names(&self) -> Vec<String> {
        disambiguate_names(self.contestants.iter().map(Contestant::get_name))
    }

    pub fn create_robocode_required_error(robot_name: &str) -> InputError {
        InputError::new(
            robot_name,
            "this names a Java robot, which only Robocode can run.",
            "Pass the directory of its jar to the wavebreak CLI with --robots DIR, or use a preset, a bot file or a bot's JSON.",
        )
    }
}
