/** The lab's worker: plays the battle that `Job.createTask` describes, and returns its outcome. */

import init, { getWasmUrl, runBattle, setSandbox } from "#lab-bindings";
import type { BattleTask } from "#types";
import { loadSandbox } from "../../../runtime/script/load.ts";
import { serveTasks, type TaskContext } from "../../../shared/tasks/worker-protocol.ts";

async function playBattle(task: BattleTask, { sendHeartbeat }: TaskContext): Promise<string> {
  if (task.has_scripts) await loadSandbox(setSandbox);
  return runBattle(task.setup, task.should_record_rounds, sendHeartbeat);
}

// An unhandled rejection would not reach the page, but `reportError` does.
init({ module_or_path: getWasmUrl() }).then(() => serveTasks(playBattle), reportError);
