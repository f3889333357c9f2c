// The author's commands. The toolbar, the prompt and the manual's examples all come here.

import { download } from "../../page/storage.js";
import { extension, mainFile } from "../project/paths.js";
import { say } from "../words.js";
import { parse, runOf } from "./arguments.js";

/**
 * @typedef {import("../studio.js").Studio} Studio
 * @typedef {import("../../page/frames.js").Run} Run
 * @typedef {(studio: Studio, words: string[], flags: Record<string, string[]>) => unknown} Command
 */

const OF_RUN = ["level", "mod", "seed", "set"];

/**
 * Writes a game, a level or a mod from its template, opens it and plays it.
 * @param {Studio} studio
 * @param {{ kind: string, game: string, name: string, like?: string, level?: string }} wanted
 */
export function create(studio, { kind, game, name, like = "moving", level }) {
  studio.loop.save();
  const { reply } = studio.player.call({
    tool: { [`new_${kind}`]: kind === "game" ? { name, like } : { game, name } },
  });
  /** @type {string[]} */
  const files = reply.map((/** @type {string} */ file) => file.replace("/project/", ""));
  const first = kind === "game" ? mainFile(name) : files[0];
  // The host has matched the game's name, whatever its letter case.
  const run = { game: first.split("/")[1], level: kind === "level" ? name : level, mods: kind === "mod" ? [name] : [] };
  studio.output.print(say("Wrote {}", first));
  studio.play(run);
  studio.edit(first);
}

/**
 * @param {Studio} studio
 * @param {Run?} run null for every game
 * @param {string} file
 * @param {boolean} hasStudio
 */
export async function exportFile(studio, run, file, hasStudio) {
  if (!["html", "htm", "gridling"].includes(extension(file))) {
    throw new Error(say("The studio exports FILE.html and FILE.gridling"));
  }
  const isPage = extension(file) !== "gridling";
  const opening = run && { game: run.game, level: run.level, mods: run.mods };
  const done = await studio.runTool({ export: { run: opening, has_studio: hasStudio, is_page: isPage } });
  if (!done) return;
  download(file, done.data);
  studio.output.print(say("Wrote {}", `${file} (${(done.data.length / 1e6).toFixed(1)} MB)`));
}

/** @type {Record<string, [string[], Command]>} each with the flags that it takes */
const COMMANDS = {
  new: [
    ["like"],
    (studio, [kind, ...names], { like }) => {
      if (names.length !== { game: 1, level: 2, mod: 2 }[kind]) {
        throw new Error(say("The forms are: new game NAME, new level GAME NAME, new mod GAME NAME"));
      }
      create(studio, { kind, game: names[0], name: names[names.length - 1], like: like?.at(-1) });
    },
  ],
  play: [OF_RUN, (studio, [game = studio.game], flags) => studio.playOnScreen(runOf(game, flags))],
  check: [
    ["solve"],
    (studio, words, { solve }) => {
      // The folder holds every bundled game too, and those that are unchanged need no check.
      const own = [...new Set([...studio.project.changedGames(), studio.game])];
      const paths = (words.length > 0 ? words : ["."]).flatMap((word) => (word === "." ? own : word));
      return studio.runTool({ check: { paths, solve: !!solve } });
    },
  ],
  test: [[], (studio, paths) => studio.runTool({ test: { paths } })],
  solve: [
    [...OF_RUN, "json"],
    (studio, [game = studio.game], flags) => studio.runTool({ solve: { run: runOf(game, flags), json: !!flags.json } }),
  ],
  export: [
    ["level", "mod", "all", "studio"],
    async (studio, words, flags) => {
      const [run, files] = flags.all ? [null, words] : [runOf(words[0], flags), words.slice(1)];
      if (files.length === 0) throw new Error(say("The form is: export GAME FILE.html"));
      for (const file of files) await exportFile(studio, run, file, !!(flags.studio || flags.all));
    },
  ],
};

/**
 * It throws if the line is wrong, or the command refuses.
 * @param {Studio} studio
 * @param {string} line
 */
export async function runCommand(studio, line) {
  const { words, flags } = parse(line);
  const [name, ...rest] = words;
  if (name === undefined) return;
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new Error(say("The studio has no `{}`. It has {}", name, Object.keys(COMMANDS).join(", ")));
  }
  const [known, command] = COMMANDS[name];
  const stray = Object.keys(flags).find((flag) => !known.includes(flag));
  if (stray) throw new Error(say("In the studio, `{}` has no --{}", name, stray));
  await command(studio, rest, flags);
}
