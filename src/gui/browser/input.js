// The keyboard, the pointers, text, the clipboard and dropped files. Each event becomes a line in
// the words of a recording, with positions in CSS pixels.
/* global addToLibrary, CalqueGamepads, CalqueInput, CalquePage, FS, lengthBytesUTF8, Module,
   stringToNewUTF8, UTF8ToString */
addToLibrary({
  $CalqueInput__deps: ['$CalqueGamepads', '$CalquePage', '$FS', '$lengthBytesUTF8'],
  $CalqueInput: {
    /** @type {string[]} */
    events: [],
    /** @type {AbortController | null} */
    listeners: null,
    /** @type {HTMLTextAreaElement | null} Unseen. Input methods and dead keys work only in a field. */
    field: null,
    textInput: false,
    clipboard: '',
    /** @type {Object<string, string>} By the key's name. */
    labels: {},
    layoutChanged: false,
    /** A bit for each, as in PointerEvent.buttons. */
    mouseButtons: 0,
    dropCount: 0,
    /** @type {string[]} macOS reports no release for a key that goes up while Command is down. */
    pressedWithCommand: [],

    /** Calque's names for the values of KeyboardEvent.code that `keyName` has no rule for. */
    otherKeys: {
      AltLeft: 'left_alt', AltRight: 'right_alt', Backquote: 'grave', Backslash: 'backslash',
      Backspace: 'backspace', BracketLeft: 'left_bracket', BracketRight: 'right_bracket',
      CapsLock: 'caps_lock', Comma: 'comma', ContextMenu: 'menu', ControlLeft: 'left_control',
      ControlRight: 'right_control', Delete: 'del', End: 'end', Enter: 'enter', Equal: 'equals',
      Escape: 'escape', Home: 'home', Insert: 'insert', IntlBackslash: 'iso_backslash',
      MetaLeft: 'left_super', MetaRight: 'right_super', Minus: 'minus', NumLock: 'num_lock',
      NumpadAdd: 'keypad_plus', NumpadDecimal: 'keypad_period', NumpadDivide: 'keypad_divide',
      NumpadEnter: 'keypad_enter', NumpadMultiply: 'keypad_multiply',
      NumpadSubtract: 'keypad_minus', PageDown: 'page_down', PageUp: 'page_up', Pause: 'pause',
      Period: 'period', PrintScreen: 'print_screen', Quote: 'apostrophe', ScrollLock: 'scroll_lock',
      Semicolon: 'semicolon', ShiftLeft: 'left_shift', ShiftRight: 'right_shift', Slash: 'slash',
      Space: 'space', Tab: 'tab',
    },

    /** @type {(code: string) => string | undefined} */
    keyName(code) {
      let name = CalqueInput.otherKeys[code];
      if (/^(Key[A-Z]|Arrow(Up|Down|Left|Right)|F([1-9]|1[0-2]))$/.test(code)) {
        name = code.replace(/^(Key|Arrow)/, '').toLowerCase();
      } else if (/^(Digit|Numpad)\d$/.test(code)) {
        name = code.replace('Digit', 'digit_').replace('Numpad', 'keypad_');
      }
      return name && `key.${name}`;
    },

    /** @param {string} event */
    post(event) {
      CalqueInput.events.push(event);
    },

    /** @type {(text: string) => string} */
    asWord: (text) => text.replace(/[^!-~\u0080-\uffff]|[%#]/g, (c) => encodeURIComponent(c)),

    /** @type {(target: EventTarget, type: string, listener: (event: any) => void) => void} */
    listen(target, type, listener) {
      target.addEventListener(type, listener, {signal: CalqueInput.listeners.signal, passive: false});
    },

    takeFocus() {
      (CalqueInput.textInput ? CalqueInput.field : Module.canvas).focus({preventScroll: true});
    },

    /** @type {(code: string, character: string) => void} */
    learnLabel(code, character) {
      const name = CalqueInput.keyName(code);
      if (!name || name.includes('keypad') || !/^\S$/u.test(character)) return;
      const capital = character.toUpperCase();
      const label = capital.length === character.length ? capital : character;
      CalqueInput.layoutChanged ||= CalqueInput.labels[name] !== label;
      CalqueInput.labels[name] = label;
    },

    /** @param {KeyboardEvent} event */
    onKeyDown(event) {
      const takenByInputMethod = event.isComposing || event.keyCode === 229;
      const forGame = [document.body, Module.canvas, CalqueInput.field].includes(event.target);
      if (takenByInputMethod || !forGame) return;
      const name = CalqueInput.keyName(event.code);
      if (name) CalqueInput.post(`press ${name}`);
      if (name && event.metaKey && !/^(Meta|Shift|Control|Alt)/.test(event.code)) {
        CalqueInput.pressedWithCommand.push(name);
      }
      const shortcut = event.ctrlKey || event.metaKey || /^F(5|11|12)$/.test(event.code);
      if (!shortcut && !event.shiftKey && !event.altKey && !event.getModifierState('AltGraph')) {
        CalqueInput.learnLabel(event.code, event.key);
      }
      // The browser keeps its shortcuts, and the field needs the keys that type.
      const types = CalqueInput.textInput && !/^(Tab|Enter|Arrow|Page|Home|End|F\d|Alt)/.test(event.key);
      if (types) CalqueInput.takeFocus();
      if (!shortcut && !types) event.preventDefault();
      CalquePage.requestWhatIsWanted();
    },

    listenToKeyboard() {
      const {listen, post} = CalqueInput;
      listen(window, 'keydown', CalqueInput.onKeyDown);
      listen(window, 'keyup', (event) => {
        const name = CalqueInput.keyName(event.code);
        if (name) post(`release ${name}`);
        if (event.metaKey) return;
        for (const stuck of CalqueInput.pressedWithCommand.splice(0)) post(`release ${stuck}`);
      });
      listen(window, 'focus', () => post('focus'));
      listen(window, 'blur', () => {
        CalqueInput.mouseButtons = 0;
        post('unfocus');
      });
      // Other browsers tell a key's label only when it is pressed.
      navigator.keyboard?.getLayoutMap?.().then((layout) => {
        layout.forEach((character, code) => CalqueInput.learnLabel(code, character));
      }, () => {});
    },

    listenToText() {
      const {asWord, field, listen, post} = CalqueInput;
      const commit = () => {
        const text = field.value.replace(/[\r\n\t]/g, '');
        field.value = '';
        if (text) post(`text ${asWord(text)}`);
      };
      listen(field, 'input', (event) => {
        if (!event.isComposing) return commit();
        const caret = lengthBytesUTF8(field.value.slice(0, field.selectionEnd));
        return post(field.value ? `compose ${asWord(field.value)} ${caret}` : 'compose');
      });
      listen(field, 'compositionend', () => {
        post('compose');
        commit();
      });
      // A page may read the clipboard only as the player pastes, which is before the game sees Ctrl+V.
      listen(window, 'paste', (event) => {
        CalqueInput.clipboard = event.clipboardData.getData('text/plain');
        if (event.target === field) event.preventDefault();
      });
    },

    /** @param {PointerEvent} event */
    onPointer(event) {
      const {post} = CalqueInput;
      const corner = Module.canvas.getBoundingClientRect();
      const position = `${event.clientX - corner.left} ${event.clientY - corner.top}`;
      const lifted = event.type === 'pointerup' || event.type === 'pointercancel';
      if (event.pointerType === 'touch') {
        const id = event.pointerId & 0x7fffffff;
        post(`${lifted ? 'lift' : 'touch'} ${id} ${position}`);
        if (!event.isPrimary) return;
      }
      if (!document.pointerLockElement) {
        if (event.type !== 'pointercancel') post(`mouse ${position}`);
      } else if (event.type === 'pointermove') {
        post(`motion ${event.movementX} ${event.movementY}`);
      }
      // A second button makes no pointerdown of its own.
      const buttons = lifted ? 0 : event.buttons;
      ['left', 'right', 'middle', 'back', 'forward'].forEach((name, bit) => {
        if (((buttons ^ CalqueInput.mouseButtons) >> bit & 1) === 0) return;
        post(`${buttons >> bit & 1 ? 'press' : 'release'} mouse.${name}`);
      });
      CalqueInput.mouseButtons = buttons;
    },

    listenToPointers() {
      const {listen, post} = CalqueInput;
      const canvas = Module.canvas;
      for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel']) {
        listen(canvas, type, CalqueInput.onPointer);
      }
      listen(canvas, 'pointerdown', (event) => {
        // So that a drag goes on outside the canvas.
        if (event.isTrusted && !document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
      });
      listen(canvas, 'pointerup', CalquePage.requestWhatIsWanted);
      // These would move the focus, open a menu, or leave the page by the mouse's back button.
      for (const type of ['mousedown', 'mouseup', 'contextmenu']) {
        listen(canvas, type, (event) => {
          event.preventDefault();
          CalqueInput.takeFocus();
        });
      }
      listen(canvas, 'wheel', (event) => {
        event.preventDefault();
        const notch = [100, 3, 1][event.deltaMode];  // In pixels, lines or pages.
        post(`wheel ${event.deltaX / notch} ${-event.deltaY / notch}`);
      });
    },

    /**
     * Copies it into the program's file system, in a folder of its own so that it keeps its name.
     * @param {File} file
     */
    receive: async (file) => {  // Emscripten 4.0.9 garbles an async method.
      const bytes = new Uint8Array(await file.arrayBuffer());
      const folder = `/tmp/dropped/${++CalqueInput.dropCount}`;
      FS.mkdirTree(folder);
      FS.writeFile(`${folder}/${file.name}`, bytes);
      CalqueInput.post(`drop ${CalqueInput.asWord(`${folder}/${file.name}`)}`);
    },

    listenToDrops() {
      const {listen} = CalqueInput;
      listen(Module.canvas, 'dragover', (event) => event.preventDefault());
      listen(Module.canvas, 'drop', async (event) => {
        event.preventDefault();
        for (const file of [...event.dataTransfer.files]) {
          await CalqueInput.receive(file).catch((error) => console.warn(file.name, error));
        }
      });
    },
  },

  calque_input_start__deps: ['$CalqueInput'],
  calque_input_start: () => {
    const field = document.createElement('textarea');
    field.style.cssText = 'position: fixed; left: 0; top: 0; width: 1px; height: 1em; padding: 0;' +
        'border: 0; opacity: 0; pointer-events: none; font-size: 16px';
    Object.assign(field, {autocapitalize: 'off', autocomplete: 'off', spellcheck: false, tabIndex: -1});
    document.body.append(field);
    Object.assign(CalqueInput, {events: [], field, listeners: new AbortController(), mouseButtons: 0});
    CalqueGamepads.forgetAll();
    CalqueInput.listenToKeyboard();
    CalqueInput.listenToText();
    CalqueInput.listenToPointers();
    CalqueInput.listenToDrops();
  },

  calque_input_stop__deps: ['$CalqueInput'],
  calque_input_stop: () => {
    CalqueInput.listeners.abort();
    CalqueInput.field.remove();
    CalqueInput.textInput = false;
  },

  calque_input_take_events__deps: ['$CalqueInput', '$stringToNewUTF8'],
  calque_input_take_events: () => {
    CalqueGamepads.poll(CalqueInput.post);
    return stringToNewUTF8(CalqueInput.events.splice(0).join('\n'));
  },

  calque_input_take_layout_change__deps: ['$CalqueInput'],
  calque_input_take_layout_change: () => {
    const changed = CalqueInput.layoutChanged;
    CalqueInput.layoutChanged = false;
    return changed;
  },

  calque_input_key_labels__deps: ['$CalqueInput', '$stringToNewUTF8'],
  calque_input_key_labels: () => stringToNewUTF8(Object.entries(CalqueInput.labels).flat().join('\n')),

  calque_input_set_text_input__deps: ['$CalqueInput'],
  calque_input_set_text_input: (on, forField) => {
    CalqueInput.field.inputMode = forField ? 'text' : 'none';
    if (CalqueInput.textInput === Boolean(on)) return;
    CalqueInput.textInput = Boolean(on);
    CalqueInput.takeFocus();
  },

  calque_input_place_text_field__deps: ['$CalqueInput'],
  calque_input_place_text_field: (x, y, width, height) => {
    const {left, top} = Module.canvas.getBoundingClientRect();
    Object.assign(CalqueInput.field.style, {
      left: `${left + x}px`, top: `${top + y}px`, width: `${width}px`, height: `${height}px`,
    });
  },

  calque_input_clipboard__deps: ['$CalqueInput', '$stringToNewUTF8'],
  calque_input_clipboard: () => stringToNewUTF8(CalqueInput.clipboard),

  calque_input_set_clipboard__deps: ['$CalqueInput', '$UTF8ToString'],
  calque_input_set_clipboard: (text) => {
    CalqueInput.clipboard = UTF8ToString(text);
    navigator.clipboard?.writeText(CalqueInput.clipboard).catch(() => {});
  },
});
