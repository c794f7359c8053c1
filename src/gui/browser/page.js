// The page around the canvas: its clock, size, title, cursor and full screen. This and the other
// scripts here are Emscripten libraries, whose functions page.hpp declares.
/* global addToLibrary, Asyncify, CalquePage, HEAP32, HEAPU8, Module, UTF8ToString */
addToLibrary({
  $CalquePage: {
    /** @type {number} Milliseconds that do not count as the game's time. */
    away: 0,
    /** @type {number | null} */
    hiddenAt: null,
    watchesVisibility: false,
    wantsFullscreen: false,
    wantsCapture: false,
    cursor: 'auto',
    cursorVisible: true,

    /**
     * Stands still while the tab is hidden, so that the game has nothing to catch up on.
     * @returns {number}
     */
    milliseconds() {
      if (!CalquePage.watchesVisibility) {
        CalquePage.watchesVisibility = true;
        document.addEventListener('visibilitychange', () => {
          if (CalquePage.hiddenAt !== null) CalquePage.away += performance.now() - CalquePage.hiddenAt;
          CalquePage.hiddenAt = document.hidden ? performance.now() : null;
        });
      }
      return (CalquePage.hiddenAt ?? performance.now()) - CalquePage.away;
    },

    /** A browser grants these only soon after a key or a click, so each of those asks again. */
    requestWhatIsWanted() {
      const refused = () => {};
      if (CalquePage.wantsFullscreen) {
        document.documentElement.requestFullscreen?.().then(() => {
          CalquePage.wantsFullscreen = false;  // The player may leave it again.
        }, refused);
      }
      if (CalquePage.wantsCapture && !document.pointerLockElement) {
        Module.canvas.requestPointerLock?.()?.catch(refused);
      }
    },

    /**
     * @param {number} rgba The address of the pixels.
     * @param {number} width
     * @param {number} height
     * @returns {ImageData} A view of them, valid until the memory grows.
     */
    viewPixels(rgba, width, height) {
      const bytes = new Uint8ClampedArray(HEAPU8.buffer, rgba >>> 0, 4 * width * height);
      return new ImageData(bytes, width, height);
    },

    /** @type {(rgba: number, width: number, height: number) => string} */
    pictureUrl(rgba, width, height) {
      const canvas = Object.assign(document.createElement('canvas'), {width, height});
      canvas.getContext('2d').putImageData(CalquePage.viewPixels(rgba, width, height), 0, 0);
      return canvas.toDataURL();
    },

    showCursor() {
      Module.canvas.style.cursor = CalquePage.cursorVisible ? CalquePage.cursor : 'none';
    },
  },

  calque_page_exists: () => Boolean(globalThis.document && Module.canvas),

  calque_page_seconds__deps: ['$CalquePage'],
  calque_page_seconds: () => CalquePage.milliseconds() / 1000,

  calque_page_wait_for_refresh__deps: ['$CalquePage'],
  calque_page_wait_for_refresh__async: true,
  calque_page_wait_for_refresh: () => Asyncify.handleAsync(async () => {
    const before = CalquePage.milliseconds();
    await new Promise(requestAnimationFrame);
    // A frame that is scrolled out of sight gets no refreshes either, though it is not hidden.
    const [longestWait, usualWait] = [500, 16];
    const waited = CalquePage.milliseconds() - before;
    if (waited > longestWait) CalquePage.away += waited - usualWait;
  }),

  calque_page_measure: (sides) => {
    const {width, height} = Module.canvas.getBoundingClientRect();
    const ratio = window.devicePixelRatio;
    HEAP32.set([width * ratio, height * ratio, width, height].map(Math.round), sides >>> 2);
  },

  calque_page_is_visible: () => !document.hidden,
  calque_page_is_fullscreen: () => Boolean(document.fullscreenElement),

  calque_page_set_fullscreen__deps: ['$CalquePage'],
  calque_page_set_fullscreen: (fullscreen) => {
    CalquePage.wantsFullscreen = Boolean(fullscreen);
    CalquePage.requestWhatIsWanted();
    if (!fullscreen && document.fullscreenElement) document.exitFullscreen();
  },

  calque_page_set_title__deps: ['$UTF8ToString'],
  calque_page_set_title: (title) => {
    document.title = UTF8ToString(title);
  },

  calque_page_set_icon__deps: ['$CalquePage'],
  calque_page_set_icon: (rgba, width, height) => {
    const link = document.querySelector('link[rel=icon]') ?? document.createElement('link');
    Object.assign(link, {rel: 'icon', href: CalquePage.pictureUrl(rgba, width, height)});
    document.head.append(link);
  },

  calque_page_set_cursor__deps: ['$CalquePage'],
  calque_page_set_cursor: (rgba, width, height, x, y) => {
    CalquePage.cursor = 'auto';
    if (width > 0) {
      const ratio = window.devicePixelRatio;
      const picture = `image-set(url(${CalquePage.pictureUrl(rgba, width, height)}) ${ratio}x)`;
      CalquePage.cursor = `${picture} ${Math.floor(x / ratio)} ${Math.floor(y / ratio)}, auto`;
    }
    CalquePage.showCursor();
  },

  calque_page_set_cursor_visible__deps: ['$CalquePage'],
  calque_page_set_cursor_visible: (visible) => {
    CalquePage.cursorVisible = Boolean(visible);
    CalquePage.showCursor();
  },

  calque_page_set_mouse_captured__deps: ['$CalquePage'],
  calque_page_set_mouse_captured: (captured) => {
    if (CalquePage.wantsCapture === Boolean(captured)) return;
    CalquePage.wantsCapture = Boolean(captured);
    CalquePage.requestWhatIsWanted();
    if (!captured) document.exitPointerLock?.();
  },
});
