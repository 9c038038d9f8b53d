// A list that can be searched and is shown a page at a time. Drawing it again keeps the search, the page and the focus.

import { chips, counted } from "../page/amounts.js";
import { clone, drawList, fill, part } from "../page/template.js";
import { asciiDigits } from "../page/typed.js";

/**
 * @typedef {{ text: string, href?: string }} Cell
 *
 * @typedef {object} Row
 * @property {string} key
 * @property {Cell} title
 * @property {string[]} marks
 * @property {Cell[]} facts As many in each row, so that they line up.
 * @property {Record<string, (button: HTMLElement) => unknown>} actions By their buttons' labels.
 * @property {string[]} [kinds] The choices that show it, besides those that are its marks.
 */

const PAGE_ROWS = 50;
const MOST_WARNINGS = 3;

/** @param {string} text */
const folded = (text) => asciiDigits(text.normalize("NFKD")).replace(/\p{Mn}/gu, "").toLowerCase();

/**
 * @param {HTMLElement} box
 * @param {object} wording
 * @param {string} wording.noun What a row is.
 * @param {string} wording.none What to say when there are no rows.
 * @param {string} [wording.search] What can be searched for. Without it, there are no filters.
 * @param {string[]} [wording.kinds] What the list can be narrowed to.
 * @returns {(rows: Row[], warnings: string[]) => void}
 */
export function mountList(box, { noun, none, search, kinds = [] }) {
  const root = box.appendChild(clone("list"));
  const [query, kind] = [part(root, "input", HTMLInputElement), part(root, "select", HTMLSelectElement)];
  const [count, previous, next] = [part(root, ".count"), part(root, ".previous-page"), part(root, ".next-page")];
  part(root, ".filters").hidden = search === undefined;
  query.placeholder = search ?? "";
  kind.append(new Option("All", ""), ...kinds.map((name) => new Option(name, name.toLowerCase())));
  /** @type {Row[] | undefined} */
  let all;
  let page = 0;

  /** @param {Row[]} rows */
  function matching(rows) {
    // A complaint comes with a link, or with a club's code in two halves.
    const words = folded(query.value).replace(/^\S*\/[tc]\/([\w-]+).*/, "$1").split(/[\s-]+/).filter(Boolean);
    return rows.filter(({ title, marks, facts, kinds: its = [] }) => {
      if (kind.value && ![...marks, ...its].includes(kind.value)) return false;
      const text = words.length > 0 ? folded([title.text, ...marks, ...facts.map((fact) => fact.text)].join(" ")) : "";
      return words.every((word) => text.includes(word));
    });
  }

  function draw() {
    if (!all) return;
    const found = matching(all);
    const lastPage = Math.max(0, Math.ceil(found.length / PAGE_ROWS) - 1);
    page = Math.max(0, Math.min(page, lastPage));
    const shown = found.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
    const range = lastPage > 0 ? `, showing ${chips(page * PAGE_ROWS + 1)} to ${chips(page * PAGE_ROWS + shown.length)}` : "";
    const share = found.length < all.length ? `${chips(found.length)} of ` : "";
    fill(root, { ".count": all.length > 0 ? share + counted(all.length, noun) + range : none });
    part(root, ".pager").hidden = lastPage === 0;
    [previous.ariaDisabled, next.ariaDisabled] = [String(page === 0), String(page === lastPage)];

    // An element that is moved or removed loses the focus.
    const focused = root.contains(document.activeElement) ? /** @type {HTMLElement} */ (document.activeElement) : null;
    drawList(part(root, ".rows"), shown, { template: "list-row", key: ({ key }) => key, draw: drawRow });
    if (focused && document.activeElement !== focused) (focused.isConnected ? focused : count).focus({ preventScroll: true });
  }

  /** @param {number} step */
  function turn(step) {
    const before = page;
    page += step;
    draw();
    if (page !== before) count.focus();
  }

  query.oninput = kind.onchange = () => {
    page = 0;
    draw();
  };
  previous.onclick = () => turn(-1);
  next.onclick = () => turn(1);

  return (rows, warnings) => {
    all = [...new Map(rows.map((row) => [row.key, row])).values()];
    const more = warnings.length > MOST_WARNINGS ? [`There are ${chips(warnings.length)} such warnings.`] : [];
    fill(root, { ".warnings": [...warnings.slice(0, MOST_WARNINGS), ...more].join(" ") });
    draw();
  };
}

/**
 * @param {HTMLElement} element
 * @param {Row} row
 */
function drawRow(element, { title, marks, facts, actions }) {
  drawCell(part(element, ".title"), title);
  drawList(part(element, ".marks"), marks, { template: "row-mark", key: (mark) => mark, draw: (badge, mark) => (badge.textContent = mark) });
  drawList(part(element, ".facts"), facts, { template: "row-fact", key: (_, index) => String(index), draw: (cell, fact) => drawCell(part(cell, "a"), fact) });
  const buttons = part(element, ".actions");
  buttons.ariaLabel = title.text;
  drawList(buttons, Object.entries(actions), {
    template: "row-action",
    // By place, so that the focus stays when Close turns into Reopen.
    key: (_, index) => String(index),
    draw(button, [label, act]) {
      if (button.textContent !== label) button.textContent = label;
      // The second click of two may land on the row that has taken this one's place.
      button.onclick = ({ detail }) => void (detail < 2 && act(button));
    },
  });
}

/**
 * @param {HTMLElement} link
 * @param {Cell} cell
 */
function drawCell(link, { text, href }) {
  // Writing it again would drop a selection that is about to be copied.
  if (link.textContent !== text) link.textContent = text;
  if (href) link.setAttribute("href", href);
  else link.removeAttribute("href");
}

/**
 * The names whose conditions hold.
 * @param {Record<string, boolean>} conditions
 */
export function marksFor(conditions) {
  return Object.keys(conditions).filter((name) => conditions[name]);
}
