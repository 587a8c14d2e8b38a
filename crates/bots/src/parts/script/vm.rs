//! One VM of a [`ScriptBackend`], and the results of calls to it.

use std::rc::Rc;

use wavebreak_protocol::script::{ExitStatus, GuestOpcode, HEADER_LENGTH};

use super::{RequestEncoder, ResponseValues};
use crate::context::ScriptBackend;

pub(super) struct VmHandle {
    backend: Rc<dyn ScriptBackend>,
    vm_id: u32,
}

impl VmHandle {
    pub fn new(backend: Rc<dyn ScriptBackend>) -> Self {
        Self { vm_id: backend.create_vm(), backend }
    }

    pub fn evaluate_source(&self, source: &str, max_steps: u32) -> CallResult {
        self.run_request(Some(source), vec![0.0; HEADER_LENGTH], max_steps)
    }

    /// Sends `opcode` and the values that `encode_request` writes, reserving `response_length`
    /// values for the response.
    pub fn call_guest(
        &self,
        opcode: GuestOpcode,
        encode_request: RequestEncoder,
        max_steps: u32,
        response_length: usize,
    ) -> CallResult {
        let mut values = Vec::with_capacity(512);
        values.push(opcode.into());
        encode_request(&mut values);
        values.resize(values.len().max(HEADER_LENGTH + response_length), 0.0);
        self.run_request(None, values, max_steps)
    }

    fn run_request(
        &self,
        source: Option<&str>,
        mut values: Vec<f64>,
        max_steps: u32,
    ) -> CallResult {
        let text =
            self.backend.run_vm(self.vm_id, source, &mut values, max_steps).unwrap_or_default();
        let [exit_status, step_count, memory_bytes, line] =
            [0, 1, 2, 3].map(|index| values[index] as u32);
        let exit_status = ExitStatus::from_code(exit_status as u8).unwrap_or(ExitStatus::Failed);
        CallResult {
            exit_status,
            step_count,
            memory_bytes,
            line: (line > 0).then_some(line),
            text,
            values,
        }
    }
}

impl Clone for VmHandle {
    fn clone(&self) -> Self {
        Self { vm_id: self.backend.copy_vm(self.vm_id), backend: self.backend.clone() }
    }
}

impl Drop for VmHandle {
    fn drop(&mut self) {
        self.backend.free_vm(self.vm_id);
    }
}

pub(super) struct CallResult {
    pub exit_status: ExitStatus,
    pub step_count: u32,
    pub memory_bytes: u32,
    pub line: Option<u32>,
    text: String,
    values: Vec<f64>,
}

impl CallResult {
    pub fn get_values(&self) -> &[f64] {
        &self.values[HEADER_LENGTH..]
    }

    pub fn get_response(&self) -> ResponseValues {
        std::array::from_fn(|index| self.get_values().get(index).copied().unwrap_or(f64::NAN))
    }

    /// Iterates over the lines that the script logged.
    pub fn iter_log_lines(&self) -> impl Iterator<Item = &str> {
        self.text.rsplit_once('\n').into_iter().flat_map(|(lines, _)| lines.split('\n'))
    }

    /// Returns the error message of a failed call.
    pub fn get_error_message(&self) -> &str {
        self.text.rsplit('\n').next().unwrap_or_default()
    }
}
