// "Check the shuffle": the browser itself works out, from the record's seed, what the deal had to
// be. docs/records.md describes the shuffle. Browsers keep their own SHA-256 from sites without
// HTTPS, so this uses a library, which is loaded only when someone asks for the check.

import { render } from "../../vendor/lit-html/lit-html.js";
import { sha256 } from "../../vendor/noble-hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "../../vendor/noble-hashes/utils.js";
import { ask } from "../site/posting.js";
import { gettext, html, icon, nothing } from "./parts.js";

const hash = (text) => bytesToHex(sha256(utf8ToBytes(text)));

/** The functions of games/shuffle.py, for one seed. */
function chanceFrom(seed) {
  return {
    shuffled: (pieces, deal = 0) =>
      pieces
        .map((piece) => [hash(`${seed}:${deal}:${piece}`), piece])
        .sort(([one], [other]) => (one < other ? -1 : 1))
        .map(([, piece]) => piece),
    roll: (name, sides = 6) => Number(BigInt(`0x${hash(`${seed}:${name}`)}`) % BigInt(sides)) + 1,
  };
}

/** `shownHash` is the fingerprint that the table showed from the start of the game. */
export async function checkShuffle(root, { game, recordUrl, shownHash }) {
  const { answer: record, message } = await ask(recordUrl);
  render(record ? findings(game, record, shownHash) : verdict(false, message), root);
}

const verdict = (isGood, text) =>
  html`<div class="notice ${isGood ? "good" : "bad"}">${icon(isGood ? "check" : "alert")}<p>${text}</p></div>`;

function findings(game, record, shownHash) {
  const isSealed = hash(record.seed) === shownHash;
  const isDealt = game.followsSeed?.(record, chanceFrom(record.seed));
  const aboutSeed = isSealed
    ? gettext("The seed has the fingerprint that the table showed.")
    : gettext("The seed does not have the fingerprint that the table showed. Tell a moderator.");
  const aboutDeal = isDealt
    ? gettext("The seed gives exactly the deal that was played.")
    : gettext("The seed does not give the deal that was played. Tell a moderator.");
  return html`
    ${verdict(isSealed, aboutSeed)}
    ${isDealt === undefined ? nothing : verdict(isDealt, aboutDeal)}
    ${isDealt === undefined ? html`<p>${gettext("To check this game’s deal too, download the record and give it to the command “fairtable replay”.")}</p>` : nothing}
    <dl>
      <dt>${gettext("Seed")}</dt><dd><code>${record.seed}</code></dd>
      <dt>${gettext("Fingerprint that the table showed")}</dt><dd><code>${shownHash}</code></dd>
    </dl>`;
}
