//! Bullet impacts, derived from the events of a turn.

use wavebreak_protocol::{DVec2, Event, RobotId};

/// A collision of a bullet with a tank or another bullet in the current round.
#[derive(Clone, Copy, Debug)]
pub struct BulletImpact {
    pub kind: ImpactKind,
    pub turn: u32,
    pub position: DVec2,
    pub power: f64,
    pub owner: RobotId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpactKind {
    Tank { victim: RobotId },
    Bullet,
}

impl BulletImpact {
    #[inline]
    pub(super) fn from_event(event: &Event, receiver: RobotId, turn: u32) -> Option<Self> {
        let (kind, bullet) = match event {
            Event::HitByBullet { bullet, .. } => (ImpactKind::Tank { victim: receiver }, bullet),
            Event::BulletHitBullet { bullet, .. } => (ImpactKind::Bullet, bullet),
            _ => return None,
        };
        Some(Self {
            kind,
            turn,
            position: bullet.position,
            power: bullet.power,
            owner: bullet.owner,
        })
    }
}
