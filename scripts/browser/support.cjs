// Fails if the CSS or JavaScript under static/ uses a feature that a supported browser lacks.
// The facts are MDN's. scripts/check_browser_code.sh runs this.

const fs = require("node:fs");
const acorn = require("acorn");
const postcss = require("postcss");
const { api, css, javascript } = require("@mdn/browser-compat-data");

// templates/help/topics/browsers.html names the same versions.
const OLDEST = { chrome: 108, firefox: 108, safari: 16, safari_ios: 16 };

// Newer features that may be used anyway. docs/design.md says on what terms.
const ALLOWED = new Set([
  // A browser that ignores these only looks a little plainer.
  ...["accent-color", "field-sizing", "forced-color-adjust", "resize", "scrollbar-width"],
  ...["text-wrap", "text-wrap-style", "cursor", "user-select", "mask", "subgrid", "safe"],
  "-webkit-tap-highlight-color",
  ...[":has", "@container", "container", "container-type"],
  // The code tests for these before it uses them.
  ...["Notification", "requestPermission", "showNotification", "getNotifications", "openWindow"],
  ...[
    "PushManager",
    "pushManager",
    "getSubscription",
    "permission",
    "userActivation",
    "hasBeenActive",
  ],
  ...["setAppBadge", "wakeLock", "fullscreenEnabled", "fullscreenElement", "requestFullscreen"],
  // Without it, a live part is fetched.
  "DecompressionStream",
  // htmx has a property of the same name as Error.isError.
  "isError",
]);

function isTooNew(feature) {
  const support = feature?.__compat?.support;
  const works = (oldest) => (entry) =>
    !entry.flags &&
    !entry.prefix &&
    !(Number.parseFloat(entry.version_removed) <= oldest) &&
    Number.parseFloat(String(entry.version_added).replace("≤", "")) <= oldest;
  return (
    support !== undefined &&
    Object.entries(OLDEST).some(([name, oldest]) => ![support[name]].flat().some(works(oldest)))
  );
}

/** The names that are too new under every one of these parents that has them. */
function namesTooNew(parents) {
  const entries = parents.flatMap(Object.entries);
  const old = new Set(entries.filter(([, it]) => !isTooNew(it)).map(([name]) => name));
  return new Set(entries.map(([name]) => name).filter((name) => !old.has(name)));
}

const NEW_FUNCTIONS = namesTooNew([css.types, css.types.color, css.types.image]);
const GLOBALS = { ...api, ...javascript.builtins };
// Types are unknown here, so a method is recognised by its name. One word is too ambiguous.
const NEW_MEMBERS = [...namesTooNew(Object.values(GLOBALS))].filter((name) =>
  /[a-z][A-Z]/.test(name),
);
const matches = (text, pattern) => [...text.matchAll(pattern)].map((found) => found[1]);

function* newInRule({ selector, selectors, parent }) {
  if (parent.type === "rule") yield "nesting";
  for (const name of matches(selector, /:([a-z][\w-]*)/g))
    if (isTooNew(css.selectors[name])) yield `:${name}`;
  // A browser drops a whole rule for one selector that it cannot read.
  if (new Set(selectors.map((one) => one.includes(":has("))).size > 1)
    yield ":has() in a list with other selectors";
}

function* newInAtRule({ name, params, parent }) {
  if (parent.type === "rule") yield "nesting";
  if (isTooNew(css["at-rules"][name])) yield `@${name}`;
  if (name === "media" && /[<>]/.test(params)) yield "a range in a media query";
}

function* newInDeclaration({ prop, value }) {
  if (isTooNew(css.properties[prop])) yield prop;
  for (const name of matches(value, /([\w-]+)\(/g)) if (NEW_FUNCTIONS.has(name)) yield `${name}()`;
  for (const unit of matches(value, /\b[\d.]+([a-z]+)\b/g))
    if (isTooNew(css.types.length[unit])) yield unit;
  if (ALLOWED.has(prop)) return;
  for (const word of value.split(/[\s,]+/)) if (isTooNew(css.properties[prop]?.[word])) yield word;
}

const isGuarded = (node) =>
  node !== undefined && (node.name === "supports" || isGuarded(node.parent));

function newInCss(text) {
  const found = [];
  const finders = { rule: newInRule, atrule: newInAtRule, decl: newInDeclaration };
  postcss.parse(text).walk((node) => {
    if (isGuarded(node)) return;
    for (const name of finders[node.type]?.(node) ?? []) found.push([node.source.start.line, name]);
  });
  return found;
}

function newInJavaScript(text) {
  const tokens = [];
  try {
    acorn.parse(text, {
      ecmaVersion: 2022,
      sourceType: "module",
      locations: true,
      onToken: tokens,
    });
  } catch (error) {
    return [[error.loc.line, "this syntax"]];
  }
  return tokens.flatMap(({ type, value, loc }, index) => {
    const isMember = [".", "?."].includes(tokens[index - 1]?.type.label);
    const owner = GLOBALS[tokens[index - 2]?.value];
    const at = (name) => [[loc.start.line, name]];
    if (type.label === "regexp" && /\(\?<[=!]/.test(value.pattern)) return at("lookbehind");
    if (type.label !== "name") return [];
    if (value === "static" && tokens[index + 1].type.label === "{") return at("a static block");
    if (!isMember) return /^[A-Z]/.test(value) && isTooNew(GLOBALS[value]) ? at(value) : [];
    const isNew = [value, `${value}_static`].some((name) => isTooNew(owner?.[name]));
    return isNew || NEW_MEMBERS.includes(value) ? at(value) : [];
  });
}

const folder = process.argv[2] ?? "static";
for (const path of fs.readdirSync(folder, { recursive: true })) {
  if (/^(built|vendor)\//.test(path) || !/\.(css|js)$/.test(path)) continue;
  const find = path.endsWith(".css") ? newInCss : newInJavaScript;
  for (const [line, name] of find(fs.readFileSync(`${folder}/${path}`, "utf8"))) {
    if (ALLOWED.has(name)) continue;
    console.error(
      `${folder}/${path}:${line}: ${name} is too new. See "Browsers" in docs/design.md.`,
    );
    process.exitCode = 1;
  }
}
