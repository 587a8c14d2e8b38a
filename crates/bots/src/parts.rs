//! The registry of parts: every kind of radar, drive, danger estimator, targeter, power selector
//! and scenario.
//!
//! To add a kind, create its file in the family's directory and add one line to the family's table,
//! such as `"linear" => LinearTargeter in mod linear,`. The order of the lines is the order of the
//! kinds in the schema.
//!
//! Invariant: parts of different families communicate only through [`crate::context`].

mod gun;
pub(crate) mod script;

pub(crate) use gun::FireController;
pub use gun::Gun;
pub use power::FixedPowerSelector;
pub use targeter::FixedTargeter;

/// Radars scan for enemies and select the target.
mod radar {
    use wavebreak_params::family;

    use crate::context::Radar;

    family!("radar": dyn Radar {
        "lock" const LOCK => LockRadar in mod lock,
        "spin" => SpinRadar in mod simple,
        "oldest-scanned" => OldestScannedRadar in mod oldest,
        "mounted" const MOUNTED => simple::FixedRadar,
    });
}

/// Drives compute the tank's movement.
mod drive {
    use wavebreak_params::family;

    use super::script;
    use crate::context::Drive;

    family!("drive": dyn Drive {
        "still" const STILL => StationaryDrive in mod simple,
        "walls" => WallsDrive in mod walls,
        "spinning" => simple::SpinningDrive,
        "erratic" => ErraticDrive in mod erratic,
        "chasing" => ChasingDrive in mod chase,
        "random-orbit" => RandomOrbitDrive in mod orbit,
        "oscillator" => orbit::OscillatorDrive,
        "stop-and-go" => orbit::StopAndGoDrive,
        "surfing" => SurfingDrive in mod surf,
        "ideal-position" => IdealPositionDrive in mod position,
        "anti-gravity" => position::AntiGravityDrive,
        "minimum-risk" => position::MinimumRiskDrive,
        "ram" => RamDrive in mod ram,
        "ram-escape" => RamEscapeDrive in mod ram_escape,
        "mirror" => MirrorDrive in mod mirror,
        "anti-mirror" => mirror::AntiMirrorDrive,
        "shield" => ShieldDrive in mod shield,
        "array" => DriveArray in mod array,
        "script" => script::ScriptDrive,
    });
}

/// Danger estimators predict where an enemy fires, for a surfing drive.
mod danger {
    use wavebreak_params::family;

    use crate::context::DangerEstimator;

    family!("danger": dyn DangerEstimator {
        "bullets" => ObservedBulletEstimator in mod learned,
        "detector" => SimpleTargetingDetector in mod detector,
        "flattener" => learned::FlattenerEstimator,
    });
}

/// Targeters compute where to aim.
mod targeter {
    // Implements `Targeter` for `Model`, which serves as several kinds.
    mod guess_factor;

    use wavebreak_params::family;

    pub use self::simple::FixedTargeter;
    use super::script;
    use crate::context::Targeter;
    use crate::learning::Model;

    family!("targeter": dyn Targeter {
        "none" const NONE => NullTargeter in mod simple,
        "mounted" const MOUNTED => simple::FixedTargeter,
        "head-on" => simple::HeadOnTargeter,
        "linear" => LinearTargeter in mod linear,
        "circular" => CircularTargeter in mod circular,
        "random" => simple::RandomTargeter,
        /// Learns the enemy's position when a bullet arrives, and aims at the most visited GuessFactor.
        "guess-factor" => Model,
        /// A GuessFactor gun with a histogram for each cell of a fixed segmentation grid.
        "segmented" => Model where {
            store: {kind: "grid", axes: [
                {by: "lateral-velocity", slices: 5},
                {by: "bullet-time", slices: 5},
                {by: "acceleration", slices: 3},
                {by: "orbit-ahead", slices: 4},
            ]},
            bins: 47, distributer: "interval", measure: "interval", virtual_weight: 1,
        },
        /// A GuessFactor gun with a dynamic segmentation tree, which splits its segments as it collects
        /// samples.
        "tree" => Model where {
            store: "tree", bins: 47, distributer: "interval", measure: "interval", virtual_weight: 1,
        },
        /// A GuessFactor gun that uses the k nearest neighbors of the current situation.
        "knn" => Model where {
            store: "knn", bins: 101, distributer: "interval", measure: "interval", virtual_weight: 1,
        },
        /// A nearest-neighbor gun with a short half-life and a low virtual wave weight, for use against
        /// an enemy that learns.
        "anti-surfer" => Model where {
            store: {kind: "knn", max_k: 40}, bins: 101, distributer: "interval", measure: "interval", virtual_weight: 0.2, half_life: 1000,
        },
        "pattern-matcher" => PatternMatchingTargeter in mod pattern,
        "displacement" => DisplacementTargeter in mod displacement,
        "play-it-forward" => PlayItForwardTargeter in mod play_it_forward,
        "anti-mirror" => AntiMirrorTargeter in mod anti_mirror,
        "shield" => ShieldTargeter in mod shield,
        "protected" => AntiShieldTargeter in mod anti_shield,
        "shading" => ActiveShadowTargeter in mod active_shadow,
        "array" => VirtualGunArray in mod array,
        "script" => script::ScriptTargeter,
    });
}

/// Power selectors compute the fire power that a gun requests.
mod power {
    use wavebreak_params::family;

    pub use self::simple::FixedPowerSelector;
    use crate::context::PowerSelector;

    family!("power selector" or number: dyn PowerSelector {
        "fixed" const FIXED => FixedPowerSelector in mod simple,
        "by-distance" => simple::DistancePowerSelector,
        "energy-aware" => simple::EnergyAwarePowerSelector,
        "expected-score" => ExpectedScorePowerSelector in mod expected,
    });
}

/// Scenarios are the conditions under which a chain entry is active.
mod scenario {
    use wavebreak_params::family;

    use super::script;
    use crate::context::Scenario;

    family!("scenario": dyn Scenario {
        "always" => AlwaysScenario in mod logic,
        "bullet-shielding" => BulletShieldingScenario in mod shielding,
        "ram-escape" => RamEscapeScenario in mod opponents,
        "anti-mirror" => opponents::AntiMirrorScenario,
        "no-waves" => opponents::NoWavesScenario,
        "circular-driver" => opponents::CircularDriverScenario,
        "low-energy" => opponents::LowEnergyScenario,
        "distance" => DistanceScenario in mod conditions,
        "energy" => conditions::EnergyScenario,
        "enemy-energy" => conditions::EnemyEnergyScenario,
        "opponents" => conditions::OpponentCountScenario,
        "hit-rate" => conditions::HitRateScenario,
        "enemy-hit-rate" => conditions::EnemyHitRateScenario,
        "round" => conditions::RoundScenario,
        "all" => logic::AllScenario,
        "any" => logic::AnyScenario,
        "not" => logic::NotScenario,
        "script" => script::ScriptScenario,
    });
}
