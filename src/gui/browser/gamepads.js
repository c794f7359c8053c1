// Gamepads. A browser sends no events for their buttons, so each poll looks for what changed.
/* global addToLibrary, CalqueGamepads */
addToLibrary({
  $CalqueGamepads: {
    /** @type {Array<{index: number, amounts: Object<string, number>} | null>} By Calque's number. */
    plugged: [],
    /** In the order of the standard mapping. */
    buttons: [
      'south', 'east', 'west', 'north', 'left_shoulder', 'right_shoulder', 'left_trigger',
      'right_trigger', 'back', 'start', 'left_stick', 'right_stick', 'dpad_up', 'dpad_down',
      'dpad_left', 'dpad_right', 'guide',
    ],
    axes: [
      ['left_stick_left', 'left_stick_right'], ['left_stick_up', 'left_stick_down'],
      ['right_stick_left', 'right_stick_right'], ['right_stick_up', 'right_stick_down'],
    ],

    /** @returns {Gamepad[]} */
    connected() {
      try {
        return [...navigator.getGamepads()].filter((gamepad) => gamepad?.connected);
      } catch {
        return [];  // The page that frames this one forbids gamepads.
      }
    },

    /**
     * @param {Gamepad} gamepad
     * @returns {Array<[string, number]>} Each button's name, and how far it is pushed.
     */
    amountsOf(gamepad) {
      const amounts = CalqueGamepads.buttons.map((name, i) => [name, gamepad.buttons[i]?.value]);
      CalqueGamepads.axes.forEach(([negative, positive], i) => {
        amounts.push([negative, -gamepad.axes[i]], [positive, gamepad.axes[i]]);
      });
      const inSteps = (amount) => Math.round(256 * Math.min(Math.max(amount || 0, 0), 1)) / 256;
      return amounts.map(([name, amount]) => [name, inSteps(amount)]);
    },

    /** @param {(event: string) => void} post */
    poll(post) {
      const plugged = CalqueGamepads.plugged;
      const connected = CalqueGamepads.connected();
      plugged.forEach((known, number) => {
        if (!known || connected.some(({index}) => index === known.index)) return;
        plugged[number] = null;
        post(`disconnect ${number}`);
      });
      for (const gamepad of connected) {
        let number = plugged.findIndex((known) => known?.index === gamepad.index);
        if (number < 0) {
          number = plugged.indexOf(null);
          if (number < 0) continue;
          plugged[number] = {index: gamepad.index, amounts: {}};
          post(`connect ${number}`);
        }
        const known = plugged[number].amounts;
        for (const [name, amount] of CalqueGamepads.amountsOf(gamepad)) {
          if (amount !== (known[name] ?? 0)) post(`push pad${number}.${name} ${amount}`);
          known[name] = amount;
        }
      }
    },

    forgetAll() {
      const maxGamepads = 8;
      CalqueGamepads.plugged = Array(maxGamepads).fill(null);
    },
  },

  calque_gamepads_rumble__deps: ['$CalqueGamepads'],
  calque_gamepads_rumble: (number, heavy, light, seconds) => {
    const wanted = CalqueGamepads.plugged[number]?.index;
    const motors = CalqueGamepads.connected().find(({index}) => index === wanted)?.vibrationActuator;
    const effect = {duration: 1000 * seconds, strongMagnitude: heavy, weakMagnitude: light};
    motors?.playEffect('dual-rumble', effect).catch(() => {});
  },
});
