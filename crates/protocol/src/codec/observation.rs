//! Encodes and decodes an [`Observation`]: the status, then one record for each event.

use super::{BulletSlot, EventCode, StatusSlot};
use crate::{
    BattleRules, Bullet, DVec2, Event, KinematicState, Observation, RobotId, RobotStatus,
    ScannedRobotEvent,
};

/// A decoded observation of one turn, which owns its data.
#[derive(Clone, Debug, Default)]
pub struct OwnedObservation {
    pub id: RobotId,
    pub round: u32,
    pub time: u32,
    opponent_count: u8,
    own_status: RobotStatus,
    pub events: Vec<Event>,
    own_bullets: Vec<Bullet>,
}

/// Returns whether `number` is plausible in a battle: not NaN, and at most 1e7 in magnitude.
pub fn is_valid_number(number: f64) -> bool {
    number.abs() <= 1e7
}

struct BufferDecoder<'a> {
    values: std::slice::Iter<'a, f64>,
    robot_count: u8,
}

impl BufferDecoder<'_> {
    fn read_number(&mut self) -> Option<f64> {
        self.values.next().copied().filter(|&number| is_valid_number(number))
    }

    /// Reads the `N` values of a layout.
    fn read_slots<const N: usize>(&mut self) -> Option<[f64; N]> {
        let mut values = [0.0; N];
        for value in &mut values {
            *value = self.read_number()?;
        }
        Some(values)
    }

    fn to_robot_id(&self, number: f64) -> Option<RobotId> {
        Some(number as RobotId).filter(|&id| id < self.robot_count)
    }

    fn read_robot_id(&mut self) -> Option<RobotId> {
        self.read_number().and_then(|number| self.to_robot_id(number))
    }

    fn read_bullet(&mut self) -> Option<Bullet> {
        let values = self.read_slots::<{ BulletSlot::COUNT }>()?;
        let get_value = |slot: BulletSlot| values[slot as usize];
        Some(Bullet::from_external(
            self.to_robot_id(get_value(BulletSlot::Owner))?,
            DVec2::new(get_value(BulletSlot::X), get_value(BulletSlot::Y)),
            get_value(BulletSlot::Heading),
            get_value(BulletSlot::Power),
        ))
    }
}

impl OwnedObservation {
    /// Decodes an observation. Returns `None` if `values` is truncated or contains an invalid
    /// value.
    pub fn decode_buffer(values: &[f64], rules: &BattleRules) -> Option<Self> {
        let decoder = &mut BufferDecoder { values: values.iter(), robot_count: rules.robot_count };
        let status = decoder.read_slots::<{ StatusSlot::COUNT }>()?;
        let get_value = |slot: StatusSlot| status[slot as usize];
        let own_status = RobotStatus {
            is_alive: true,
            motion: KinematicState::new(
                DVec2::new(get_value(StatusSlot::X), get_value(StatusSlot::Y)),
                get_value(StatusSlot::Heading),
                get_value(StatusSlot::Velocity),
            ),
            gun_heading: get_value(StatusSlot::GunHeading),
            radar_heading: get_value(StatusSlot::RadarHeading),
            energy: get_value(StatusSlot::Energy),
            gun_heat: get_value(StatusSlot::GunHeat),
            gun_turn_remaining: get_value(StatusSlot::GunTurnRemaining),
            distance_remaining: get_value(StatusSlot::DistanceRemaining),
            body_turn_remaining: get_value(StatusSlot::BodyTurnRemaining),
            radar_turn_remaining: get_value(StatusSlot::RadarTurnRemaining),
        };
        let mut observation = Self {
            id: decoder.to_robot_id(get_value(StatusSlot::Id))?,
            round: get_value(StatusSlot::Round) as u32,
            time: get_value(StatusSlot::Time) as u32,
            opponent_count: decoder.to_robot_id(get_value(StatusSlot::OpponentCount))?,
            own_status,
            ..Self::default()
        };
        while let Some(&event_code) = decoder.values.next() {
            let event = match EventCode::from_code(event_code as u8)? {
                EventCode::ScannedRobot => Event::ScannedRobot(ScannedRobotEvent {
                    robot: decoder.read_robot_id()?,
                    energy: decoder.read_number()?,
                    bearing: decoder.read_number()?,
                    distance: decoder.read_number()?,
                    heading: decoder.read_number()?,
                    velocity: decoder.read_number()?,
                }),
                EventCode::HitByBullet => Event::HitByBullet {
                    bearing: decoder.read_number()?,
                    bullet: decoder.read_bullet()?,
                },
                EventCode::BulletHit => Event::BulletHit {
                    robot: decoder.read_robot_id()?,
                    energy: decoder.read_number()?,
                    bullet: decoder.read_bullet()?,
                },
                EventCode::BulletMissed => Event::BulletMissed { bullet: decoder.read_bullet()? },
                EventCode::BulletHitBullet => Event::BulletHitBullet {
                    bullet: decoder.read_bullet()?,
                    hit_bullet: decoder.read_bullet()?,
                },
                EventCode::HitWall => Event::HitWall { bearing: decoder.read_number()? },
                EventCode::HitRobot => Event::HitRobot {
                    robot: decoder.read_robot_id()?,
                    bearing: decoder.read_number()?,
                    energy: decoder.read_number()?,
                    my_fault: decoder.read_number()? != 0.0,
                },
                EventCode::RobotDeath => Event::RobotDeath { robot: decoder.read_robot_id()? },
                EventCode::Win => Event::Win,
                EventCode::Death => Event::Death,
                EventCode::OwnBullet => {
                    observation.own_bullets.push(decoder.read_bullet()?);
                    continue;
                }
                EventCode::RoundEnded => Event::RoundEnded {
                    round: decoder.read_number()? as u32,
                    turns: decoder.read_number()? as u32,
                    total_turns: decoder.read_number()? as u64,
                },
                EventCode::BattleEnded => Event::BattleEnded,
            };
            observation.own_status.is_alive &= event != Event::Death;
            observation.events.push(event);
        }
        Some(observation)
    }

    pub fn as_observation<'a>(&'a self, rules: &'a BattleRules) -> Observation<'a> {
        let Self { id, round, time, opponent_count, own_status, events, own_bullets } = self;
        Observation::new(
            rules,
            *id,
            (*round, *time),
            *opponent_count,
            own_status,
            events,
            own_bullets,
        )
    }
}

/// Appends `observation` in the format that [`OwnedObservation::decode_buffer`] reads: the status,
/// then each event preceded by its code.
pub fn encode_observation(observation: &Observation, out: &mut Vec<f64>) {
    let (own_status, motion) = (observation.own_status, &observation.own_status.motion);
    let mut status = [0.0; StatusSlot::COUNT];
    status[StatusSlot::Id as usize] = observation.id.into();
    status[StatusSlot::Round as usize] = observation.round.into();
    status[StatusSlot::Time as usize] = observation.time.into();
    status[StatusSlot::OpponentCount as usize] = observation.opponent_count.into();
    status[StatusSlot::X as usize] = motion.position.x;
    status[StatusSlot::Y as usize] = motion.position.y;
    status[StatusSlot::Heading as usize] = motion.heading;
    status[StatusSlot::Velocity as usize] = motion.velocity;
    status[StatusSlot::GunHeading as usize] = own_status.gun_heading;
    status[StatusSlot::RadarHeading as usize] = own_status.radar_heading;
    status[StatusSlot::Energy as usize] = own_status.energy;
    status[StatusSlot::GunHeat as usize] = own_status.gun_heat;
    status[StatusSlot::GunTurnRemaining as usize] = own_status.gun_turn_remaining;
    status[StatusSlot::DistanceRemaining as usize] = own_status.distance_remaining;
    status[StatusSlot::BodyTurnRemaining as usize] = own_status.body_turn_remaining;
    status[StatusSlot::RadarTurnRemaining as usize] = own_status.radar_turn_remaining;
    out.extend_from_slice(&status);
    for event in observation.events {
        let (code, values, bullets): (_, &[f64], &[&Bullet]) = match *event {
            Event::ScannedRobot(scan) => (
                EventCode::ScannedRobot,
                &[
                    scan.robot.into(),
                    scan.energy,
                    scan.bearing,
                    scan.distance,
                    scan.heading,
                    scan.velocity,
                ],
                &[],
            ),
            Event::HitByBullet { bearing, ref bullet } => {
                (EventCode::HitByBullet, &[bearing], &[bullet])
            }
            Event::BulletHit { robot, energy, ref bullet } => {
                (EventCode::BulletHit, &[robot.into(), energy], &[bullet])
            }
            Event::BulletMissed { ref bullet } => (EventCode::BulletMissed, &[], &[bullet]),
            Event::BulletHitBullet { ref bullet, ref hit_bullet } => {
                (EventCode::BulletHitBullet, &[], &[bullet, hit_bullet])
            }
            Event::HitWall { bearing } => (EventCode::HitWall, &[bearing], &[]),
            Event::HitRobot { robot, bearing, energy, my_fault } => {
                (EventCode::HitRobot, &[robot.into(), bearing, energy, my_fault.into()], &[])
            }
            Event::RobotDeath { robot } => (EventCode::RobotDeath, &[robot.into()], &[]),
            Event::Win => (EventCode::Win, &[], &[]),
            Event::Death => (EventCode::Death, &[], &[]),
            Event::RoundEnded { round, turns, total_turns } => {
                (EventCode::RoundEnded, &[round.into(), turns.into(), total_turns as f64], &[])
            }
            Event::BattleEnded => (EventCode::BattleEnded, &[], &[]),
        };
        out.extend_from_slice(&[code.into()]);
        out.extend_from_slice(values);
        for bullet in bullets {
            out.extend_from_slice(&encode_bullet(bullet));
        }
    }
}

fn encode_bullet(bullet: &Bullet) -> [f64; BulletSlot::COUNT] {
    let mut values = [0.0; BulletSlot::COUNT];
    values[BulletSlot::Owner as usize] = bullet.owner.into();
    values[BulletSlot::X as usize] = bullet.position.x;
    values[BulletSlot::Y as usize] = bullet.position.y;
    values[BulletSlot::Heading as usize] = bullet.heading;
    values[BulletSlot::Power as usize] = bullet.power;
    values
}
