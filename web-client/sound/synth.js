// Makes the table's sounds, and the room's, out of noise and sine waves.

/** @import { Cue } from "./cues.js" */

const NOISE_SECONDS = 4;
const SILENT = 0.0001;
/** C major from C5, in hertz. */
const CHORD = [523, 659, 784, 1047];

const audio = new AudioContext();
const noise = audio.createBuffer(1, NOISE_SECONDS * audio.sampleRate, audio.sampleRate);
noise.copyToChannel(Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1), 0);

/** @type {(() => void) | undefined} */
let stopAmbience;

/** @type {Record<Cue, (loudness: number) => void>} */
const SOUNDS = {
  card: (loudness) => rustle(2200 + 900 * Math.random(), 0.3 * loudness, 0, 0.09),
  chip(loudness) {
    for (const delay of [0, 0.06, 0.1]) {
      tone(3100 + 700 * Math.random(), 0.05 * loudness, delay, 0.04);
      rustle(5200, 0.12 * loudness, delay, 0.025);
    }
  },
  win: (loudness) => CHORD.forEach((hertz, index) => tone(hertz, 0.09 * loudness, 0.08 * index, 0.5)),
  turn: (loudness) => [660, 880].forEach((hertz, index) => tone(hertz, 0.07 * loudness, 0.12 * index, 0.3)),
};

/** @param {Cue} cue */
export function play(cue, loudness = 1) {
  // Sounds made while it is suspended would all come at once later.
  if (audio.state === "running") SOUNDS[cue](loudness);
}

/** @param {boolean} withAmbience */
export function wake(withAmbience) {
  if (audio.state !== "running") audio.resume();
  if (withAmbience) {
    stopAmbience ??= startAmbience();
  } else {
    stopAmbience?.();
    stopAmbience = undefined;
  }
}

/** A murmur that swells and fades, and other tables' cards, chips and wins, far off. */
function startAmbience() {
  const voices = [[220, 0.11], [420, 0.17], [750, 0.29]].flatMap(([frequency, swellHertz]) => {
    const source = new AudioBufferSourceNode(audio, { buffer: noise, loop: true });
    const level = new GainNode(audio, { gain: 0.07 });
    const swell = new OscillatorNode(audio, { frequency: swellHertz });
    swell.connect(new GainNode(audio, { gain: 0.03 })).connect(level.gain);
    source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2 })).connect(level).connect(audio.destination);
    source.start(0, NOISE_SECONDS * Math.random());
    swell.start();
    return [source, swell];
  });
  const distant = setInterval(() => {
    const chance = Math.random();
    if (chance < 0.4) play(chance < 0.02 ? "win" : chance < 0.25 ? "chip" : "card", 0.15);
  }, 450);
  return () => {
    clearInterval(distant);
    for (const voice of voices) voice.stop();
  };
}

/** @typedef {(hertz: number, level: number, delaySeconds: number, seconds: number) => void} Voice */

/** @type {Voice} */
function tone(frequency, ...envelope) {
  const source = new OscillatorNode(audio, { frequency });
  strike(source, source, ...envelope);
}

/** @type {Voice} */
function rustle(frequency, ...envelope) {
  const source = new AudioBufferSourceNode(audio, { buffer: noise });
  strike(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency })), ...envelope);
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} level
 * @param {number} delaySeconds
 * @param {number} seconds
 */
function strike(source, output, level, delaySeconds, seconds) {
  const start = audio.currentTime + delaySeconds;
  const envelope = new GainNode(audio, { gain: SILENT });
  envelope.gain.setValueAtTime(SILENT, start).linearRampToValueAtTime(level, start + 0.005);
  envelope.gain.exponentialRampToValueAtTime(SILENT, start + seconds);
  output.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}
