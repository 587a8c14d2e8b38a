//! A coarse occupancy grid, so that most bullets in a melee skip the exact collision tests.
//!
//! Invariant: the grid only rules collisions out, so it cannot change a battle.

use glam::DVec2;
use wavebreak_protocol::{Bullet, RobotId};

use crate::Tank;

/// No object in the grid is wider than a cell, so each occupies at most two cells per axis.
const CELL_SIZE_PX: f64 = 40.0;
/// The number of cells per axis. A larger field wraps around.
const GRID_SIZE: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct BroadPhase {
    /// For each cell, bit n is set if robot n's tank, or the last or next step of one of its
    /// bullets, occupies it.
    owner_masks: Box<[u32; GRID_SIZE * GRID_SIZE]>,
    /// The cells of each bullet, then those of each living tank.
    occupied_cells: Vec<[u16; 4]>,
}

impl BroadPhase {
    pub fn with_capacity(object_count: usize) -> Self {
        Self {
            owner_masks: Box::new([0; GRID_SIZE * GRID_SIZE]),
            occupied_cells: Vec::with_capacity(object_count),
        }
    }

    /// Rebuilds the grid from `bullets` and `tanks`. Call this before the bullets move.
    pub fn rebuild_grid(&mut self, bullets: &[Bullet], tanks: &[Tank]) {
        for cell in self.occupied_cells.drain(..).flatten() {
            self.owner_masks[usize::from(cell)] = 0;
        }
        for bullet in bullets {
            let next_position = bullet.position + bullet.velocity;
            self.insert_bounds(
                bullet.owner,
                bullet.previous_position.min(next_position),
                bullet.previous_position.max(next_position),
            );
        }
        for (id, tank) in (0..).zip(tanks).filter(|(_, tank)| tank.state.is_alive) {
            self.insert_bounds(id, tank.hitbox.min, tank.hitbox.max);
        }
    }

    /// Returns whether the cells of the bullet at `bullet_index` contain only objects of `owner`.
    #[inline]
    pub fn is_isolated(&self, bullet_index: usize, owner: RobotId) -> bool {
        self.occupied_cells[bullet_index]
            .iter()
            .fold(0, |mask, &cell| mask | self.owner_masks[usize::from(cell)])
            == 1 << owner
    }

    #[inline]
    fn insert_bounds(&mut self, owner: RobotId, min: DVec2, max: DVec2) {
        let to_cell_coordinate =
            |coordinate: f64| (coordinate * (1.0 / CELL_SIZE_PX)) as i32 as u16 % GRID_SIZE as u16;
        let (left, right, bottom, top) = (
            to_cell_coordinate(min.x),
            to_cell_coordinate(max.x),
            to_cell_coordinate(min.y) * GRID_SIZE as u16,
            to_cell_coordinate(max.y) * GRID_SIZE as u16,
        );
        let cells = [left + bottom, right + bottom, left + top, right + top];
        cells.iter().for_each(|&cell| self.owner_masks[usize::from(cell)] |= 1 << owner);
        self.occupied_cells.push(cells);
    }
}
