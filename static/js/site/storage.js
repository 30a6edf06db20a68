// A browser may refuse storage, or have none left. The table works without it.

/** @param {"localStorage" | "sessionStorage"} storage */
export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage */
export function remember(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {
    // The value is lost when the page closes, which is acceptable.
  }
}

const isBox = (field) => field.type === "checkbox" || field.type === "radio";
const nameOf = (field) => (isBox(field) ? `${field.name}=${field.value}` : field.name);
const stateOf = (field) => (isBox(field) ? "checked" : "value");

/** What a form's fields hold, as a value that can be remembered. */
export const typedIn = (fields) =>
  Object.fromEntries(fields.map((field) => [nameOf(field), field[stateOf(field)]]));

/** Gives the fields what `typedIn` found in them, and calls `onChange` with each that differed. */
export function retype(fields, typed, onChange = (_field) => {}) {
  for (const field of fields.filter((each) => nameOf(each) in typed)) {
    if (field[stateOf(field)] === typed[nameOf(field)]) continue;
    field[stateOf(field)] = typed[nameOf(field)];
    onChange(field);
  }
}
