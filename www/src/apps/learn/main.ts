/**
 * The Learn page: shows the lesson that the URL fragment selects, and stores which goals were met.
 */

import { html, nothing, render, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { until } from "lit/directives/until.js";
import { configure, figureOf, type Setup } from "../../embed/wavebreak.ts";
import { loadPreferences } from "../../features/preferences/preferences.ts";
import { readArenaFragment } from "../../shared/storage/arena-fragment.ts";
import { getDatabase } from "../../shared/storage/database.ts";
import { applyStyles } from "../../ui/inline-styles.ts";
import {
  type Goal,
  type GoalResult,
  type Lesson,
  type LessonFigure,
  type LessonTable,
  listGoals,
} from "./lesson.ts";
import { loadLessonProgress } from "./lesson-progress.ts";
import { LESSONS } from "./lessons.ts";

const [progress] = await Promise.all([loadLessonProgress(), loadPreferences()]);
let lesson: Lesson = LESSONS[0];
/** The latest check of each goal and step of the lesson. A running check has no `result` yet. */
const goalChecks = new Map<Goal, { abortController: AbortController; result?: GoalResult }>();

function openLesson(): void {
  lesson = LESSONS.find(({ id }) => `#${id}` === location.hash) ?? LESSONS[0];
  document.title = `${lesson.title} · Wavebreak`;
  for (const { abortController } of goalChecks.values()) abortController.abort();
  goalChecks.clear();
  for (const goal of listGoals(lesson)) void checkGoal(goal, goal.figure.setup);
}

/** Checks `setup` against `goal`, and aborts any running check of that goal. */
async function checkGoal(goal: Goal, setup: Setup): Promise<void> {
  goalChecks.get(goal)?.abortController.abort();
  const abortController = new AbortController();
  goalChecks.set(goal, { abortController });
  renderPage();
  const result = await goal
    .checkSetup(setup, abortController.signal)
    .catch((error: Error) => ({ isMet: false, message: error.message }));
  if (abortController.signal.aborted) return;
  goalChecks.set(goal, { abortController, result });
  if (result.isMet && goal === lesson.goal && !progress.value.includes(lesson.id)) {
    getDatabase().requestPersistence();
    void progress.dispatchAction(lesson.id);
  }
  renderPage();
}

function renderPage(): void {
  const renderNavigationItem = ({ id, title }: Lesson) =>
    html`<li><a href="#${id}" aria-current=${id === lesson.id ? "page" : "false"}>${title}${progress.value.includes(id) ? html` <span class="tick" role="img" aria-label="done">✓</span>` : nothing}</a></li>`;
  render(
    html`<header>
        <a class="brand" href="./${readArenaFragment()}"><img src="icon.svg" alt="" />Wavebreak</a>
        <a href="./${readArenaFragment()}">Go to the arena</a>
      </header>
      <nav aria-label="Lessons"><ol>${LESSONS.map(renderNavigationItem)}</ol></nav>
      <main>${keyed(lesson, renderLesson(lesson))}</main>`,
    document.body,
  );
}

function renderLesson({ title, summary, body, goal, credit }: Lesson): TemplateResult {
  const lessonNumber = LESSONS.indexOf(lesson) + 1;
  const nextLesson = LESSONS[lessonNumber];
  const renderBodyItem = (item: Lesson["body"][number]) => {
    if (typeof item === "string") return html`<p>${renderProse(item)}</p>`;
    if (typeof item === "function") return guard([item], () => until(renderTable(item)));
    return "task" in item ? renderGoal(item) : renderFigure(item);
  };
  return html`<small>Lesson ${lessonNumber} of ${LESSONS.length}</small>
    <h1>${title}</h1>
    <p class="lesson-summary">${summary}</p>
    ${body.map(renderBodyItem)} ${renderGoal(goal)}
    <footer>
      <small>${credit}</small>
      ${nextLesson ? html`<a href="#${nextLesson.id}">Next: ${nextLesson.title}</a>` : html`<a href="./${readArenaFragment()}">Build your own in the arena</a>`}
    </footer>`;
}

function renderProse(text: string): unknown[] {
  return text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

function renderGoal(goal: Goal): TemplateResult {
  const { title = "Your turn", task, hint, solution } = goal;
  const result = goalChecks.get(goal)?.result;
  const applySolution = ({ currentTarget }: Event) => {
    const element = (currentTarget as Element)
      .closest("section")
      ?.querySelector("[data-wavebreak]");
    const mountedFigure = element && figureOf(element);
    if (solution)
      void mountedFigure?.ready.then(() => mountedFigure.set(solution.path, solution.source));
  };
  return html`<section class="goal ${result?.isMet ? "completed" : ""}" aria-label=${goal === lesson.goal ? "Goal" : title}>
    <h2>${title}</h2>
    <p>${renderProse(task)}</p>
    ${guard([goal], () => renderFigure(goal.figure, (element) => watchFigureSetup(goal, element)))}
    <p role="status">${result ? html`<b>${result.isMet ? "Goal met." : "Not yet."}</b> ${result.message}` : "Checking…"}</p>
    <details><summary>Hint</summary>${renderProse(hint)}</details>
    ${
      solution
        ? html`<details><summary>Solution</summary>
            <pre><code>${solution.source}</code></pre>
            <button type="button" class="outlined" @click=${applySolution}>Put it in the editor</button>
          </details>`
        : nothing
    }
  </section>`;
}

/** Renders a figure with the same markup that a third-party page uses. */
function renderFigure(
  { setup, ...options }: LessonFigure,
  onElement?: (element?: Element) => void,
): TemplateResult {
  const sizeVariables = {
    // A script editor is rendered below the reserved space, so it is not counted.
    "--sliders":
      options.sliders?.filter((slider) => !JSON.stringify(slider).includes('.source"')).length ?? 0,
    "--inspectors": options.inspectors?.flat().length ?? 0,
  };
  return html`<div data-wavebreak=${JSON.stringify(setup)} data-options=${JSON.stringify(options)} ${ref(onElement)}>
    <img src="poster.svg" alt="A live battle" class=${options.inspectors ? "" : "without-inspectors"} style=${applyStyles(sizeVariables)} />
  </div>`;
}

function watchFigureSetup(goal: Goal, element?: Element): void {
  // Lit calls the `ref` callback before the element is connected.
  if (element)
    queueMicrotask(() =>
      figureOf(element)?.on("setup", ({ detail }) => void checkGoal(goal, detail)),
    );
}

async function renderTable(loadTable: LessonTable): Promise<TemplateResult> {
  const { head, rows } = await loadTable();
  return html`<table>
    <thead><tr>${head.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`;
}

configure({ arena: "./" });
progress.addEventListener("change", renderPage);
addEventListener("hashchange", () => {
  openLesson();
  scrollTo(0, 0);
});
openLesson();
