// The dialog in which a player changes their preferences.

import { onPress } from "../page/actions.js";
import { openDialog } from "../page/dialog.js";
import { needMarkup } from "../page/markup.js";
import { orRefuse } from "../page/notices.js";
import { part } from "../page/template.js";
import { canBuzz, isOn, lessMotion, prefer, preference } from "./preferences.js";

/** @import { Screen } from "../main.js" */
/** @import { Preference } from "./preferences.js" */

needMarkup(import.meta.url, "dialog.html");

/** @param {Screen} screen */
export function openSettings(screen) {
  const dialog = openDialog("settings-dialog");
  for (const field of dialog.querySelectorAll("input")) {
    const name = /** @type {Preference} */ (field.name);
    const isSwitch = field.type === "checkbox";
    field.checked = isSwitch ? isOn(name) : preference(name) === field.value;
    field.onchange = () => prefer(name, isSwitch && !field.checked ? "off" : field.value);
  }
  part(dialog, ".less-motion").hidden = !lessMotion.matches;
  part(dialog, ".buzz").hidden = !canBuzz;
  onPress(part(dialog, ".show-devices"), async () => {
    dialog.close();
    (await orRefuse(import("../link/devices.js"), "the form")).openDevices(screen);
  });
  onPress(part(dialog, ".show-data"), async () => {
    dialog.close();
    (await orRefuse(import("./your-data.js"), "the form")).openYourData(screen);
  });
}
