//! Adapts JavaScript's script sandbox to [`ScriptBackend`]. Every bundle includes this module.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use wavebreak_bots::context::ScriptBackend;
use wavebreak_core::Platform;

#[wasm_bindgen]
extern "C" {
    /// The TypeScript class `Sandbox`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type Sandbox;

    #[wasm_bindgen(method, js_name = create)]
    fn create_instance(this: &Sandbox) -> u32;

    #[wasm_bindgen(method, js_name = copy)]
    fn copy_instance(this: &Sandbox, vm_id: u32) -> u32;

    #[wasm_bindgen(method, js_name = free)]
    fn free_instance(this: &Sandbox, vm_id: u32);

    #[wasm_bindgen(method, js_name = run)]
    fn run_instance(
        this: &Sandbox,
        vm_id: u32,
        source: Option<&str>,
        buffer: &mut [f64],
        max_steps: u32,
    ) -> Option<String>;
}

impl ScriptBackend for Sandbox {
    fn create_vm(&self) -> u32 {
        self.create_instance()
    }

    fn copy_vm(&self, vm_id: u32) -> u32 {
        self.copy_instance(vm_id)
    }

    fn free_vm(&self, vm_id: u32) {
        self.free_instance(vm_id);
    }

    fn run_vm(
        &self,
        vm_id: u32,
        source: Option<&str>,
        buffer: &mut [f64],
        max_steps: u32,
    ) -> Option<String> {
        self.run_instance(vm_id, source, buffer, max_steps)
    }
}

thread_local! {
    static SANDBOX: RefCell<Option<Rc<dyn ScriptBackend>>> = const { RefCell::new(None) };
}

/// Returns a platform with the sandbox that [`set_sandbox`] last received, and no clock.
pub fn create_platform() -> Platform {
    Platform { script_backend: SANDBOX.with_borrow(Clone::clone), clock: None }
}

/// Sets the sandbox that runs the scripts of this instance's battles.
#[wasm_bindgen(js_name = setSandbox)]
pub fn set_sandbox(sandbox: Sandbox) {
    SANDBOX.set(Some(Rc::new(sandbox)));
}
