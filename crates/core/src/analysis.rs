//! Values derived from the rules or from a battle, for display. Nothing here affects a battle.

mod bullet_properties;

pub use bullet_properties::BulletProperties;
