// Starts the game's buffers on the browser's own sound thread, for src/client/audio/web.rs. Times are in seconds.

/** @type {ReturnType<typeof build> | undefined} */
let graph;
/** What plays until the song is stopped or moved. @type {{ music: GainNode, sounds: GainNode, sources: Set<AudioBufferSourceNode> } | undefined} */
let segment;
/** @type {Map<number, { buffer: AudioBuffer, speed: number }>} */
const samples = new Map();
let fade = { from: 0, to: 0, start: 0, end: 0 };

/** Hit sounds on loud music may add up to this. */
const HEADROOM = 4;
const KNEE = 0.89;
/** `getOutputTimestamp` jumps under load. No device is further behind the mixing than this. */
const LONGEST_LATENCY = 0.6;

function build() {
  const context = new AudioContext({ latencyHint: "interactive" });
  // A compressor would delay everything by 6 ms, so peaks are rounded off instead.
  const curve = Float32Array.from({ length: 4097 }, (_, index) => {
    const level = (index / 2048 - 1) * HEADROOM;
    const over = Math.abs(level) - KNEE;
    return over <= 0 ? level : Math.sign(level) * (KNEE + (1 - KNEE) * Math.tanh(over / (1 - KNEE)));
  });
  const [mix, music] = [new GainNode(context, { gain: 1 / HEADROOM }), new GainNode(context, { gain: 0 })];
  music.connect(mix).connect(new WaveShaperNode(context, { curve })).connect(context.destination);
  return { context, mix, music };
}

/** Gives whether there is sound. A browser may allow that only within a press. */
export async function wake() {
  try {
    // An iPhone would else obey its ring switch.
    Object.assign(Reflect.get(navigator, "audioSession") ?? {}, { type: "playback" });
    const { context } = (graph ??= build());
    if (context.state !== "running")
      await Promise.race([context.resume(), new Promise((done) => setTimeout(done, 700))]);
    return context.state === "running";
  } catch {
    return false;
  }
}

export function silence() {
  graph?.context.close();
}

function running() {
  if (!graph) throw new Error("there is no sound");
  return graph;
}

function currentSegment() {
  const { context, mix, music } = running();
  if (!segment) {
    segment = { music: new GainNode(context), sounds: new GainNode(context), sources: new Set() };
    segment.music.connect(music);
    segment.sounds.connect(mix);
  }
  return segment;
}

/**
 * @param {Float32Array | Int16Array} interleaved
 * @param {number} scale
 * @param {number} sampleRate
 */
function stereo(interleaved, scale, sampleRate) {
  const buffer = new AudioBuffer({ numberOfChannels: 2, length: interleaved.length / 2, sampleRate });
  for (const ear of [0, 1]) {
    const channel = buffer.getChannelData(ear);
    for (let frame = 0; frame < channel.length; frame++) channel[frame] = interleaved[2 * frame + ear] * scale;
  }
  return buffer;
}

/** @param {AudioBufferSourceNode} source */
function endWithSegment(source) {
  const { sources } = currentSegment();
  sources.add(source);
  source.onended = () => sources.delete(source);
}

export const soundCalls = {
  rate: () => (graph?.context.state === "running" ? graph.context.sampleRate : null),
  clock() {
    if (graph?.context.state !== "running") return null;
    const { context } = graph;
    const [at, current, { contextTime = 0, performanceTime = 0 }] = [
      performance.now(),
      context.currentTime,
      context.getOutputTimestamp(),
    ];
    const stamped = contextTime + (at - performanceTime) / 1000;
    const isSound = performanceTime > 0 && stamped <= current + 0.02 && stamped > current - LONGEST_LATENCY;
    const heard = isSound ? stamped : current - context.baseLatency - (context.outputLatency || 0);
    return { at, heard, current, soonest: current + 0.05 + 2 * context.baseLatency };
  },
  /** @type {(start: number, bytes: Uint8Array) => void} */
  music(start, bytes) {
    const { context } = running();
    const buffer = stereo(new Float32Array(bytes.slice().buffer), 1, context.sampleRate);
    const late = Math.max(0, context.currentTime - start);
    if (late >= buffer.duration) return;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(currentSegment().music);
    source.start(start + late, late);
    endWithSegment(source);
  },
  /** It dies away in a few milliseconds, with no click. */
  stop() {
    const [ended, now] = [segment, running().context.currentTime];
    segment = undefined;
    if (!ended) return;
    const gains = [ended.music, ended.sounds];
    gains.forEach(({ gain }) => gain.setTargetAtTime(0, now, 0.002));
    ended.sources.forEach((source) => source.stop(now + 0.02));
    setTimeout(() => gains.forEach((gain) => gain.disconnect()), 200);
  },
  /** @type {(to: number, over: number) => void} */
  gain(to, over) {
    const { context, music } = running();
    const start = context.currentTime;
    const done = start >= fade.end ? 1 : (start - fade.start) / (fade.end - fade.start);
    fade = { from: over ? fade.from + (fade.to - fade.from) * done : to, to, start, end: start + over };
    music.gain.cancelScheduledValues(0).setValueAtTime(fade.from, start).linearRampToValueAtTime(to, fade.end);
  },
  /** @type {(id: number, sampleRate: number, bytes: Uint8Array) => void} */
  keep(id, sampleRate, bytes) {
    const allowed = Math.min(Math.max(sampleRate, 8000), 96_000);
    samples.set(id, {
      buffer: stereo(new Int16Array(bytes.slice().buffer), 1 / 32_767, allowed),
      speed: sampleRate / allowed,
    });
  },
  /** @param {number} id */
  forget: (id) => samples.delete(id),
  /** With no start, at once. One that is later than `wholeWithin` is entered midway. @type {(id: number, gain: number, start: number | null, wholeWithin: number) => void} */
  play(id, gain, start, wholeWithin) {
    const [{ context, mix }, sample] = [running(), samples.get(id)];
    if (!sample || context.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer: sample.buffer, playbackRate: sample.speed });
    source.connect(new GainNode(context, { gain })).connect(start === null ? mix : currentSegment().sounds);
    const late = start === null ? 0 : context.currentTime - start;
    source.start(Math.max(start ?? 0, 0), late > wholeWithin ? late * sample.speed : 0);
    if (start !== null) endWithSegment(source);
  },
};
