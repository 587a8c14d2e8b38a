//! Encodes the world model as the values that `state.ts` decodes. Each list starts with its length.

use wavebreak_params::{Param, ParamType, Resolver};
use wavebreak_protocol::RobotId;
use wavebreak_protocol::script::HISTORY_TURNS;

use super::push_values;
use crate::learning::{FeatureContext, Segmenter};
use crate::perception::{BulletOutcome, Opponent, WorldModel};
use crate::wave::{EscapeAngles, TankHistory, TankSnapshot, Wave};

/// The maximum length of each list of waves, which keeps a message within the guest's buffer.
const MAX_WAVES: usize = 64;

const _: () = assert!(
    HISTORY_TURNS <= crate::wave::HISTORY_TURNS,
    "a script's history is longer than a tank's"
);

pub(super) type Segmenters = [Box<dyn Segmenter>];

/// Creates one segmenter of each kind, in the order of the family's declaration.
pub(super) fn create_segmenters() -> Vec<Box<dyn Segmenter>> {
    let ParamType::Part(family) = <Box<dyn Segmenter>>::get_param_type() else { return Vec::new() };
    let resolver = Resolver::default();
    let create_segmenter =
        |kind| Param::from_resolved_json(&resolver.get_variant_defaults(family, kind)).ok();
    family.kinds.iter().filter_map(create_segmenter).collect()
}

/// The target history that the guest already has: (target ID, round, latest time).
#[derive(Clone, Copy, Default)]
pub(super) struct HistorySyncCursor(Option<(RobotId, u32, u32)>);

impl HistorySyncCursor {
    /// Writes the state, including only the history that the guest does not have yet.
    #[inline(never)]
    pub fn write_state(
        &mut self,
        world_model: &WorldModel,
        segmenters: &Segmenters,
        out: &mut Vec<f64>,
    ) {
        let (own_status, target) = (&world_model.own_status, world_model.get_target());
        push_values(
            out,
            &[
                world_model.round.into(),
                world_model.time.into(),
                f64::from(world_model.opponent_count),
            ],
        );
        push_values(
            out,
            &[
                own_status.motion.position.x,
                own_status.motion.position.y,
                own_status.motion.heading,
                own_status.motion.velocity,
            ],
        );
        push_values(
            out,
            &[
                own_status.energy,
                own_status.gun_heading,
                own_status.gun_heat,
                own_status.radar_heading,
            ],
        );
        write_list(out, target.into_iter(), |target, out| {
            out.push(target.id.into());
            write_snapshot(target.get_latest_snapshot(), out);
        });
        self.write_history(world_model, target, out);
        let own_waves = target
            .into_iter()
            .flat_map(|opponent| opponent.waves.iter_waves())
            .filter(|wave| wave.is_real);
        write_list(out, own_waves.take(MAX_WAVES), |own_wave, out| {
            write_wave(own_wave, None, world_model, segmenters, out)
        });
        let enemy_waves = world_model.iter_enemy_waves().take(MAX_WAVES);
        write_list(out, enemy_waves, |(_, enemy_wave), out| {
            write_wave(
                &enemy_wave.wave,
                Some(&world_model.own_history),
                world_model,
                segmenters,
                out,
            )
        });
    }

    fn write_history(
        &mut self,
        world_model: &WorldModel,
        target: Option<&Opponent>,
        out: &mut Vec<f64>,
    ) {
        let current = target
            .map(|opponent| (opponent.id, world_model.round, opponent.get_latest_snapshot().time));
        let previous = std::mem::replace(&mut self.0, current).zip(current);
        // After a long gap between scans the history restarts, and so does the guest's copy.
        let is_contiguous = |(previous, current): &((_, _, u32), (_, _, _))| {
            (previous.0, previous.1) == (current.0, current.1)
                && target
                    .is_some_and(|opponent| opponent.history.get_snapshot(previous.2).is_some())
        };
        let first_new_time = previous.filter(is_contiguous).map(|(previous, _)| previous.2 + 1);
        let end_time = current.map_or(0, |current| current.2 + 1);
        out.push(first_new_time.is_some().into());
        let times = first_new_time.unwrap_or(end_time.saturating_sub(HISTORY_TURNS))..end_time;
        write_list(
            out,
            times.filter_map(|time| target?.history.get_snapshot(time)),
            write_snapshot,
        );
    }
}

/// Writes the own waves that broke on this turn if `should_include_own`, and the enemy waves that
/// completed if `should_include_enemy`.
pub(super) fn write_wave_events(
    world_model: &WorldModel,
    segmenters: &Segmenters,
    should_include_own: bool,
    should_include_enemy: bool,
    should_include_virtual: bool,
    out: &mut Vec<f64>,
) {
    let compute_guess_factor =
        |wave, offset| EscapeAngles::compute_simple(wave).to_guess_factor(offset).clamp(-1.0, 1.0);
    let breaks = world_model.iter_living_opponents().flat_map(|opponent| {
        opponent.waves.breaks.iter().map(move |wave_break| (opponent, wave_break))
    });
    let breaks = breaks.filter(|(_, wave_break)| {
        should_include_own && (wave_break.wave.is_real || should_include_virtual)
    });
    write_list(out, breaks.take(MAX_WAVES), |(target, wave_break), out| {
        write_wave(&wave_break.wave, Some(&target.history), world_model, segmenters, out);
        push_values(
            out,
            &[target.id.into(), compute_guess_factor(&wave_break.wave, wave_break.center_offset)],
        );
    });
    let completed_waves = world_model.opponents.iter().flat_map(|opponent| {
        opponent.gun.completed_waves.iter().map(move |completed_wave| (opponent, completed_wave))
    });
    write_list(
        out,
        completed_waves.filter(|_| should_include_enemy).take(MAX_WAVES),
        |(shooter, completed_wave), out| {
            let ended_wave = &completed_wave.enemy_wave.wave;
            write_wave(ended_wave, Some(&world_model.own_history), world_model, segmenters, out);
            push_values(
                out,
                &[
                    shooter.id.into(),
                    completed_wave
                        .offset
                        .map_or(f64::NAN, |offset| compute_guess_factor(ended_wave, offset)),
                ],
            );
            out.push((completed_wave.outcome == BulletOutcome::Hit).into());
        },
    );
}

/// Writes `wave`, followed by the value of each of `segmenters` if the target's `history` is provided.
#[inline(never)]
pub(super) fn write_wave(
    wave: &Wave,
    history: Option<&TankHistory>,
    world_model: &WorldModel,
    segmenters: &Segmenters,
    out: &mut Vec<f64>,
) {
    push_values(
        out,
        &[wave.origin.x, wave.origin.y, wave.fire_time.into(), wave.power, wave.speed],
    );
    push_values(
        out,
        &[
            wave.compute_radius(world_model.time).max(0.0),
            wave.compute_bearing(),
            wave.distance,
            wave.direction,
        ],
    );
    push_values(out, &[EscapeAngles::compute_simple(wave).ahead, wave.is_real.into()]);
    if let Some(history) = history {
        let feature_context = FeatureContext { wave, history, world_model };
        for segmenter in segmenters {
            push_values(out, &[segmenter.compute_feature(&feature_context)]);
        }
    }
}

fn write_snapshot(snapshot: &TankSnapshot, out: &mut Vec<f64>) {
    push_values(
        out,
        &[
            snapshot.time.into(),
            snapshot.motion.position.x,
            snapshot.motion.position.y,
            snapshot.motion.heading,
        ],
    );
    push_values(
        out,
        &[
            snapshot.motion.velocity,
            snapshot.energy,
            snapshot.turn_rate,
            snapshot.acceleration.into(),
        ],
    );
}

/// Writes `items` after a length prefix. The prefix counts values, not items, so that the guest can
/// skip the list.
fn write_list<T>(
    out: &mut Vec<f64>,
    items: impl Iterator<Item = T>,
    mut write_item: impl FnMut(T, &mut Vec<f64>),
) {
    let start = out.len();
    out.push(0.0);
    items.for_each(|item| write_item(item, out));
    out[start] = (out.len() - start - 1) as f64;
}
