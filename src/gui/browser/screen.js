// The canvas's pixels, through its 2D context or WebGL 2.
/* global addToLibrary, CalquePage, CalqueScreen, GL, HEAP32, Module, stringToNewUTF8 */
addToLibrary({
  $CalqueScreen__deps: ['$CalquePage'],
  $CalqueScreen: {
    /** @type {CanvasRenderingContext2D | WebGL2RenderingContext | null} */
    context: null,
    /** @type {HTMLCanvasElement | null} Holds a frame that is to be enlarged. */
    unscaled: null,
    lostPicture: false,
    generation: 0,

    /**
     * A canvas keeps its first kind of context for good, so a used one is replaced.
     * @returns {HTMLCanvasElement}
     */
    unusedCanvas() {
      if (CalqueScreen.context) {
        const copy = Module.canvas.cloneNode();
        Module.canvas.replaceWith(copy);
        Module.canvas = copy;
        CalqueScreen.context = null;
      }
      return Module.canvas;
    },

    /** @type {(address: number, count: number) => Int32Array} */
    readInts: (address, count) => HEAP32.subarray(address >>> 2, (address >>> 2) + count),
  },

  calque_screen_take_loss__deps: ['$CalqueScreen'],
  calque_screen_take_loss: () => {
    const lost = CalqueScreen.lostPicture;
    CalqueScreen.lostPicture = false;
    return lost;
  },

  calque_screen_resize: (width, height) => {
    const canvas = Module.canvas;
    if (canvas.width === width && canvas.height === height) return;
    const before = canvas.getBoundingClientRect();
    Object.assign(canvas, {width, height});
    // On a page that gives the canvas no size, it would grow by the pixel ratio in every frame.
    const after = canvas.getBoundingClientRect();
    if (after.width !== before.width) canvas.style.width = `${before.width}px`;
    if (after.height !== before.height) canvas.style.height = `${before.height}px`;
  },

  calque_screen_open_2d__deps: ['$CalqueScreen'],
  calque_screen_open_2d: () => {
    const canvas = CalqueScreen.unusedCanvas();
    canvas.addEventListener('contextrestored', () => {
      CalqueScreen.lostPicture = true;
    });
    CalqueScreen.context = canvas.getContext('2d', {alpha: false});
    return Boolean(CalqueScreen.context);
  },

  calque_screen_clear__deps: ['$CalqueScreen'],
  calque_screen_clear: () => {
    CalqueScreen.context.fillRect(0, 0, Module.canvas.width, Module.canvas.height);
  },

  calque_screen_show_pixels__deps: ['$CalqueScreen'],
  calque_screen_show_pixels: (rgba, frame, part, place) => {
    const [frameWidth, frameHeight] = CalqueScreen.readInts(frame, 2);
    const [x, y, width, height] = CalqueScreen.readInts(part, 4);
    const [left, top, shownWidth] = CalqueScreen.readInts(place, 3);
    const pixels = CalquePage.viewPixels(rgba, frameWidth, frameHeight);
    const context = CalqueScreen.context;
    const scale = shownWidth / frameWidth;
    if (scale === 1) {
      context.putImageData(pixels, left, top, x, y, width, height);
      return;
    }
    const unscaled = CalqueScreen.unscaled ??= document.createElement('canvas');
    if (unscaled.width !== frameWidth || unscaled.height !== frameHeight) {
      Object.assign(unscaled, {width: frameWidth, height: frameHeight});
    }
    unscaled.getContext('2d', {alpha: false}).putImageData(pixels, 0, 0, x, y, width, height);
    context.imageSmoothingEnabled = false;
    context.drawImage(unscaled, x, y, width, height,
                      left + x * scale, top + y * scale, width * scale, height * scale);
  },

  calque_screen_webgl_driver__deps: ['$stringToNewUTF8'],
  calque_screen_webgl_driver: () => {
    const gl = document.createElement('canvas')
        .getContext('webgl2', {failIfMajorPerformanceCaveat: true});
    const names = gl?.getExtension('WEBGL_debug_renderer_info');
    const name = gl?.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) ?? '';
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
    return stringToNewUTF8(name);
  },

  calque_screen_open_webgl__deps: ['$CalqueScreen', '$GL'],
  calque_screen_open_webgl: () => {
    const canvas = CalqueScreen.unusedCanvas();
    const handle = GL.createContext(
        canvas, {majorVersion: 2, alpha: false, antialias: false, depth: false});
    if (!handle) return 0;
    CalqueScreen.context = GL.getContext(handle).GLctx;
    // Without this, the browser would not give the context back.
    canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    canvas.addEventListener('webglcontextrestored', () => {
      ++CalqueScreen.generation;
      CalqueScreen.lostPicture = true;
    });
    return handle;
  },

  calque_screen_webgl_generation__deps: ['$CalqueScreen'],
  calque_screen_webgl_generation: () =>
    CalqueScreen.context.isContextLost() ? -1 : CalqueScreen.generation,
});
