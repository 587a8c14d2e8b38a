//! Counts and logs the events of a bot's turns.

use wavebreak_protocol::{Event, Observation};

use crate::diagnostics::{Log, LogArgument, LogLevel};
use crate::perception::WorldModel;

/// Counters of a bot's turns, hits taken and wins.
#[derive(Clone, Default)]
pub(crate) struct BotCounters {
    pub turn_count: u32,
    pub skipped_turn_count: u32,
    pub hits_taken_count: u32,
    pub rounds_won: Vec<u32>,
    undetected_bullet_count: u32,
}

impl BotCounters {
    pub fn new(round_count: u32) -> Self {
        Self { rounds_won: Vec::with_capacity(round_count.min(64) as usize), ..Self::default() }
    }

    /// Counts and logs one turn's `events`. `world_model` is stale if the turn is skipped.
    #[inline]
    pub fn record_events<'a>(
        &mut self,
        events: impl Iterator<Item = &'a Event>,
        observation: &Observation,
        world_model: &WorldModel,
        log: &mut Log,
    ) {
        for event in events.filter(|event| !matches!(event, Event::ScannedRobot(_))) {
            self.record_event(event, observation, world_model, log);
        }
    }

    fn record_event(
        &mut self,
        event: &Event,
        observation: &Observation,
        world_model: &WorldModel,
        log: &mut Log,
    ) {
        let mut write_entry = |level, component, template, argument: LogArgument| {
            log.write_entry(
                (observation.round, observation.time),
                level,
                component,
                template,
                argument,
            )
        };
        match event {
            Event::HitByBullet { bullet, .. } => {
                self.hits_taken_count += 1;
                write_entry(
                    LogLevel::Info,
                    "drive",
                    "Hit by a bullet of power {}.",
                    bullet.power.into(),
                );
                let undetected_bullet_count = world_model
                    .opponents
                    .iter()
                    .map(|opponent| opponent.gun.undetected_bullet_count)
                    .sum();
                if std::mem::replace(&mut self.undetected_bullet_count, undetected_bullet_count)
                    < undetected_bullet_count
                {
                    write_entry(
                        LogLevel::Warning,
                        "perception",
                        "Hit by a bullet that matches no detected wave.",
                        ().into(),
                    );
                }
            }
            Event::BulletHit { bullet, .. } => {
                write_entry(LogLevel::Info, "gun", "Hit with power {}.", bullet.power.into())
            }
            Event::BulletHitBullet { .. } => {
                write_entry(LogLevel::Debug, "gun", "Intercepted an enemy bullet.", ().into())
            }
            Event::BulletMissed { .. } => write_entry(LogLevel::Debug, "gun", "Missed.", ().into()),
            Event::HitWall { .. } => {
                write_entry(LogLevel::Debug, "drive", "Hit a wall.", ().into())
            }
            Event::Win => {
                self.rounds_won.push(observation.round);
                write_entry(
                    LogLevel::Stat,
                    "bot",
                    "Won the round with {} energy.",
                    observation.own_status.energy.into(),
                );
            }
            Event::Death => write_entry(
                LogLevel::Stat,
                "bot",
                "Destroyed; opponents left: {}.",
                f64::from(observation.opponent_count).into(),
            ),
            _ => {}
        }
    }
}
