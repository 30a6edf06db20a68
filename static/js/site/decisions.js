// The forms that decide a case and an appeal, and the sentences that each choice prepares.

import { gettext } from "./i18n.js";
import { recall, remember, retype, typedIn } from "./storage.js";

/** Keeps a half-made decision through a reload, a claim or a release, as long as the tab lives. */
function keepDraft(form) {
  const key = `desk-draft-${location.pathname}`;
  const fields = [...form.elements].filter((field) => field.name && field.type !== "hidden");
  retype(fields, recall("sessionStorage", key) ?? {});
  // On the document, so that it runs after the form has put its prepared statement in step.
  for (const type of ["input", "change"])
    document.addEventListener(type, () => remember("sessionStorage", key, typedIn(fields)));
}

/** The moderator's own words stay. Prepared sentences that are no longer true go. */
function revised(text, before, after) {
  if (!text.trim()) return after.join(" ");
  const whole = before.join(" ");
  if (whole && text.includes(whole)) return text.replace(whole, () => after.join(" "));
  const untrue = before.filter((sentence) => !after.includes(sentence));
  return untrue.reduce((left, sentence) => left.replace(sentence, ""), text);
}

/**
 * Keeps the text in step with the decision, and never sends one verdict's words with another.
 * `choice()` gives `{ verdict, sentences }`, or null while nothing is chosen.
 */
function prepare(form, choice) {
  const text = form.querySelector("textarea");
  const key = `desk-verdicts-${location.pathname}`;
  // `shown` is the choice that the text was written for, and `aside` has the other verdict's.
  let { shown, aside } = recall("sessionStorage", key) ?? { shown: choice(), aside: {} };

  function follow() {
    const chosen = choice();
    if (!chosen) return;
    if (shown && shown.verdict !== chosen.verdict) {
      aside[shown.verdict] = { ...shown, text: text.value };
      shown = aside[chosen.verdict];
      text.value = shown?.text ?? "";
    }
    text.value = revised(text.value, shown?.sentences ?? [], chosen.sentences);
    shown = chosen;
    remember("sessionStorage", key, { shown, aside });
  }

  form.addEventListener("change", ({ target }) => target !== text && follow());
  follow();
}

function runDecision(form) {
  const sentences = JSON.parse(document.getElementById("sentences").textContent);
  const ticked = () => [...form.querySelectorAll("[name=chosen]:checked")];
  const chosen = () => ticked().map((box) => box.value);

  function showChoice() {
    const dismisses = chosen().includes("dismiss");
    for (const note of form.querySelectorAll("[data-readers]")) {
      note.hidden = dismisses !== (note.dataset.readers === "dismissal");
    }
    // A figure that is out of sight must not hold the form back.
    for (const box of form.querySelectorAll("[name=chosen]")) {
      const amount = box.closest("div").querySelector("input[type=number]");
      if (amount) amount.readOnly = !box.checked;
    }
    if (chosen().includes("remove"))
      form.dataset.confirm = gettext("Remove this account for good?");
    else delete form.dataset.confirm;
  }

  form.addEventListener("change", ({ target }) => {
    if (target.name === "chosen" && target.checked) {
      for (const box of ticked()) {
        if ((box.value === "dismiss") !== (target.value === "dismiss")) box.checked = false;
      }
    }
    showChoice();
  });
  showChoice();
  prepare(form, () => {
    if (!chosen().length) return null;
    if (chosen().includes("dismiss"))
      return { verdict: "dismiss", sentences: [sentences.dismissal] };
    const measures = chosen()
      .filter((kind) => !sentences.overruledBy[kind]?.some((by) => chosen().includes(by)))
      .map((kind) => sentences.measures[kind]);
    const finding = sentences.rules[form.elements.rule.value];
    return { verdict: "sanction", sentences: [finding, ...measures] };
  });
}

const decision = document.querySelector("[data-decision]");
if (decision) {
  keepDraft(decision);
  runDecision(decision);
}

const hearing = document.querySelector("[data-hearing]");
if (hearing) {
  keepDraft(hearing);
  prepare(hearing, () => {
    const radio = hearing.querySelector("[name=verdict]:checked");
    return radio && { verdict: radio.value, sentences: [radio.dataset.prepared] };
  });
}
