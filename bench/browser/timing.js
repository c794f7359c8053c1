// What race.py calls: it opens a scene, compares the pictures, and times one burst at a time.
/* global PHASER_WAYS, PIXI, Phaser, openCalque, openPhaser, openPixi */
/* exported comparePictures, describeBrowser, openScene, timeBurst */

/** @type {Map<string, Contender>} The first one's picture is what the others must show. */
const contenders = new Map();

/** @type {(name: string) => Promise<string[]>} Returns the contenders' names. */
async function openScene(name) {
  if (!crossOriginIsolated) throw new Error('the page is not isolated, so its clock is coarse');
  const {scene, goTo, cpu, webgl, intoMemory} = await openCalque(name);
  contenders.set('Calque, CPU', cpu).set('Calque, WebGL 2', webgl);
  const addPhaser = async (way, how) =>
    contenders.set(`Phaser, ${way}`, await openPhaser(scene, goTo, how));
  await addPhaser('GPU layers', PHASER_WAYS.uploaded);
  if (scene.sprites.length > 0) {
    await addPhaser('GPU layers, moved by the shader', PHASER_WAYS.animated);
  }
  await addPhaser('batches', PHASER_WAYS.batched);
  contenders.set('PixiJS, particle containers', await openPixi(scene, goTo));
  contenders.set('WebAssembly SIMD', intoMemory);
  return [...contenders.keys()];
}

/** @returns {{phaser: string, pixi: string, driver: string}} */
function describeBrowser() {
  const gl = document.createElement('canvas').getContext('webgl2');
  const names = gl.getExtension('WEBGL_debug_renderer_info');
  const driver = gl.getParameter(names.UNMASKED_RENDERER_WEBGL);
  return {phaser: Phaser.VERSION, pixi: PIXI.VERSION, driver};
}

/** @type {(contender: Contender, frame: number) => Uint8ClampedArray} */
function pictureOf(contender, frame) {
  contender.draw(contender.goTo(frame));
  const {width, height} = contender.canvas;
  const copy = new OffscreenCanvas(width, height).getContext('2d', {willReadFrequently: true});
  copy.drawImage(contender.canvas, 0, 0);
  return copy.getImageData(0, 0, width, height).data;
}

/**
 * @param {number} frame
 * @returns {Object<string, {mean: number, largest: number}>} In red, green and blue.
 */
function comparePictures(frame) {
  const differences = {};
  let wanted = null;
  for (const [name, contender] of contenders) {
    if (!contender.canvas) continue;
    const picture = pictureOf(contender, frame);
    wanted ??= picture;
    if (picture.length !== wanted.length) throw new Error(`the canvas of ${name} has another size`);
    if (picture.every((byte, i) => byte === picture[i % 4])) throw new Error(`${name} is blank`);
    let sum = 0;
    let largest = 0;
    for (let i = 0; i < picture.length; ++i) {
      const difference = i % 4 === 3 ? 0 : Math.abs(picture[i] - wanted[i]);
      sum += difference;
      largest = Math.max(largest, difference);
    }
    differences[name] = {mean: sum / (picture.length * 3 / 4), largest};
  }
  return differences;
}

/**
 * As bench/measure.cpp: up to 32 frames after three untimed ones, and fewer of a slow contender.
 * @param {string} name
 * @param {number} first
 * @returns {number[][]} For each frame, the milliseconds until its calls have returned, and until
 *     its picture is complete.
 */
function timeBurst(name, first) {
  const contender = contenders.get(name);
  const deadline = performance.now() + 200;
  const times = [];
  for (let i = -3; i < 32 && (i < 2 || performance.now() < deadline); ++i) {
    const moment = contender.goTo(first + i);
    const start = performance.now();
    contender.draw(moment);
    const submitted = performance.now();
    contender.finish();
    const finished = performance.now();
    if (i >= 0) times.push([submitted - start, finished - start]);
    if (finished - start > 30) i = Math.max(i, -1);
  }
  return times;
}
