// Short sounds, made on the spot so that there is nothing to download.

const TUNES = { turn: [587, 880], hurry: [880, 698, 880, 698] }; // in hertz
const NOTE_SECONDS = 0.13;
const RING_SECONDS = 0.5;

let audio;

export function chime(tune) {
  // Until the first click a browser holds sounds back, and would play them all at once afterwards.
  if (navigator.userActivation?.hasBeenActive === false || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume();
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
