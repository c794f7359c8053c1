// What the contenders have in common. The scene comes from the C++ of the other benchmarks.
/* exported RADIANS_A_DEGREE, SPOT_INTS, newCanvas, sheetCanvas, waitForWebGl */

/**
 * @typedef {{width: number, height: number, side: number, rgba: number[]}} Sheet Of square tiles.
 * @typedef {{start: number, speed: number, room: number}} Drift As in scenes.hpp.
 *
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {{sheet: Sheet, rows: number[][]}[]} layers An empty cell is -1.
 * @property {Sheet} sheet The sprites'.
 * @property {{tile: number, x: Drift, y: Drift, degrees: number[]}[]} sprites With the angles of
 *     frames 0 and 1.
 * @property {boolean} turns Whether the angles apply.
 *
 * @typedef {object} Moment Where everything is in one frame.
 * @property {number} frame
 * @property {{x: number, y: number}} camera
 * @property {Int32Array} spots Each sprite's left, top and tile.
 * @property {Float64Array} degrees
 *
 * @typedef {object} Contender
 * @property {HTMLCanvasElement} [canvas]
 * @property {(frame: number) => Moment} goTo Not timed.
 * @property {(moment: Moment) => void} draw
 * @property {() => void} finish Returns when the picture is complete.
 */

const RADIANS_A_DEGREE = Math.PI / 180;
const SPOT_INTS = 3;

/** @returns {HTMLCanvasElement} */
function newCanvas() {
  return document.body.appendChild(document.createElement('canvas'));
}

/** @type {(sheet: Sheet) => HTMLCanvasElement} */
function sheetCanvas({width, height, rgba}) {
  const canvas = Object.assign(document.createElement('canvas'), {width, height});
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(rgba), width), 0, 0);
  return canvas;
}

/**
 * Chromium's `finish` only flushes. Reading a pixel does wait for the driver.
 * @param {WebGLRenderingContext | WebGL2RenderingContext} gl
 */
function waitForWebGl(gl) {
  if (gl.isContextLost()) throw new Error('a WebGL context was lost');
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}
