//! A map from robot ID to value, stored as a vector.

use wavebreak_protocol::RobotId;

/// One value for each opponent, created on first use.
#[derive(Clone)]
pub struct PerOpponent<T>(Vec<Option<T>>);

impl<T> Default for PerOpponent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> PerOpponent<T> {
    #[inline]
    pub fn get(&self, id: RobotId) -> Option<&T> {
        self.0.get(usize::from(id))?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, id: RobotId) -> Option<&mut T> {
        self.0.get_mut(usize::from(id))?.as_mut()
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, id: RobotId, create_value: impl FnOnce() -> T) -> &mut T {
        let index = usize::from(id);
        if self.0.len() <= index {
            self.0.resize_with(index + 1, || None);
        }
        self.0[index].get_or_insert_with(create_value)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().flatten()
    }
}
