// What the toolbar's buttons do.

import { gameOf, partOfRun } from "../project/paths.js";
import { showNew } from "./creating.js";
import { showProjects } from "./projects.js";
import { showShare } from "./sharing.js";

/**
 * The run on screen, with the level or the mod that is in the editor.
 * @param {import("../studio.js").Studio} studio
 * @returns {import("../../page/frames.js").Run}
 */
function runInEditor({ run, game, editor: { path } }) {
  const own = gameOf(path) ?? game;
  const [shown, { level, mods }] = [run?.game === own ? run : { game: own }, partOfRun(path)];
  // Of a pack, the level on screen stays.
  const isOtherLevel = level && shown.level?.replace(/:\d+$/, "") !== level;
  const allMods = [...new Set([...(shown.mods ?? []), ...(mods ?? [])])];
  return { ...shown, ...(isOtherLevel && { level, set: [] }), mods: allMods };
}

/**
 * @param {import("../studio.js").Studio} studio
 * @returns {Record<string, () => unknown>} by their labels
 */
export function toolbar(studio) {
  /** @param {string} key the designer's tools have keys already */
  const press = (key) => {
    studio.showGame();
    for (const isDown of [true, false]) {
      studio.player.frames.send({ key: { key, code: key, ctrl: false, alt: false, shift: false, is_down: isDown } });
    }
  };
  const paint = () => {
    const run = runInEditor(studio);
    if (!studio.run || run.game !== studio.run.game || run.level !== studio.run.level) studio.playOnScreen(run);
    press("F3");
  };
  /** @type {Record<string, () => unknown>} */
  const tools = {
    Games: () => studio.workspace.leave(),
    Project: () => showProjects(studio),
    New: () => showNew(studio),
    Play: () => studio.playOnScreen(runInEditor(studio)),
    "Paint the map": paint,
    Inspector: () => press("F12"),
    Check: () => studio.runTool({ check: { paths: [studio.game], solve: false } }),
    Test: () => studio.runTool({ test: { paths: [`tests/plays/${studio.game}`] } }),
    Solve: () => studio.runTool({ solve: { run: runInEditor(studio), json: false } }),
    Share: () => showShare(studio, runInEditor(studio)),
  };
  return Object.fromEntries(Object.entries(tools).map(([label, work]) => [label, () => studio.attempt(work)]));
}
