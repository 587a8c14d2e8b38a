//! The identity of a pickable object.

use serde::Serialize;
use serde_json::Value;

/// Identifies an object for its lifetime, so that its tooltip can be updated on each turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Target"))]
pub struct PickId {
    pub kind: PickKind,
    /// The owner of the object.
    pub bot: usize,
    /// Distinguishes the bot's objects of one kind: a bullet's heading, or a wave's fire turn.
    pub key: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum PickKind {
    Tank,
    /// The handle that rotates a tank while its start position is edited.
    Handle,
    Bullet,
    Wave,
    VirtualWave,
    EnemyWave,
}

impl PickId {
    pub(crate) fn from_json(input: &Value) -> Option<Self> {
        let kind = match input["kind"].as_str()? {
            "tank" => PickKind::Tank,
            "handle" => PickKind::Handle,
            "bullet" => PickKind::Bullet,
            "wave" => PickKind::Wave,
            "virtual-wave" => PickKind::VirtualWave,
            "enemy-wave" => PickKind::EnemyWave,
            _ => return None,
        };
        Some(Self { kind, bot: input["bot"].as_u64()? as usize, key: input["key"].as_f64()? })
    }
}
