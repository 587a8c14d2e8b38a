//! The order in which a robot receives one turn's events.

use wavebreak_protocol::Event;

/// Returns Robocode's default priority for `event`.
fn get_priority(event: &Event) -> i32 {
    match event {
        Event::RoundEnded { .. } => 110,
        Event::Win | Event::BattleEnded => 100,
        Event::RobotDeath { .. } => 70,
        Event::BulletMissed { .. } => 60,
        Event::BulletHitBullet { .. } => 55,
        Event::BulletHit { .. } => 50,
        Event::HitRobot { .. } => 40,
        Event::HitWall { .. } => 30,
        Event::HitByBullet { .. } => 20,
        Event::ScannedRobot(_) => 10,
        Event::Death => -1,
    }
}

fn is_delivered_before(event: &Event, other: &Event) -> bool {
    match (event, other) {
        (Event::ScannedRobot(this), Event::ScannedRobot(that)) => {
            this.distance - that.distance <= -1.0
        }
        (Event::HitRobot { my_fault: this, .. }, Event::HitRobot { my_fault: that, .. }) => {
            this > that
        }
        _ => get_priority(event) > get_priority(other),
    }
}

/// Sorts `events` into delivery order. Scans whose distances differ by less than a pixel tie, which
/// is not a total order, so this must be an insertion sort.
#[inline]
pub(crate) fn sort_for_delivery(events: &mut [Event]) {
    for start_index in 1..events.len() {
        let mut index = start_index;
        while index > 0 && is_delivered_before(&events[index], &events[index - 1]) {
            events.swap(index, index - 1);
            index -= 1;
        }
    }
}
