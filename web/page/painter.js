// Puts the triangles from `painter.rs` on the canvas.

const VERTEX_SHADER = `
attribute vec2 position;
attribute vec2 texel;
attribute vec4 colour;
uniform vec2 screen;
varying highp vec2 uv;
varying lowp vec4 tint;
void main() {
  gl_Position = vec4(2.0 * position.x / screen.x - 1.0, 1.0 - 2.0 * position.y / screen.y, 0.0, 1.0);
  tint = colour;
  uv = texel;
}`;
const FRAGMENT_SHADER = `
varying highp vec2 uv;
varying lowp vec4 tint;
uniform sampler2D picture;
uniform bool isPlain;
void main() {
  gl_FragColor = tint;
  if (!isPlain) gl_FragColor *= texture2D(picture, uv);
}`;
const VERTEX_BYTES = 20;
const INDEX_BYTES = 4;

/**
 * @param {WebGLRenderingContext} gl
 * @returns {(WebGLUniformLocation | null)[]} where the screen's size goes, and whether a draw is plain colour
 */
function prepare(gl) {
  const program = gl.createProgram();
  /** @type {(kind: number, source: string) => void} */
  const attach = (kind, source) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  };
  attach(gl.VERTEX_SHADER, VERTEX_SHADER);
  attach(gl.FRAGMENT_SHADER, FRAGMENT_SHADER);
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  /** @type {(name: string, count: number, kind: number, offset: number) => void} */
  const attribute = (name, count, kind, offset) => {
    const at = gl.getAttribLocation(program, name);
    gl.enableVertexAttribArray(at);
    gl.vertexAttribPointer(at, count, kind, kind === gl.UNSIGNED_BYTE, VERTEX_BYTES, offset);
  };
  attribute("position", 2, gl.FLOAT, 0);
  attribute("texel", 2, gl.FLOAT, 8);
  attribute("colour", 4, gl.UNSIGNED_BYTE, 16);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  gl.enable(gl.SCISSOR_TEST);
  return ["screen", "isPlain"].map((name) => gl.getUniformLocation(program, name));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {import("./bridge.js").Services | null} nothing where there is no WebGL
 */
export function painter(canvas) {
  const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
  if (!gl?.getExtension("OES_element_index_uint")) return null;
  const [screen, plain] = prepare(gl);
  /** @type {Map<number, WebGLTexture>} */
  const textures = new Map();
  return {
    setTexture({ id, size: [width, height], at, isCrisp }, texels) {
      const texture = textures.get(id) ?? gl.createTexture();
      textures.set(id, texture);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      if (at) return gl.texSubImage2D(gl.TEXTURE_2D, 0, at[0], at[1], width, height, gl.RGBA, gl.UNSIGNED_BYTE, texels);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
      for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
        gl.texParameteri(gl.TEXTURE_2D, filter, isCrisp ? gl.NEAREST : gl.LINEAR);
      }
      for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
    },
    freeTexture(id) {
      gl.deleteTexture(textures.get(id) ?? null);
      textures.delete(id);
    },
    setVertices: (_, vertices) => gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW),
    paint({ size: [width, height], scale, background: [red, green, blue], patches }, indices) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW);
      gl.viewport(0, 0, width, height);
      gl.clearColor(red / 255, green / 255, blue / 255, 1);
      gl.uniform2f(screen, width / scale, height / scale);
      let first = 0;
      for (const [area, draws] of patches) {
        gl.scissor(area[0], area[1], area[2], area[3]);
        gl.clear(gl.COLOR_BUFFER_BIT);
        for (const [id, count, clip, isPlain] of draws) {
          gl.uniform1i(plain, isPlain);
          gl.scissor(clip[0], clip[1], clip[2], clip[3]);
          gl.bindTexture(gl.TEXTURE_2D, textures.get(id) ?? null);
          gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_INT, first * INDEX_BYTES);
          first += count;
        }
      }
    },
  };
}
