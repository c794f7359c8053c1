// The script of a shipped game's page. It checks the browser, downloads the game, gives it a folder
// whose files outlive the page, runs it, and says how it ended.
/* global createGame */
'use strict';

const gameFolder = '/game';
const element = (id) => document.getElementById(id);

/** @type {{name: string, script: PackedFile, wasm: PackedFile, assets: PackedFile[], folders: string[]}} */
const game = JSON.parse(element('package').textContent);
/** @typedef {{path: string, size: number, version: string}} PackedFile */

/** Covers the game with a sentence. The first one stays, as later ones are its consequences.
 * @param {string} sentence */
function say(sentence) {
  if (element('progress').hidden) return;
  element('progress').hidden = true;
  element('message').textContent = sentence;
  element('status').hidden = false;
  document.exitPointerLock?.();
}

/** @param {string} text @param {string} address @returns {HTMLAnchorElement} */
function addLink(text, address) {
  const link = Object.assign(document.createElement('a'), { textContent: text, href: address });
  return element('links').appendChild(link);
}

/** @returns {string | undefined} What this browser lacks, as a sentence. */
function whatIsLacking() {
  if (location.protocol === 'file:') {
    return 'A browser cannot run this game from a file: serve its folder, for example with ' +
           '"python3 -m http.server", and open that address.';
  }
  if (typeof WebAssembly !== 'object') {
    return 'This game needs WebAssembly, which this browser lacks or has switched off.';
  }
  // A module with one function type, which returns a 128-bit vector.
  const withSimd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];
  const lacking = [
    !WebAssembly.validate(new Uint8Array(withSimd)) && 'SIMD',
    !WebAssembly.Exception && 'exceptions',
    !WebAssembly.Suspending && 'promise integration (JSPI)',
  ].filter(Boolean);
  if (lacking.length === 0) return undefined;
  return `This game needs WebAssembly ${lacking.join(' and ')}, which this browser lacks: ` +
         'update it, or try a current Chrome or Edge.';
}

/** The version keeps a cached file of an older build from being used. @param {PackedFile} file */
const addressOf = (file) => `${file.path.split('/').map(encodeURIComponent).join('/')}?${file.version}`;

/** @param {PackedFile} file */
const missing = (file) => new Error(`${file.path} is missing from this game's package.`);

/** Downloads a file, and moves the progress bar. @param {PackedFile} file @returns {Promise<Uint8Array>} */
async function download(file) {
  const interrupted = () => {
    throw new Error(`${file.path} could not be downloaded: check the connection and reload.`);
  };
  const response = await fetch(addressOf(file)).catch(interrupted);
  if (response.status === 404) throw missing(file);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${file.path}.`);
  const reader = response.body.getReader();
  const chunks = [];
  for (;;) {
    const { done, value } = await reader.read().catch(interrupted);
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    element('progress').value += value.length;
  }
}

/** A few at a time, as a browser refuses thousands of requests at once.
 * @param {PackedFile[]} files @returns {Promise<Map<PackedFile, Uint8Array>>} */
async function downloadAll(files) {
  element('progress').max = files.reduce((sum, file) => sum + file.size, 0);
  element('progress').value = 0;
  const contents = new Map();
  const queue = files.values();
  const work = async () => {
    for (const file of queue) contents.set(file, await download(file));
  };
  await Promise.all(Array.from({ length: 16 }, work));
  return contents;
}

/** @param {PackedFile} file @returns {Promise<void>} */
function loadScript(file) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(missing(file));
    document.head.append(
      Object.assign(document.createElement('script'), { src: addressOf(file), onload: resolve, onerror }));
  });
}

/**
 * Fills the game's folder with what it saved on earlier visits, and then with the assets that those
 * did not replace. From then on, Emscripten's IDBFS stores each file that the game closes.
 * @param {object} runtime @param {Map<PackedFile, Uint8Array>} contents
 */
async function makeGameFolder({ FS, IDBFS }, contents) {
  // Games on one site each have a database, and an asset is stored only once the game changes it.
  const { getDB, getLocalSet } = IDBFS;
  const packedTime = 1000;
  IDBFS.getDB = (_, done) => getDB(`calque/${game.name}`, done);
  IDBFS.getLocalSet = (mount, done) => getLocalSet(mount, (error, files) => {
    for (const [path, { timestamp }] of Object.entries(files?.entries ?? {})) {
      if (timestamp.getTime() === packedTime) delete files.entries[path];
    }
    done(error, files);
  });
  // Closing the database as the game ends would lose what it saved last.
  IDBFS.quit = () => {};

  FS.mkdir(gameFolder);
  FS.mount(IDBFS, { autoPersist: true }, gameFolder);
  FS.chdir(gameFolder);
  const error = await new Promise((resolve) => FS.syncfs(true, resolve));
  if (error) console.warn(`Files that the game saves will not be kept: ${error}`);

  for (const folder of game.folders) FS.mkdirTree(`${gameFolder}/${folder}`);
  for (const file of game.assets) {
    if (FS.analyzePath(file.path).exists) continue;
    FS.writeFile(file.path, contents.get(file), { canOwn: true });
    FS.utime(file.path, packedTime, packedTime);
  }
}

/** CALQUE_REPLAY may name a file beside the page. @param {object} runtime @param {string} path */
async function fetchReplay({ FS, ENV }, path) {
  if (FS.analyzePath(path).exists) return;
  ENV.CALQUE_REPLAY = '/tmp/replay.rec';
  const beside = path.replace(/^\/+/, '');
  FS.writeFile(ENV.CALQUE_REPLAY, await download({ path: beside, size: 0, version: `${Date.now()}` }));
}

/** Offers a recording and a screenshot that the address asked for.
 * @param {object} runtime @param {Record<string, string>} variables */
function offerFiles({ FS }, variables) {
  for (const path of [variables.CALQUE_RECORD, variables.CALQUE_SCREENSHOT]) {
    if (!path || !FS.analyzePath(path).exists) continue;
    const name = path.split('/').pop();
    addLink(`Download ${name}`, URL.createObjectURL(new Blob([FS.readFile(path)]))).download = name;
  }
}

/** @param {unknown} error @param {object} [runtime] @returns {string} */
function describe(error, runtime) {
  if (runtime && error instanceof WebAssembly.Exception) {
    const [type, message] = runtime.getExceptionMessage(error);
    return message ?? `The game threw a ${type} and did not catch it.`;
  }
  if (error instanceof WebAssembly.RuntimeError) return `The game crashed: ${error.message}`;
  return error?.message ?? String(error);
}

async function play() {
  const lacking = whatIsLacking();
  if (lacking) return say(lacking);

  const variables = Object.fromEntries(
    [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith('CALQUE_')));
  let runtime;
  let lastComplaint;
  const fail = (error) => {
    if (error?.name !== 'ExitStatus' && error !== 'unwind') say(describe(error, runtime));
  };
  const onExit = (status) => {
    if (status === 0) say('The game has ended.');
    else say(lastComplaint ?? `The game ended with status ${status}.`);
    offerFiles(runtime, variables);
    addLink('Play again', location.href).onclick = () => location.reload();
  };
  addEventListener('error', (event) => fail(event.error ?? event.message));
  addEventListener('unhandledrejection', (event) => {
    // A refusal of fullscreen or of the clipboard is no reason to stop the game.
    if (!(event.reason instanceof DOMException)) fail(event.reason);
  });

  try {
    const [contents] = await Promise.all(
      [downloadAll([game.wasm, ...game.assets]), loadScript(game.script)]);
    runtime = await createGame({
      canvas: element('canvas'),
      thisProgram: `${gameFolder}/${game.name}`,
      wasmBinary: contents.get(game.wasm),
      printErr: (line) => {
        lastComplaint = line || lastComplaint;
        console.error(line);
      },
      onExit,
      // Constructors of globals run before main, and may read assets or the environment.
      preRun: (early) => {
        runtime = early;
        Object.assign(early.ENV, { HOME: gameFolder }, variables);
        early.addRunDependency('files');
        makeGameFolder(early, contents)
          .then(() => variables.CALQUE_REPLAY && fetchReplay(early, variables.CALQUE_REPLAY))
          .then(() => early.removeRunDependency('files'))
          .catch(fail);
      },
    });
    element('status').hidden = true;
    element('canvas').focus();
    await runtime.callMain([]);
  } catch (error) {
    fail(error);
  }
}

play();
