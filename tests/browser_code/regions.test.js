import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turnOfTheLoop } from "node:timers/promises";

const htmx = { ajax: test.mock.fn(async () => {}) };
Object.assign(window, { htmx, Idiomorph: { defaults: { callbacks: {} } } });
const { isDrawn, showDrawn } = await import("../../static/js/site/regions.js");

test("a part whose drawings cannot be shown is fetched, until one can be", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const part = document.createElement("div");
  part.dataset.live = "drawn:lobby:1";
  const isDrawnAfter = async (regions) => {
    showDrawn(part, regions);
    await turnOfTheLoop();
    return isDrawn(part);
  };
  assert.equal(await isDrawnAfter(["not base64!"]), true);
  assert.equal(htmx.ajax.mock.callCount(), 1);
  assert.equal(await isDrawnAfter(["not base64!"]), false);
  assert.equal(await isDrawnAfter([]), true);
});
