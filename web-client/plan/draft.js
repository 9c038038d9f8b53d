// Keeps what was entered across reloads. Each tab has its own, and a new tab starts from the latest.

import { remembered } from "../page/memory.js";

/** @import { PlanForm } from "./form.js" */

/**
 * @typedef {ReturnType<PlanForm["draft"]> & { ownRamp?: string, usesOwnRamp: boolean }} Draft
 */

const stores = [remembered("sessionStorage", "plan.tab"), remembered("localStorage", "plan")];

/** @returns {Partial<Draft>} */
export function storedDraft() {
  try {
    return JSON.parse(stores.map((store) => store.get()).find(Boolean) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/** @param {Draft} draft */
export function storeDraft(draft) {
  for (const store of stores) store.set(JSON.stringify(draft));
}
