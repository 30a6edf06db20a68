// Translations, from static/translations/. An English page loads none.

const catalog = window.translations ?? { plural: (n) => Number(n !== 1), messages: {} };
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
  return fill(catalog.messages[text] ?? text, params);
}

/** The parameter `count` is filled in without being named again. */
export function ngettext(one, many, count, params = {}) {
  const text = (catalog.messages[one] ?? [one, many])[catalog.plural(count)];
  return fill(text, { count, ...params });
}

export function money(amount) {
  return dollars.format(amount);
}
