// The player's own paper, while everyone writes.

import { gettext, html, keyed, nothing } from "../../js/kit/kit.js";

const PLAIN = { œ: "oe", æ: "ae", ø: "o", ł: "l", ß: "ss", "’": "'", "‘": "'" };

/** Whether to warn of another letter. `essence` in language.py decides what counts. */
function isOffLetter(text, { letter, articles }) {
  const plain = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/./gu, (each) => PLAIN[each] ?? each);
  const words = plain.match(/[\p{L}\p{N}]+'?/gu) ?? [];
  // What has been typed so far may be the beginning of an article.
  if (words.length < 2 && articles.some((each) => each.startsWith(words[0] ?? ""))) return false;
  const hasArticle = articles.includes(words[0]) && !plain.includes(`${words[0]}-`);
  return !words[Number(hasArticle)].startsWith(letter.toLowerCase());
}

export const written = ({ game, draft, leftDraft }) =>
  game.answers?.map(({ text }) => text) ??
  draft.answers ??
  leftDraft?.answers ??
  game.categories.map(() => "");

export function paper(table, categories) {
  const { game, yourMove, pending, move } = table;
  const answers = written(table);
  const type = ({ currentTarget: form }) => {
    const typed = [...form.querySelectorAll("input")].map((field) => field.value);
    table.edit({ answers: typed });
    table.leaveDraft({ type: "answer", answers: typed });
  };
  // The attribute, unlike the property, never disturbs a word that a phone is composing.
  const line = (category, index) => html`
    <label class="words-line">
      <span>
        <span lang=${table.isLesson ? nothing : game.language}>${category}</span>
        <small role="status">${isOffLetter(answers[index], game) ? gettext("Must begin with %(letter)s", game) : nothing}</small>
      </span>
      <input type="text" value=${answers[index]} placeholder="${game.letter}…" lang=${game.language} maxlength=${game.longest} ?readonly=${!yourMove || pending} autocomplete="off" enterkeyhint="next" @keydown=${nextOnEnter}>
    </label>`;
  const done = () => move({ type: "answer", answers }, { isConfirmed: true });
  const button = html`<button type="button" class="button primary" data-action="send" @click=${done}>${gettext("I have finished")}</button>`;
  return keyed(
    game.round,
    html`
      <div class="words-paper" @input=${type}>
        ${categories.map(line)}
        <div class="words-done">${yourMove ? html`<small>${gettext("Saved as you type.")}</small>${button}` : nothing}</div>
      </div>`,
  );
}

function nextOnEnter(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const next = event.target.closest("label").nextElementSibling;
  next.querySelector("input, button")?.focus();
}
