// Translations, from the catalog that Django serves on every page.

const language = document.documentElement.lang;
const dollars = new Intl.NumberFormat(language, {
  style: "currency",
  currency: "USD",
  currencyDisplay: "narrowSymbol",
  maximumFractionDigits: 0,
});

function fill(text, params) {
  return text.replace(/%(?:\((\w+)\)[sd]|%)/g, (whole, name) =>
    name ? (params[name] ?? whole) : "%",
  );
}

/** gettext("%(name)s must move.", { name }) */
export function gettext(text, params = {}) {
  return fill(window.django?.gettext(text) ?? text, params);
}

/** The parameter `count` is filled in without being named again. */
export function ngettext(one, many, count, params = {}) {
  const text = window.django?.ngettext(one, many, count) ?? (count === 1 ? one : many);
  return fill(text, { count, ...params });
}

export function money(amount) {
  return dollars.format(amount);
}
