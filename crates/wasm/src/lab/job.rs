//! A job: its specification, its battles and their outcomes.

use wasm_bindgen::prelude::*;
use wavebreak_lab::results_log::{self, BattleIndex, BattleKey};
use wavebreak_lab::{BattleOutcome, BattleRequest, BattleSummary, Contestant};

use super::report::Report;
use super::types::{
    BattleSummaryList, BattleTask, JsBattleSummaryList, JsBattleTask, LinkedBattleSummary,
};
use super::{create_internal_error, parse_argument};
use crate::convert::{JsJsonObject, JsResult, JsonObject, convert_error};

#[wasm_bindgen]
pub struct Job {
    job: wavebreak_lab::Job,
    key_index: BattleIndex,
}

#[wasm_bindgen]
impl Job {
    /// Parses JSON or a lab link.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> JsResult<Job> {
        let job = wavebreak_lab::Job::from_text(text).map_err(convert_error)?;
        Ok(Self { job, key_index: BattleIndex::default() })
    }

    /// Throws if a contestant is a robot that needs real Robocode.
    #[wasm_bindgen(js_name = rejectExternalRobots)]
    pub fn reject_external_robots(&self) -> JsResult<()> {
        match self.job.iter_contestants().find_map(Contestant::get_robot_name) {
            Some(name) => Err(convert_error(BattleRequest::create_robocode_required_error(name))),
            None => Ok(()),
        }
    }

    #[wasm_bindgen(js_name = getResolvedJson)]
    pub fn get_resolved_json(&self) -> JsResult<JsJsonObject> {
        JsJsonObject::new(&JsonObject(self.job.to_resolved_json()))
    }

    #[wasm_bindgen(js_name = getMinimalJson)]
    pub fn get_minimal_json(&self) -> JsResult<JsJsonObject> {
        JsJsonObject::new(&JsonObject(self.job.to_minimal_json()))
    }

    /// Returns the indented text of a job file.
    #[wasm_bindgen(js_name = formatMinimalJson)]
    pub fn format_minimal_json(&self) -> String {
        format!("{:#}", self.job.to_minimal_json())
    }

    #[wasm_bindgen(js_name = encodeLink)]
    pub fn encode_link(&self) -> String {
        self.job.encode_link()
    }

    #[wasm_bindgen(js_name = getBattleCount)]
    pub fn get_battle_count(&self) -> usize {
        self.job.get_battle_count()
    }

    #[wasm_bindgen(js_name = getPlannedCount)]
    pub fn get_planned_count(&self) -> usize {
        self.job.get_planned_count()
    }

    #[wasm_bindgen(js_name = getPlayedCount)]
    pub fn get_played_count(&self) -> usize {
        self.job.get_played_count()
    }

    /// Returns the index of the first planned battle without an outcome, from `start_index` on.
    #[wasm_bindgen(js_name = findUnplayedBattle)]
    pub fn find_unplayed_battle(&self, start_index: usize) -> Option<usize> {
        (start_index..self.job.get_planned_count())
            .find(|&battle_index| self.job.get_outcome(battle_index).is_none())
    }

    #[wasm_bindgen(js_name = createTask)]
    pub fn create_task(&self, battle_index: usize) -> JsResult<JsBattleTask> {
        let request = self.create_request(battle_index)?;
        JsBattleTask::new(&BattleTask {
            setup: request.to_setup_json().map_err(convert_error)?.to_string(),
            should_record_rounds: request.should_record_rounds,
            has_scripts: request.contestants.iter().any(Contestant::has_scripts),
        })
    }

    /// Records `outcome`, which is a result of `runBattle`.
    #[wasm_bindgen(js_name = recordOutcome)]
    pub fn record_outcome(&mut self, battle_index: usize, outcome: &str) -> JsResult<bool> {
        self.job.record_outcome(battle_index, parse_argument(outcome)?).map_err(convert_error)
    }

    /// Records that a battle could not be finished.
    #[wasm_bindgen(js_name = recordFailure)]
    pub fn record_failure(&mut self, battle_index: usize, reason: String) -> JsResult<bool> {
        let outcome = BattleOutcome::Unfinished { reason };
        self.job.record_outcome(battle_index, outcome).map_err(convert_error)
    }

    /// Returns the key under which a battle's outcome is stored.
    #[wasm_bindgen(js_name = getBattleKey)]
    pub fn get_battle_key(&mut self, battle_index: usize) -> JsResult<String> {
        let key = self.key_index.get_key(&self.job, battle_index);
        Ok(key.ok_or_else(|| create_unplanned_error(battle_index))?.to_string())
    }

    /// Returns a battle's recorded outcome in the form in which it is stored.
    #[wasm_bindgen(js_name = encodeOutcome)]
    pub fn encode_outcome(&self, battle_index: usize) -> JsResult<String> {
        let outcome = (self.job.get_outcome(battle_index)).ok_or_else(|| {
            create_internal_error(format!("battle {battle_index} has no outcome"))
        })?;
        Ok(results_log::encode_outcome(outcome.clone(), &self.create_request(battle_index)?))
    }

    /// Calls [`BattleIndex::restore_outcomes`]. `get_outcome` maps a key to its stored outcome.
    #[wasm_bindgen(js_name = restoreOutcomes)]
    pub fn restore_outcomes(
        &mut self,
        max_count: usize,
        #[wasm_bindgen(unchecked_param_type = "(key: string) => string | undefined")]
        get_outcome: &js_sys::Function,
    ) -> JsResult<bool> {
        let find_outcome = |key: BattleKey, request: &BattleRequest| {
            let text = get_outcome.call1(&JsValue::NULL, &key.to_string().into()).ok()?;
            results_log::decode_outcome(&text.as_string()?, request)
        };
        self.key_index
            .restore_outcomes(&mut self.job, max_count, find_outcome)
            .map_err(convert_error)
    }

    #[wasm_bindgen(js_name = createReport)]
    pub fn create_report(&self) -> Report {
        Report(self.job.create_report())
    }

    /// Lists up to `max_count` of the battles that `filter`, the JSON of a `BattleFilter`, selects.
    #[wasm_bindgen(js_name = listBattles)]
    pub fn list_battles(&self, filter: &str, max_count: usize) -> JsResult<JsBattleSummaryList> {
        let summaries = self.job.filter_battles(parse_argument(filter)?);
        let count = summaries.len();
        let add_link = |summary: BattleSummary| {
            let setup = self.create_request(summary.battle_index)?.to_setup();
            Ok(LinkedBattleSummary { summary, link: setup.map_err(convert_error)?.encode_link() })
        };
        let battles = summaries.take(max_count).map(add_link).collect::<JsResult<_>>()?;
        JsBattleSummaryList::new(&BattleSummaryList { count, battles })
    }

    /// Returns the resolved bot that a tune job found.
    #[wasm_bindgen(js_name = getTunedBot)]
    pub fn get_tuned_bot(&self) -> JsResult<Option<JsJsonObject>> {
        let bot = self.job.get_tuned_bot();
        bot.map(|bot| JsJsonObject::new(&JsonObject(bot.to_resolved_json()))).transpose()
    }

    fn create_request(&self, battle_index: usize) -> JsResult<BattleRequest> {
        self.job.create_request(battle_index).ok_or_else(|| create_unplanned_error(battle_index))
    }
}

fn create_unplanned_error(battle_index: usize) -> JsValue {
    create_internal_error(format!("battle {battle_index} is not planned"))
}
