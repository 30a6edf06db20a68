// Short sounds, made on the spot so that there is nothing to download.

const TUNES = { turn: [587, 880], hurry: [880, 698, 880, 698], lost: [440, 330] }; // in hertz
const NOTE_SECONDS = 0.13;
const RING_SECONDS = 0.5;
const TOO_LATE_MS = 1000;

let audio;

/**
 * Safari lets a page start its sound only inside the handler of a tap or a key, and a phone stops
 * it again after a call or a locked screen. So every tap starts it, ready for a later chime.
 */
export function unlockSoundOnTaps(isWanted) {
  for (const type of ["click", "touchend", "keydown"])
    addEventListener(type, () => isWanted() && startAudio(), { capture: true, passive: true });
}

async function startAudio() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  // It fails on a device with no speaker, where there is nothing more to do.
  if (audio.state !== "running") await audio.resume().catch(() => {});
}

export async function chime(tune) {
  if (navigator.userActivation?.hasBeenActive === false) return;
  const askedAt = performance.now();
  await startAudio();
  // A browser that holds sound back until the next tap would then play every chime that it missed.
  if (audio?.state === "running" && performance.now() - askedAt < TOO_LATE_MS) play(tune);
}

function play(tune) {
  TUNES[tune].forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.2, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + RING_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + RING_SECONDS);
  });
}
