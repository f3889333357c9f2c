// Plays what the mixer gives. A browser allows that only after a click or a key.

const BUFFER_FRAMES = 2048;

/**
 * @param {(frames: number) => void} askForSamples
 * @returns {import("./bridge.js").Services}
 */
export function speaker(askForSamples) {
  /** @type {AudioBuffer} */
  let filling;
  let isOpen = false;
  return {
    openSpeaker(sampleRate) {
      if (isOpen) return;
      isOpen = true;
      const context = new AudioContext({ sampleRate });
      // The mixer lives on this thread, which a worklet could not reach without headers that a plain host lacks.
      const source = context.createScriptProcessor(BUFFER_FRAMES, 0, 2);
      source.onaudioprocess = (event) => {
        filling = event.outputBuffer;
        askForSamples(filling.length);
      };
      source.connect(context.destination);
      const follow = () => void (document.hidden ? context.suspend() : context.resume());
      for (const name of ["pointerup", "keydown", "visibilitychange"]) document.addEventListener(name, follow, true);
    },
    samples(_, bytes) {
      const samples = new Float32Array(bytes.slice().buffer);
      for (const channel of [0, 1]) {
        filling.getChannelData(channel).forEach((_, at, out) => (out[at] = samples[2 * at + channel]));
      }
    },
  };
}
