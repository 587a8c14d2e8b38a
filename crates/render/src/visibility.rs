//! The visible objects: the complete world state, or only what one bot has observed.
//!
//! Rendering and picking both use a [`VisibleState`], so a hidden object cannot be picked.

use wavebreak_bots::diagnostics::DebugShape;
use wavebreak_core::{BattleSession, BulletImpact, ImpactKind};
use wavebreak_protocol::{Bullet, DVec2, RobotStatus};

use crate::overlay::Overlay;
use crate::render_options::RenderOptions;

pub struct VisibleState<'a> {
    pub(crate) battle: &'a BattleSession,
    pub(crate) options: &'a RenderOptions,
    pub(crate) tanks: Vec<VisibleTank>,
    pub(crate) wrecks: Vec<(usize, DVec2)>,
    pub(crate) bullets: Vec<&'a Bullet>,
    pub(crate) hits: Vec<&'a BulletImpact>,
    /// Each shape with the index of the bot that produced it.
    pub(crate) debug_shapes: Vec<(usize, DebugShape)>,
}

pub(crate) struct VisibleTank {
    pub bot_index: usize,
    pub state: RobotStatus,
    /// For a tank that is only known from radar: the turns since its last scan. A scan provides
    /// only the tank's motion and energy.
    pub scan_age: Option<u32>,
}

impl<'a> VisibleState<'a> {
    pub fn new(battle: &'a BattleSession, options: &'a RenderOptions) -> Self {
        let world = battle.get_world();
        let observer_index =
            options.observer_index.filter(|&bot_index| battle.is_controller_running(bot_index));
        let is_visible = |bot_index: usize| {
            observer_index.is_none_or(|observer_index| observer_index == bot_index)
        };
        let is_hit_visible = |hit: &&BulletImpact| {
            is_visible(hit.owner.into())
                || matches!(hit.kind, ImpactKind::Tank { victim } if is_visible(victim.into()))
        };
        let mut visible_state = Self {
            battle,
            options,
            tanks: Vec::new(),
            wrecks: Vec::new(),
            bullets: world
                .get_bullets()
                .iter()
                .filter(|bullet| is_visible(bullet.owner.into()))
                .collect(),
            hits: battle.iter_recent_hits().filter(is_hit_visible).collect(),
            debug_shapes: Vec::new(),
        };
        for (bot_index, tank) in
            world.get_tanks().iter().enumerate().filter(|(bot_index, _)| is_visible(*bot_index))
        {
            if tank.state.is_alive {
                visible_state.tanks.push(VisibleTank {
                    bot_index,
                    state: tank.state,
                    scan_age: None,
                });
                visible_state.add_debug_shapes(bot_index);
            } else {
                visible_state.wrecks.push((bot_index, tank.state.motion.position));
            }
        }
        if let Some(observer_index) =
            observer_index.filter(|&bot_index| world.get_tanks()[bot_index].state.is_alive)
        {
            visible_state.add_scanned_tanks(observer_index);
        }
        visible_state
    }

    /// Returns whether any visible debug shape belongs to `overlay`.
    pub fn has_debug_shapes(&self, overlay: Overlay) -> bool {
        self.debug_shapes
            .iter()
            .any(|(_, debug_shape)| Overlay::DebugLayer(debug_shape.layer) == overlay)
    }

    fn add_debug_shapes(&mut self, bot_index: usize) {
        let is_layer = |overlay: &Overlay| matches!(overlay, Overlay::DebugLayer(_));
        if self
            .options
            .overlays
            .get(bot_index)
            .is_some_and(|overlays| overlays.iter().any(is_layer))
        {
            let debug_shapes = self.battle.get_debug_shapes(bot_index).into_iter();
            let enabled_shapes = debug_shapes.filter(|debug_shape| {
                self.options.is_overlay_enabled(bot_index, Overlay::DebugLayer(debug_shape.layer))
            });
            self.debug_shapes.extend(enabled_shapes.map(|debug_shape| (bot_index, debug_shape)));
        }
    }

    fn add_scanned_tanks(&mut self, observer_index: usize) {
        let Some(world_model) = self.battle.get_inspector(observer_index).get_world_model() else {
            return;
        };
        for opponent in world_model.iter_living_opponents() {
            let scan = opponent.get_latest_snapshot();
            let (motion, energy) = (scan.motion, scan.energy);
            self.tanks.push(VisibleTank {
                bot_index: opponent.id.into(),
                state: RobotStatus { is_alive: true, motion, energy, ..RobotStatus::default() },
                scan_age: Some(self.battle.get_world().get_time().saturating_sub(scan.time)),
            });
        }
    }
}
