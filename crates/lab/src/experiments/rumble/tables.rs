//! A rumble's tables: the ranking, the pairing matrix, and one table for each bot.

use std::iter::once;

use serde_json::{Value, json};

use super::ranking::{Pairing, Ranking, RankingEntry};
use crate::report::{BattleFilter, Cell, ReportBody, Table, format_count};
use crate::statistics::Estimate;

impl ReportBody for Ranking {
    fn to_json(&self) -> Value {
        json!(self)
    }

    fn format_summary(&self) -> Vec<String> {
        let Self { round_count: rounds, seed, bots_per_battle: size, ranking } = self;
        let kind = if *size == 2 { "duels".into() } else { format!("melees of {size}") };
        let leader = ranking.first().filter(|bot| bot.aps.is_some());
        let leader = leader
            .map(|bot| format!("{} has the highest APS: {}.", bot.name, bot.create_aps_cell()));
        let rounds = format_count(*rounds as usize, "round");
        let caption = format!("{} bots in {kind} of {rounds}, from seed {seed}.", ranking.len());
        leader.into_iter().chain([caption]).collect()
    }

    fn create_default_tables(&self) -> Vec<Table> {
        let create_row = |(bot, rank): (&RankingEntry, u32)| {
            let cells = once(bot.create_aps_cell())
                .chain([bot.survival, bot.pwin, bot.anpp, bot.vote].map(Cell::from_score))
                .chain([Cell::from_exact_value(bot.battle_count as f64)])
                .map(|cell| cell.with_filter(BattleFilter::from_row(bot.index)));
            [Cell::from_exact_value(rank.into()), Cell::from_text(&bot.name)]
                .into_iter()
                .chain(cells)
                .collect()
        };
        let header = ["Rank", "Bot", "APS", "Survival", "PWIN", "ANPP", "Vote", "Battles"];
        vec![Table::new("ranking", "Ranking", header, self.ranking.iter().zip(1..).map(create_row)).with_note(
            "APS is the mean share of the score, with its 95% interval. Survival is rounds won, PWIN \
             pairings won, ANPP the score normalized from the lowest of all bots to the highest, and vote \
             the opponents against which no bot scores higher. All are in percent.",
        )]
    }

    fn list_extra_table_names(&self) -> Vec<String> {
        let bots = self.ranking.iter().map(|bot| format!("bot:{}", bot.name));
        once("pairings".into()).chain(bots).collect()
    }

    fn create_extra_table(&self, index: usize) -> Table {
        index.checked_sub(1).map_or_else(
            || self.create_pairing_matrix(),
            |rank| self.ranking[rank].create_pairing_table(),
        )
    }
}

impl Ranking {
    fn create_pairing_matrix(&self) -> Table {
        let create_row = |bot: &RankingEntry| {
            let mut pairings = bot.pairings.iter().peekable();
            let create_cell = |other: &RankingEntry| {
                let pairing = pairings.next_if(|pairing| pairing.opponent_index == other.index);
                Cell::from_score(pairing.and_then(|pairing| pairing.score.mean))
                    .with_filter(BattleFilter::from_row(bot.index).with_opponent(other.index))
            };
            once(Cell::from_text(&bot.name)).chain(self.ranking.iter().map(create_cell)).collect()
        };
        let header = once("Bot").chain(self.ranking.iter().map(|bot| bot.name.as_str()));
        Table::new("pairings", "Pairings", header, self.ranking.iter().map(create_row))
            .with_note("The score share of the row's bot against the column's bot, in percent.")
    }
}

impl RankingEntry {
    fn create_aps_cell(&self) -> Cell {
        Cell::from_estimate(Estimate { mean: self.aps, margin: self.aps_margin })
    }

    fn create_pairing_table(&self) -> Table {
        let create_row = |pairing: &Pairing| {
            let cells = [
                Cell::from_estimate(pairing.score),
                Cell::from_score(Some(pairing.survival)),
                Cell::from_score(Some(pairing.npp)),
                Cell::from_score(pairing.knnpbi).with_sign(),
                Cell::from_exact_value(pairing.battle_count as f64),
            ];
            let filter = BattleFilter::from_row(self.index).with_opponent(pairing.opponent_index);
            once(Cell::from_text(&pairing.name))
                .chain(cells.map(|cell| cell.with_filter(filter)))
                .collect()
        };
        let header = ["Opponent", "Score", "Survival", "NPP", "KNNPBI", "Battles"];
        Table::new(
            &format!("bot:{}", self.name),
            &self.name,
            header,
            self.pairings.iter().map(create_row),
        )
        .with_note(
            "KNNPBI is the score minus that of this bot's neighbors in the ranking. A low \
                 value indicates a weakness of this bot against that opponent.",
        )
    }
}
