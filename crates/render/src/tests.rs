use serde_json::json;
use wavebreak_bots::diagnostics::Layer;
use wavebreak_core::{BattleSession, Platform, Setup};
use wavebreak_protocol::DVec2;

use super::*;

/// Returns a duel at the first turn in which both bots have a bullet in flight.
fn create_duel_with_bullets() -> BattleSession {
    let setup = r##"{"bots": [{"preset": "guess-factor", "color": "#123456"}, "head-on"]}"##;
    let mut battle = BattleSession::new(&Setup::parse_text(setup).unwrap(), &Platform::default());
    let has_fired = |battle: &BattleSession, bot| {
        let tank_position = battle.get_world().get_tank(bot).state.motion.position;
        let mut bullets = battle.get_world().get_bullets().iter();
        bullets.any(|bullet| bullet.owner == bot && bullet.position.distance(tank_position) > 60.0)
    };
    while !(has_fired(&battle, 0) && has_fired(&battle, 1)) {
        assert!(battle.step_turn());
    }
    battle
}

fn find_circles_at_point(scene: &Scene, point: DVec2) -> impl Iterator<Item = &DrawCommand> {
    let is_centered_at_point =
        move |shape: &Shape| matches!(shape, Shape::Circle { center, .. } if *center == point);
    scene.draw_commands.iter().filter(move |command| is_centered_at_point(&command.shape))
}

#[test]
fn tanks_and_bullets_are_drawn_at_their_positions_in_owner_color() {
    let battle = create_duel_with_bullets();
    let scene = Scene::new(&battle, None, &RenderOptions::default());
    for tank in battle.get_world().get_tanks() {
        assert!(find_circles_at_point(&scene, tank.state.motion.position).count() > 0);
    }
    for bullet in battle.get_world().get_bullets() {
        let has_custom_color = |command: &DrawCommand| command.color.to_string() == "#123456ff";
        assert_eq!(
            find_circles_at_point(&scene, bullet.position).any(has_custom_color),
            bullet.owner == 0
        );
    }
}

#[test]
fn overlay_is_drawn_only_for_bots_that_enable_it() {
    let battle = create_duel_with_bullets();
    let count_commands = |overlays| {
        Scene::new(&battle, None, &RenderOptions::from_json(&json!({ "overlays": overlays })))
            .draw_commands
            .len()
    };
    let count_waves = |bot| {
        battle
            .get_debug_shapes(bot)
            .iter()
            .filter(|debug_shape| debug_shape.layer == Layer::Waves)
            .count()
    };
    assert!(count_waves(0) > 0);
    assert_eq!(
        count_commands(json!([["waves", "no such overlay"]])),
        count_commands(json!([])) + count_waves(0)
    );
    assert_eq!(count_commands(json!([[], ["waves"]])), count_commands(json!([])) + count_waves(1));
}

#[test]
fn observer_perspective_hides_enemy_bullets_and_gun_state() {
    let battle = create_duel_with_bullets();
    let options = RenderOptions { observer_index: Some(0), ..RenderOptions::default() };
    let (scene, visible_state) =
        (Scene::new(&battle, None, &options), VisibleState::new(&battle, &options));
    for bullet in battle.get_world().get_bullets() {
        assert_eq!(find_circles_at_point(&scene, bullet.position).count() > 0, bullet.owner == 0);
    }
    assert!(
        visible_state
            .list_pick_ids()
            .iter()
            .all(|pick_id| pick_id.bot == 0 || pick_id.kind == PickKind::Tank)
    );
    let has_gun_heat_field = |bot| {
        let tooltip =
            visible_state.get_tooltip(PickId { kind: PickKind::Tank, bot, key: 0.0 }).unwrap();
        tooltip.fields.iter().any(|field| field.label == "Gun heat")
    };
    assert_eq!((has_gun_heat_field(0), has_gun_heat_field(1)), (true, false));
}

#[test]
fn observer_perspective_shows_enemy_at_last_scanned_position() {
    let mut battle = BattleSession::new(
        &Setup::parse_text(r#"{"bots": ["spinner", "walls"]}"#).unwrap(),
        &Platform::default(),
    );
    let options = RenderOptions { observer_index: Some(0), ..RenderOptions::default() };
    let get_scanned_enemy = |battle: &BattleSession| {
        let mut visible_tanks = VisibleState::new(battle, &options)
            .tanks
            .into_iter()
            .filter(|tank| tank.bot_index == 1);
        visible_tanks.next().map(|tank| (tank.state.motion.position, tank.scan_age.unwrap()))
    };
    assert_eq!(get_scanned_enemy(&battle), None);
    let mut actual_positions = vec![battle.get_world().get_tank(1).state.motion.position];
    while get_scanned_enemy(&battle).is_none_or(|(_, age)| age < 10) {
        assert!(battle.step_turn());
        actual_positions.push(battle.get_world().get_tank(1).state.motion.position);
    }
    assert!(
        get_scanned_enemy(&battle)
            .unwrap()
            .0
            .distance(actual_positions[actual_positions.len() - 11])
            < 1e-9
    );
}

#[test]
fn picking_finds_tanks_bullets_and_waves_and_ids_round_trip_through_json() {
    let (battle, options) = (create_duel_with_bullets(), RenderOptions::default());
    let visible_state = VisibleState::new(&battle, &options);
    let pick_kind_and_bot =
        |point| visible_state.pick_at_point(point, 2.0).map(|pick_id| (pick_id.kind, pick_id.bot));
    assert_eq!(
        pick_kind_and_bot(battle.get_world().get_tank(1).state.motion.position),
        Some((PickKind::Tank, 1))
    );
    let bullet = battle.get_world().get_bullets().iter().find(|bullet| bullet.owner == 0).unwrap();
    assert_eq!(pick_kind_and_bot(bullet.position), Some((PickKind::Bullet, 0)));
    let point_on_wave = bullet.position + bullet.velocity.perp().normalize() * 9.0;
    assert_eq!(pick_kind_and_bot(point_on_wave), Some((PickKind::Wave, 0)));
    assert_eq!(pick_kind_and_bot(DVec2::splat(-5000.0)), None);

    for pick_id in visible_state.list_pick_ids() {
        assert_eq!(PickId::from_json(&json!(pick_id)), Some(pick_id));
        assert!(!visible_state.get_tooltip(pick_id).unwrap().fields.is_empty());
    }
}
