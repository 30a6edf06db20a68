// The player's private notes, which are saved as they are typed.

import { ask } from "../site/posting.js";
import { element } from "./page.js";
import { gettext } from "./parts.js";

const SAVE_AFTER_MS = 800;

export function setUpNotes(tableId, firstText) {
  const [field, status] = [element("notes-text"), element("notes-status")];
  const path = `/api/tables/${tableId}/notes`;
  let stored = firstText;
  let isSaving = false;
  let timer;
  const isSaved = () => field.value.trim() === stored;

  function show(text, isFault = false) {
    status.textContent = text;
    status.classList.toggle("text-bad", isFault);
    element("has-notes").hidden = !stored;
  }

  async function save() {
    clearTimeout(timer);
    if (isSaving || isSaved()) return;
    isSaving = true;
    const text = field.value;
    const { answer, code, message } = await ask(path, { text, replacing: stored });
    isSaving = false;
    if (code === "changed") return keepBoth(message);
    if (!answer) return show(message, true);
    stored = answer.text;
    show(gettext("Saved. Only you can read this."));
    if (field.value !== text) save();
  }

  /** Another tab or device wrote first. The player can then delete what they do not want. */
  async function keepBoth(message) {
    const { answer } = await ask(path);
    if (!answer) return show(message, true);
    stored = answer.text;
    field.value = `${stored}\n\n${field.value}`.trim();
    await save();
    if (isSaved()) show(gettext("These notes were also changed elsewhere. Both texts are kept."));
  }

  field.value = firstText;
  show(gettext("Only you can read this."));
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  });
  field.addEventListener("blur", save);
  document.addEventListener("visibilitychange", save);
  addEventListener("online", save);
}
