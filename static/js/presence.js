import { gettext } from "./i18n.js";

export function presenceLabel(presence) {
  return { active: gettext("Active"), inactive: gettext("Inactive"), offline: gettext("Offline") }[presence];
}

export function showPresence(member, presence) {
  for (const dot of document.querySelectorAll(`.presence[data-member="${Number(member)}"]`)) {
    dot.dataset.presence = presence;
    dot.title = presenceLabel(presence);
    dot.setAttribute("aria-label", dot.title);
  }
}
