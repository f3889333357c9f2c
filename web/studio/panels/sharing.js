// The dialog that gives a game away: as a page, or as a link.

import { address, copy } from "../../page/link.js";
import { element, named, phrase, textField } from "../dom.js";
import { exportFile } from "../tools/commands.js";
import { say } from "../words.js";
import { Dialog, note } from "./dialog.js";

const ON_DISK =
  "This page is a file on your disk, so its links open nowhere else. A friend who has the same page can paste one under Project.";

/**
 * @param {import("../studio.js").Studio} studio
 * @param {import("../../page/frames.js").Run} run
 */
export function showShare(studio, run) {
  const dialog = new Dialog();
  const withStudio = element("input", { type: "checkbox" });
  const link = named(textField({ readOnly: true, hidden: true, onfocus: () => link.select() }), "Link");
  const progress = element("p", { className: "note", role: "status" });

  async function downloadPage() {
    progress.textContent = say("Checking the game, and packing it");
    await exportFile(studio, run, `${run.game}.html`, withStudio.checked).finally(() => progress.replaceChildren());
  }

  /** @param {unknown} request */
  function copyLink(request) {
    studio.loop.save();
    Object.assign(link, { value: address(studio.player.call({ host: request }).reply), hidden: false });
    copy(link.value);
    progress.textContent = say("Link copied");
    return false;
  }

  const toMove = dialog.action("Copy link to this move", () => copyLink("link_to_run"));
  toMove.disabled = !studio.run;
  const toStart = dialog.action("Copy link", () => copyLink({ link_to_start: run }));
  dialog.show(studio.root, say("Share {}", [run.game, ...(run.mods ?? [])].join(" + ")), [
    element("h3", {}, phrase("A page of its own")),
    note("One file that plays in any browser, with no network."),
    element("label", { className: "choice" }, withStudio, phrase("With the studio, so that friends can remix it")),
    dialog.action("Download the page", downloadPage, true),
    element("h3", {}, phrase("Link")),
    note(location.protocol === "file:" ? ON_DISK : "The link holds your changes. Nothing is sent to a server."),
    element("div", { className: "row" }, toStart, toMove),
    link,
    progress,
  ]);
}
