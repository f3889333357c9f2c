// Draws emoji with the browser's own SVG reader, which spares each page a large library.

/** Some browsers draw nothing for an SVG that has no size. */
const NOMINAL_SIDE = "512";

/**
 * @param {() => void} retry is called when art that was asked for too early has been read
 * @returns {import("./bridge.js").Services}
 */
export function emojiDrawer(retry) {
  /** @type {Map<string, HTMLImageElement>} */
  const images = new Map();
  const sheet = document.createElement("canvas");

  /** @param {string} svg */
  function read(svg) {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    for (const side of ["width", "height"]) root.setAttribute(side, NOMINAL_SIDE);
    const src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
    // WebKit may report one image's load while another is being read, which is in the middle of a frame.
    return Object.assign(new Image(), { onload: () => setTimeout(retry), src });
  }

  return {
    drawEmoji([emoji, side], svg) {
      if (svg.length > 0 && !images.has(emoji)) images.set(emoji, read(new TextDecoder().decode(svg)));
      const image = images.get(emoji);
      if (image && !(image.complete && image.naturalWidth)) return null;
      Object.assign(sheet, { width: side, height: side });
      const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));
      Object.assign(pen, { font: `${0.8 * side}px sans-serif`, textAlign: "center", textBaseline: "middle" });
      // A page has no art for one that a game makes up as it runs.
      if (image) pen.drawImage(image, 0, 0, side, side);
      else pen.fillText(emoji, side / 2, 0.55 * side);
      return new Uint8Array(pen.getImageData(0, 0, side, side).data.buffer);
    },
  };
}
