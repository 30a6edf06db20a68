// What every form does: a second click is harmless (the server's part is in foundation/sent_forms),
// a sent text leaves its field, and a file that is too large is not uploaded.

// The server acts once on a form with a given `once`. A refreshed live region must not change it
// between two clicks, and coming back to a page must, so that its buttons work again.
let visit = newVisit();
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) visit = newVisit();
});

function newVisit() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

document.addEventListener("submit", ({ target: form }) => {
  for (const field of form.querySelectorAll("input[name=once]")) field.value = visit;
});

function posts(button) {
  const isSubmit = button.type === "submit" && button.form?.matches("[method=post], [hx-post]");
  return isSubmit || button.matches("[hx-post]");
}

// On a quick site the second half of a double click lands on the next page, where "Block" has
// become "Unblock".
document.addEventListener(
  "click",
  (event) => {
    const button = event.detail > 1 && event.target.closest("button");
    if (!button || !posts(button)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// htmx would queue a second click, and send it once the first is answered.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb, triggeringEvent } = event.detail;
  const isPress = verb === "post" && ["click", "submit"].includes(triggeringEvent?.type);
  if (isPress && elt.matches(".htmx-request")) event.preventDefault();
});

// A field empties once the server has its text. What was typed in the meantime stays.
document.addEventListener("htmx:afterRequest", ({ target: form, detail }) => {
  if (!form.dataset?.clears || !detail.successful) return;
  const field = form.elements[form.dataset.clears];
  const sent = detail.requestConfig.formData.get(field.name);
  if (field.value.startsWith(sent)) field.value = field.value.slice(sent.length);
  const messages = form.closest(".chat")?.querySelector(".chat-scroll");
  if (messages) messages.scrollTop = 0; // its newest end, since the column is reversed
});

// Says at once that a chosen file is over its field's `data-most-bytes`, and spares its upload.
document.addEventListener("change", ({ target: field }) => {
  if (!field.dataset.mostBytes) return;
  const isTooLarge = [...field.files].some((file) => file.size > Number(field.dataset.mostBytes));
  field.setCustomValidity(isTooLarge ? field.dataset.tooLarge : "");
  field.setAttribute("aria-invalid", isTooLarge);
  field.parentElement.querySelector(".errorlist")?.remove();
  if (!isTooLarge) return;
  const errors = document.createElement("ul");
  errors.className = "errorlist";
  errors.setAttribute("aria-live", "assertive");
  field.after(errors);
  errors.appendChild(document.createElement("li")).textContent = field.dataset.tooLarge;
});
