// Calque, through exports.cpp. A page has one Gui for each copy of the module.
/* global SPOT_INTS, createCalque, newCanvas, waitForWebGl */
/* exported openCalque */

/** @type {(name: string, webgl: boolean) => Promise<object>} */
async function openCalqueModule(name, webgl) {
  const module = await createCalque({canvas: newCanvas()});
  module.ccall('bench_open', null, ['string', 'boolean'], [name, webgl]);
  return module;
}

/**
 * @param {string} name The scene's.
 * @returns {Promise<{scene: Scene, goTo: (frame: number) => Moment, cpu: Contender,
 *                    webgl: Contender, intoMemory: Contender}>}
 */
async function openCalque(name) {
  const cpu = await openCalqueModule(name, false);
  const webgl = await openCalqueModule(name, true);
  const scene = JSON.parse(cpu.ccall('bench_describe', 'string'));
  const count = scene.sprites.length;

  const goToIn = (module) => (frame) => {
    module._bench_go_to(frame);
    return {
      frame,
      camera: {x: module._bench_camera(frame, 0), y: module._bench_camera(frame, 1)},
      spots: new Int32Array(module.HEAP32.buffer, module._bench_spots(), SPOT_INTS * count),
      degrees: new Float64Array(module.HEAPF64.buffer, module._bench_degrees(),
                                scene.turns ? count : 0),
    };
  };
  const onCanvas = (module, finish) =>
    ({canvas: module.canvas, goTo: goToIn(module), draw: () => module._bench_show(), finish});

  return {
    scene,
    goTo: goToIn(cpu),
    cpu: onCanvas(cpu, () => cpu.canvas.getContext('2d').getImageData(0, 0, 1, 1)),
    webgl: onCanvas(webgl, () => waitForWebGl(webgl.canvas.getContext('webgl2'))),
    intoMemory: {goTo: goToIn(cpu), draw: () => cpu._bench_render(), finish() {}},
  };
}
