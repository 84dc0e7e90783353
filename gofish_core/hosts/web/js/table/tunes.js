// Our sounds, made of soft sine notes and filtered noise.

// [starts, lasts, loudness, pitch, and the pitch that it glides to], in seconds and hertz.
const chime = (gap, lasts, pitches) => pitches.map((pitch, at) => [at * gap, lasts, 0.16, pitch]);

export const TUNES = {
  card: { notes: [[0, 0.07, 0.08, 330, 220]], rustles: [[0, 0.09, 0.22, 2600, 1500]] },
  splash: { notes: [[0, 0.14, 0.2, 240, 620], [0.2, 0.08, 0.08, 600, 1100], [0.31, 0.07, 0.05, 800, 1400]], rustles: [[0.04, 0.45, 0.3, 1500, 500]] },
  catch: { notes: [[0, 0.14, 0.17, 440, 587], [0.11, 0.3, 0.17, 880]] },
  right: { notes: chime(0.1, 0.4, [784, 1047]) },
  book: { notes: chime(0.09, 0.5, [523, 659, 784, 1047]) },
  win: { notes: [...chime(0.13, 0.35, [392, 523, 659, 784, 659]), ...[523, 784, 1047].map((pitch) => [0.7, 1.1, 0.11, pitch])] },
  // Someone else has won: a warm close, and no sad trombone.
  end: { notes: chime(0.2, 0.8, [392, 440, 523]) },
};

function noise(audio, seconds) {
  const buffer = audio.createBuffer(1, Math.ceil(seconds * audio.sampleRate), audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  return new AudioBufferSourceNode(audio, { buffer });
}

function sound(audio, source, tuned, [starts, lasts, loudness, pitch, endPitch = pitch]) {
  const start = audio.currentTime + starts, end = start + lasts;
  const envelope = new GainNode(audio, { gain: 0 });
  tuned.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(endPitch, end);
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(loudness, start + 0.012).exponentialRampToValueAtTime(0.0005, end);
  tuned.connect(envelope).connect(audio.destination);
  source.start(start);
  source.stop(end);
}

export function playTune(audio, name) {
  const { notes, rustles = [] } = TUNES[name];
  for (const note of notes) {
    const tone = new OscillatorNode(audio);
    sound(audio, tone, tone, note);
  }
  for (const rustle of rustles) {
    const hiss = noise(audio, rustle[1]);
    sound(audio, hiss, hiss.connect(new BiquadFilterNode(audio, { type: "bandpass" })), rustle);
  }
}
