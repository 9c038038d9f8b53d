// Adds the charts' templates and styles to the page.

import { addStyles, addTemplates } from "../page/markup.js";

await Promise.all([
  addTemplates(new URL("charts.html", import.meta.url)),
  addStyles(new URL("charts.css", import.meta.url)),
]);
