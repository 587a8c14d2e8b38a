//! Decodes the shapes that a script draws. `onPaint` runs in a copy of the VM, so displaying a
//! battle cannot change it.

use std::f64::consts::TAU;

use wavebreak_protocol::script::{
    ExitStatus, GuestOpcode, MAX_GRAPHICS_VALUES, ScriptHook, ShapeKind,
};

use super::{MAX_STEPS_PER_TURN, RequestEncoder, Script};
use crate::diagnostics::{DebugGeometry, DebugOutput, DebugShape, Layer};

impl Script {
    #[cold]
    pub(super) fn write_graphics(&self, encode_request: RequestEncoder, out: &mut DebugOutput) {
        let Some(vm) = self.vm.as_deref().filter(|_| self.has_hook(ScriptHook::Paint)) else {
            return;
        };
        let result = vm.clone().call_guest(
            GuestOpcode::Paint,
            encode_request,
            MAX_STEPS_PER_TURN,
            MAX_GRAPHICS_VALUES,
        );
        if result.exit_status != ExitStatus::Returned {
            let reason = if result.exit_status == ExitStatus::Failed {
                result.get_error_message()
            } else {
                "The function used too many steps."
            };
            let line = result.line.map(|line| format!(", line {line}")).unwrap_or_default();
            let label = DebugGeometry::Label {
                position: [400.0, 20.0],
                text: strip_control_characters(&format!("onPaint{line}: {reason}")),
            };
            return out.add_shape(Layer::Drawing, 1.0, label);
        }
        // Each shape is encoded as its kind, its color or -1, its value count, and the values.
        let (mut remaining, mut texts) = (result.get_values(), result.iter_log_lines());
        while let Some((&[kind, color, value_count], tail)) = remaining.split_first_chunk()
            && let Some((values, tail)) = tail.split_at_checked(value_count as usize)
        {
            remaining = tail;
            let geometry = match (ShapeKind::from_code(kind as u8), values) {
                (Some(ShapeKind::Path), _) => {
                    DebugGeometry::Path { points: values.as_chunks().0.to_vec() }
                }
                (Some(ShapeKind::Circle), &[x, y, radius]) => {
                    DebugGeometry::Arc { center: [x, y], radius, from: 0.0, to: TAU }
                }
                (Some(ShapeKind::Dot), &[x, y]) => DebugGeometry::Dot { position: [x, y] },
                (Some(ShapeKind::Label), &[x, y]) => DebugGeometry::Label {
                    position: [x, y],
                    text: strip_control_characters(texts.next().unwrap_or_default()),
                },
                _ => break,
            };
            if values.iter().all(|value| value.abs() < 1e5) {
                let color = (color >= 0.0).then_some(color as u32 & 0xff_ffff);
                out.shapes.push(DebugShape {
                    layer: Layer::Drawing,
                    strength: 1.0,
                    color,
                    geometry,
                });
            }
        }
    }
}

/// Removes the characters that an SVG document cannot contain.
fn strip_control_characters(text: &str) -> String {
    text.chars()
        .filter(|&character| {
            !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
        })
        .collect()
}
