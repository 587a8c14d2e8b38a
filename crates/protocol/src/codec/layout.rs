//! The codes and slots of the codec. A slot is an index into a list of `f64`.

use crate::code_enum::code_enum;

code_enum! {
    /// The values that start an observation.
    pub enum StatusSlot {
        Id = 0,
        Round = 1,
        Time = 2,
        OpponentCount = 3,
        X = 4,
        Y = 5,
        Heading = 6,
        Velocity = 7,
        GunHeading = 8,
        RadarHeading = 9,
        Energy = 10,
        GunHeat = 11,
        GunTurnRemaining = 12,
        DistanceRemaining = 13,
        BodyTurnRemaining = 14,
        RadarTurnRemaining = 15,
    }
}

code_enum! {
    /// The first value of each record after the status. The record's [fields](Self::get_fields)
    /// follow it.
    pub enum EventCode {
        ScannedRobot = 0,
        HitByBullet = 1,
        BulletHit = 2,
        BulletMissed = 3,
        BulletHitBullet = 4,
        HitWall = 5,
        HitRobot = 6,
        RobotDeath = 7,
        Win = 8,
        Death = 9,
        /// Not an event: one of the robot's own bullets in flight. The Robocode adapter sends these
        /// after a skipped turn.
        OwnBullet = 10,
        RoundEnded = 11,
        BattleEnded = 12,
    }
}

/// A field of an event record, named as in [`Event`](crate::Event).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventField {
    Robot,
    Energy,
    Bearing,
    Distance,
    Heading,
    Velocity,
    MyFault,
    Bullet,
    HitBullet,
    Round,
    Turns,
    TotalTurns,
}

impl EventCode {
    /// Returns the fields that follow this code, in order.
    pub fn get_fields(self) -> &'static [EventField] {
        use EventField::*;
        match self {
            Self::ScannedRobot => &[Robot, Energy, Bearing, Distance, Heading, Velocity],
            Self::HitByBullet => &[Bearing, Bullet],
            Self::BulletHit => &[Robot, Energy, Bullet],
            Self::BulletMissed | Self::OwnBullet => &[Bullet],
            Self::BulletHitBullet => &[Bullet, HitBullet],
            Self::HitWall => &[Bearing],
            Self::HitRobot => &[Robot, Bearing, Energy, MyFault],
            Self::RobotDeath => &[Robot],
            Self::RoundEnded => &[Round, Turns, TotalTurns],
            Self::Win | Self::Death | Self::BattleEnded => &[],
        }
    }
}

impl EventField {
    /// Returns the number of slots that the field occupies.
    pub fn get_slot_count(self) -> usize {
        match self {
            Self::Bullet | Self::HitBullet => BulletSlot::COUNT,
            _ => 1,
        }
    }
}

code_enum! {
    /// The values of a bullet, relative to the start of its field.
    pub enum BulletSlot {
        Owner = 0,
        X = 1,
        Y = 2,
        Heading = 3,
        Power = 4,
    }
}

code_enum! {
    /// The commands in the current version. NaN is an absent command, and a flag is 0 or 1.
    pub enum CommandSlot {
        Ahead = 0,
        TurnBody = 1,
        TurnGun = 2,
        TurnRadar = 3,
        MaxVelocity = 4,
        MaxTurnRate = 5,
        Fire = 6,
        AdjustGunForBody = 7,
        AdjustRadarForGun = 8,
        AdjustRadarForBody = 9,
        Scan = 10,
    }
}

/// The commands in version 1, in order. It has no slot for the other commands.
pub const COMMAND_LAYOUT_V1: [CommandSlot; 8] = [
    CommandSlot::Ahead,
    CommandSlot::TurnBody,
    CommandSlot::TurnGun,
    CommandSlot::TurnRadar,
    CommandSlot::MaxVelocity,
    CommandSlot::Fire,
    CommandSlot::AdjustGunForBody,
    CommandSlot::AdjustRadarForGun,
];
