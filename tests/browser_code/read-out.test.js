import assert from "node:assert/strict";
import { test } from "node:test";
import { READINGS } from "../../static/js/table/read-out.js";

const at = (game, you = 0) => ({ table: { game, you, names: ["Ann", "Bob"] } });

test("a game that says nothing has its view's hand read out", () => {
  const said = (...given) => READINGS.hand({}, at(...given));
  assert.equal(said({ hand: { cards: ["2C", "QS"] } }), "2 of clubs and Queen of spades");
  assert.equal(said({ hand: { cards: [] } }), "Your hand is empty.");
  assert.equal(said({ hand: { cards: ["Duke"], coins: 2 } }), "Cards Duke, Coins 2");
  assert.equal(said({ board: [] }), "This game does not say what you hold.");
  assert.equal(said({ hand: [1] }, null), "You are watching, so the hands are hidden.");
});

test("the scores are the seats' notes, unless the game has other words", () => {
  const seatNote = (_, seat) => `${seat} sheep`;
  assert.equal(READINGS.scores({ seatNote }, at({})), "Ann: 0 sheep. Bob: 1 sheep.");
  assert.equal(READINGS.scores({ seatNote, scoreInWords: () => 0 }, at({})), "Ann: 0. Bob: 0.");
  assert.equal(READINGS.scores({}, at({})), "This game shows no scores.");
});

test("a backgammon match that is won by more than it needed shows only the score", async () => {
  const code = await import("../../games/shelf/backgammon/static/games/backgammon/game.js");
  const players = [4, 1].map((score) => ({ pips: 0, score }));
  const said = READINGS.scores(code, at({ players, match_to: 3 }));
  assert.equal(said, "Ann: Steps 0 Score 4. Bob: Steps 0 Score 1/3.");
});
