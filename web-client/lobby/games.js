// The games, each with a Play button, and the choice among the featured game's presets.

import { GAMES, presetName } from "../games/registry.js";
import { onPress } from "../page/actions.js";
import { remembered } from "../page/memory.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { capitalised } from "../page/words.js";
import { drawPicture } from "./pictures.js";

/** @import { GameKind, PresetInfo } from "../types/protocol.js" */

/** @param {HTMLElement} list Gets an item for each game, which cannot be played until the presets come. */
export function addGames(list) {
  for (const [game, { name, gist }] of Object.entries(GAMES)) {
    const tile = list.appendChild(clone("game-tile"));
    drawPicture(tile, /** @type {GameKind} */ (game));
    fill(tile, { h3: capitalised(name), ".gist": gist ?? "" });
    part(tile, ".segments").setAttribute("aria-label", `${capitalised(name)} rules`);
    part(tile, gist ? ".segments" : ".gist").remove();
    tile.classList.toggle("featured", !gist);
    part(tile, ".play").classList.toggle("primary", !gist);
  }
}

/**
 * @param {HTMLElement} list Has an item for each game.
 * @param {PresetInfo[]} presets
 * @param {(preset: string) => Promise<void>} play
 */
export function drawGames(list, presets, play) {
  for (const game of new Set(presets.map((info) => info.game))) {
    const tile = part(list, `[data-cloth=${game}]`);
    const own = presets.filter((info) => info.game === game);
    const lastChosen = remembered("localStorage", `preset.${game}`);
    const chosen = own.find(({ preset }) => preset === lastChosen.get()) ?? /** @type {PresetInfo} */ (own[0]);
    const button = part(tile, ".play", HTMLButtonElement);

    /** @param {PresetInfo} info */
    const offer = ({ preset, summary }) => {
      fill(tile, { ".summary": summary });
      button.setAttribute("aria-label", `Play ${presetName(preset)}`);
      onPress(button, () => play(preset));
    };
    offer(chosen);
    button.disabled = false;
    if (GAMES[game].gist) continue;

    drawList(part(tile, ".segments"), own, {
      template: "preset",
      key: ({ preset }) => preset,
      draw(label, info) {
        fill(label, { span: capitalised(presetName(info.preset)) });
        const radio = part(label, "input", HTMLInputElement);
        radio.checked = info === chosen;
        radio.onchange = () => {
          lastChosen.set(info.preset);
          offer(info);
        };
      },
    });
  }
}
