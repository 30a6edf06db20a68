import assert from "node:assert/strict";
import { test } from "node:test";
import { shortSpan, spanInWords } from "../../static/js/site/spans.js";
import { clockFace, isClockLow, mustMove, timesOf } from "../../static/js/table/turns.js";

const HOUR = 3_600_000;
const mover = { status: "to_move", clock_ms: 5000, move_ms: 2000, expellable_in_ms: 9000 };
const live = { state: "playing", you: 0, seats: [mover], pace: null, clock: { start: 600 } };

test("a clock goes below zero, and the other times stop there", () => {
  const { clock, bar, expellableIn, nudgeIn } = timesOf(live, mover, 6000);
  assert.deepEqual([clock, bar, expellableIn, nudgeIn], [-1000, 0, 3000, null]);
});

test("no time passes for a seat that waits, in a pause or on holiday", () => {
  assert.equal(timesOf(live, { ...mover, status: "waiting" }, 3000).clock, 5000);
  assert.equal(timesOf({ ...live, paused: true }, mover, 3000).clock, 5000);
  assert.equal(timesOf(live, { ...mover, holiday_until: "2027-01-01" }, 3000).clock, 5000);
});

test("a turn runs out before the reserve is touched", () => {
  const seat = { ...mover, clock_ms: 30 * HOUR, reserve_ms: 24 * HOUR };
  const after = (hours) => timesOf({ ...live, pace: {} }, seat, hours * HOUR);
  assert.deepEqual([after(2).turn, after(2).reserve], [4 * HOUR, 24 * HOUR]);
  assert.deepEqual([after(10).turn, after(10).reserve], [0, 20 * HOUR]);
  assert.equal(after(40).reserve, 0);
});

test("a spectator, a zombie and a player in a pause or a finished game owe no move", () => {
  assert.equal(mustMove(live), true);
  const zombie = { seats: [{ status: "zombie" }] };
  for (const change of [{ you: null }, zombie, { paused: true }, { state: "finished" }])
    assert.equal(mustMove({ ...live, ...change }), false);
});

test("a clock is low under 20 seconds, or under a quarter of a short one", () => {
  assert.equal(isClockLow(live, { clock: 20_000 }), true);
  assert.equal(isClockLow(live, { clock: 20_001 }), false);
  assert.equal(isClockLow({ ...live, clock: { start: 60 } }, { clock: 16_000 }), false);
  assert.equal(isClockLow({ ...live, clock: null }, { clock: null }), false);
});

test("a clock's face shows 0:00 only when no time is left", () => {
  const faces = [187_000, 59_001, 1, 0, -12_000].map(clockFace);
  assert.deepEqual(faces, ["3:07", "1:00", "0:01", "0:00", "−0:12"]);
});

test("a span is rounded down, and days come with their hours", () => {
  const spans = [53.9 * HOUR, 48 * HOUR, 23.9 * HOUR, 59_999, -5].map(shortSpan);
  assert.deepEqual(spans, ["2d 5h", "2d", "23h", "59s", "0s"]);
  assert.equal(spanInWords(25 * HOUR), "1 day 1 hour");
});
