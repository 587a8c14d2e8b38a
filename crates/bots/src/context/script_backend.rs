//! The interface to the script interpreter, which the embedding program implements.

/// Runs each script in a VM identified by `vm_id`. Results must depend only on the sequence of
/// calls.
pub trait ScriptBackend {
    /// Creates a VM that has the guest runtime loaded and no script, and returns its ID.
    fn create_vm(&self) -> u32;

    /// Creates a VM in the same state as `vm_id` and returns its ID. The copy is expected to run
    /// next.
    fn copy_vm(&self, vm_id: u32) -> u32;

    fn free_vm(&self, vm_id: u32);

    /// Evaluates `source` if present, or else passes `values` to the guest, using at most
    /// `max_steps` steps.
    ///
    /// On return, `values` holds the code of the [`ExitStatus`](wavebreak_protocol::script::ExitStatus),
    /// the steps used, the VM's memory in bytes, the line where it stopped or 0, and then the
    /// guest's response. The returned text has one line per log message, followed by the error
    /// message of a failure.
    fn run_vm(
        &self,
        vm_id: u32,
        source: Option<&str>,
        values: &mut [f64],
        max_steps: u32,
    ) -> Option<String>;
}
