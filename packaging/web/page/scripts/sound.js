// Plays the sounds that the game has made.
const sounds = new Map();
let speaker;

// A browser allows sound only after a press.
for (const kind of ["pointerup", "keydown"]) {
  addEventListener(kind, () => (speaker ??= new AudioContext()).resume(), true);
}

export function learnSound(name, bytes, sampleRate) {
  const samples = Float32Array.from(new Int16Array(bytes.buffer), (sample) => sample / 32768);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  buffer.copyToChannel(samples, 0);
  sounds.set(name, buffer);
}

export function play(name, gain) {
  if (!speaker && navigator.userActivation?.hasBeenActive) speaker = new AudioContext(); // a gamepad's
  if (!speaker) return;
  const source = new AudioBufferSourceNode(speaker, { buffer: sounds.get(name) });
  source.connect(new GainNode(speaker, { gain })).connect(speaker.destination);
  source.start();
}
