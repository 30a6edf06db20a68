// Brings back what a member had typed when their session ended, once they have signed in again.
//
// Each page leaves its typed forms in the tab's storage as it closes. The next page drops them,
// unless it shows that the member was interrupted: it is a visitor's, or says that a form expired.

import { gettext } from "./i18n.js";
import { recall, remember, retype, typedIn } from "./storage.js";
import { toast } from "./toast.js";

const KEY = "unsent-forms";
const member = document.body.dataset.signedIn;
const touched = new WeakSet();
let isInterrupted = false;
let isSigningOut = false;

const addressOf = (form) => form.getAttribute("hx-post") ?? form.getAttribute("action") ?? "";

/** `shown` comes along, so that the server still knows what the page showed to whoever typed. */
function fieldsOf(form) {
  const isKept = (field) =>
    field.name === "shown" ||
    (field.name &&
      field.matches("textarea, select, input:not([type=hidden], [type=password], [type=file])"));
  return [...form.elements].filter(isKept);
}

/** Each form that posts, under a name that it will also have when the page is drawn again. */
function namedForms() {
  const forms = [...document.querySelectorAll("form[method=post], form[hx-post]")];
  return forms.map((form) => {
    const alike = forms.filter((other) => addressOf(other) === addressOf(form));
    return [`${addressOf(form)} ${alike.indexOf(form)}`, form];
  });
}

function keep() {
  const forms = namedForms()
    .filter(([, form]) => touched.has(form) && fieldsOf(form).some((field) => field.value))
    .map(([name, form]) => [name, typedIn(fieldsOf(form))]);
  if (!forms.length) return;
  const page = location.pathname + location.search;
  remember("sessionStorage", KEY, {
    member,
    page,
    isInterrupted,
    forms: Object.fromEntries(forms),
  });
}

function putBack(forms) {
  for (const [name, form] of namedForms().filter(([name]) => name in forms)) {
    retype(fieldsOf(form), forms[name], (field) => {
      for (const type of ["input", "change"])
        field.dispatchEvent(new Event(type, { bubbles: true }));
    });
    form.closest("details")?.setAttribute("open", "");
    delete forms[name];
    toast(gettext("What you had typed is back. It has not been sent yet."), "warning");
  }
}

function takeUp(kept) {
  if (!member || document.querySelector("[data-expired-form]")) {
    remember("sessionStorage", KEY, { ...kept, isInterrupted: true });
    document.getElementById("typing-is-kept")?.removeAttribute("hidden");
    const link = document.getElementById("open-afresh");
    if (link) Object.assign(link, { href: location.origin + kept.page, hidden: false });
    return;
  }
  remember("sessionStorage", KEY, null);
  const isSamePage = kept.page === location.pathname + location.search;
  if (!kept.isInterrupted || kept.member !== member || !isSamePage) return;
  putBack(kept.forms);
  // A form may come later, as a dialog's does.
  document.addEventListener("htmx:afterSettle", () => putBack(kept.forms));
}

if (member) {
  for (const type of ["input", "submit"]) {
    document.addEventListener(type, ({ target }) => {
      touched.add(target.form ?? target);
      isSigningOut = target.matches("[data-signs-out]");
    });
  }
  document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    // A form that empties itself keeps whatever was typed after the sending.
    if (detail.successful && !target.dataset.clears) touched.delete(target);
  });
  // Signing in again in another tab expires this one's forms, and its member is told to reload.
  document.addEventListener("htmx:responseError", ({ detail }) => {
    isInterrupted ||= detail.xhr.response.includes("data-expired-form");
  });
  addEventListener("pagehide", () => isSigningOut || keep());
}

const kept = recall("sessionStorage", KEY);
if (kept) takeUp(kept);
