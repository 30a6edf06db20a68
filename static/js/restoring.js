// Restoring a backup: sends its file in pieces, and then follows the server's work.

import { csrfHeader, NOT_SENT } from "./site/posting.js";
import { toast } from "./site/toast.js";

const AT_ONCE = 4;
const TRIES = 5;
const ASK_EVERY_MS = 500;

const bar = document.getElementById("bar");
const meter = bar?.querySelector("progress");
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function sendPiece(form, file, offset) {
  const piece = file.slice(offset, offset + Number(form.dataset.pieceSize));
  for (let tries = 1; tries <= TRIES; tries++) {
    const answer = await fetch(`${form.dataset.piecesTo}?offset=${offset}&size=${file.size}`, {
      method: "POST",
      headers: { "Content-Type": "application/octet-stream", ...csrfHeader() },
      body: piece,
    }).catch(() => null);
    if (answer?.ok) return piece.size;
    const refusal = await answer?.json().catch(() => null);
    if (refusal) throw new Error(refusal.message);
    await wait(tries * 1000);
  }
  throw new Error(NOT_SENT);
}

async function upload(form, file) {
  let sent = await sendPiece(form, file, 0); // alone, since it starts the file afresh
  let next = sent;
  async function sendTheRest() {
    while (next < file.size) {
      const offset = next;
      next += Number(form.dataset.pieceSize);
      const size = await sendPiece(form, file, offset);
      sent += size;
      meter.value = (100 * sent) / file.size;
    }
  }
  try {
    await Promise.all(Array.from({ length: AT_ONCE }, sendTheRest));
  } finally {
    next = file.size; // after one failure, the others stop too
  }
}

async function uploadFirst(event) {
  const form = event.target;
  const [file] = document.getElementById("file").files;
  if (!file) return;
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  bar.hidden = false;
  meter.value = 0;
  try {
    await upload(form, file);
    form.submit();
  } catch (error) {
    toast(error.message, "error");
    button.disabled = false;
    bar.hidden = true;
  }
}

async function follow(address) {
  for (;;) {
    await wait(ASK_EVERY_MS);
    const progress = await fetch(address)
      .then((answer) => answer.json())
      .catch(() => null);
    if (!progress) continue;
    if (!progress.step) return location.replace(location.pathname);
    const label = bar.querySelector("label");
    if (label.textContent !== progress.step) label.textContent = progress.step;
    meter.value = progress.percent;
  }
}

document.getElementById("upload")?.addEventListener("submit", uploadFirst);
if (bar?.dataset.progressFrom) follow(bar.dataset.progressFrom);
