import { gettext } from "./i18n.js";

const LABELS = {
  active: gettext("Active"),
  inactive: gettext("Inactive"),
  offline: gettext("Offline"),
};
const heard = new Map();

/** Fresh HTML may have been drawn before the socket's last word. */
export function showHeardPresence() {
  for (const [member, presence] of heard) showPresence(member, presence);
}

/** Nothing more will be heard of members who are no longer watched. */
export function forgetPresenceExcept(members) {
  for (const member of heard.keys()) if (!members.includes(String(member))) heard.delete(member);
}

export function showPresence(member, presence) {
  heard.set(member, presence);
  for (const dot of document.querySelectorAll(`.presence[data-member="${Number(member)}"]`)) {
    dot.dataset.presence = presence;
    dot.title = LABELS[presence];
    dot.setAttribute("aria-label", dot.title);
  }
}
