// Phaser, in three ways. Each `add...Sprites` returns the function that moves its sprites.
/* global Phaser, RADIANS_A_DEGREE, SPOT_INTS, newCanvas, sheetCanvas, waitForWebGl */
/* exported PHASER_WAYS, openPhaser */

/** @type {(stage: Phaser.Scene, key: string, sheet: Sheet) => void} */
function addPhaserSheet(stage, key, sheet) {
  stage.textures.addSpriteSheet(key, sheetCanvas(sheet), {frameWidth: sheet.side});
}

/** @type {(stage: Phaser.Scene, scene: Scene, gpu: boolean) => void} */
function addPhaserTiles(stage, scene, gpu) {
  scene.layers.forEach(({sheet, rows}, index) => {
    const key = `layer ${index}`;
    addPhaserSheet(stage, key, sheet);
    const map = stage.make.tilemap(
        {data: rows, tileWidth: sheet.side, tileHeight: sheet.side, insertNull: true});
    map.createLayer(0, map.addTilesetImage(key), 0, 0, gpu);
  });
}

/** The vertex shader works the motion out from the frame's number, so nothing is uploaded. */
function addAnimatedSprites(stage, scene) {
  const layer = stage.add.spriteGPULayer('sprites', scene.sprites.length);
  const bouncing = ({start, speed, room}) => ({
    base: scene.sheet.side / 2, amplitude: room, duration: room / speed, delay: -start / speed,
    ease: 'Linear', yoyo: true,
  });
  const turning = ([first, second]) => ({
    base: first * RADIANS_A_DEGREE, amplitude: (second - first + 360) % 360 * RADIANS_A_DEGREE,
    duration: 1, ease: 'Linear', loop: false,
  });
  for (const {tile, x, y, degrees} of scene.sprites) {
    layer.addMember({
      frame: tile, x: bouncing(x), y: bouncing(y), rotation: scene.turns ? turning(degrees) : 0,
      scrollFactorX: 0, scrollFactorY: 0, creationTime: 0,
    });
  }
  return ({frame}) => {
    layer.timeElapsed = frame;
  };
}

/** Writes straight into the layer's buffer, which spares a call of `patchMember` for each. */
function addUploadedSprites(stage, scene) {
  const layer = stage.add.spriteGPULayer('sprites', scene.sprites.length);
  for (const {tile} of scene.sprites) {
    layer.addMember({frame: tile, scrollFactorX: 0, scrollFactorY: 0});
  }
  const [X, Y, ROTATION] = [0, 4, 8];
  const floats = layer.submitterNode.instanceBufferLayout.buffer.viewF32;
  const stride = layer.getDataByteSize() / floats.BYTES_PER_ELEMENT;
  const middle = scene.sheet.side / 2;
  return ({spots, degrees}) => {
    for (let i = 0; i < scene.sprites.length; ++i) {
      floats[i * stride + X] = spots[SPOT_INTS * i] + middle;
      floats[i * stride + Y] = spots[SPOT_INTS * i + 1] + middle;
    }
    for (let i = 0; i < degrees.length; ++i) {
      floats[i * stride + ROTATION] = degrees[i] * RADIANS_A_DEGREE;
    }
    layer.setAllSegmentsNeedUpdate();
  };
}

/** A Blitter is the lighter, but cannot turn its sprites. */
function addBatchedSprites(stage, scene) {
  const blitter = stage.add.blitter(0, 0, 'sprites').setScrollFactor(0);
  const sprites = scene.sprites.map(({tile}) => scene.turns
    ? stage.add.image(0, 0, 'sprites', tile).setScrollFactor(0)
    : blitter.create(0, 0, tile));
  const origin = scene.turns ? scene.sheet.side / 2 : 0;
  return ({spots, degrees}) => {
    for (let i = 0; i < sprites.length; ++i) {
      sprites[i].x = spots[SPOT_INTS * i] + origin;
      sprites[i].y = spots[SPOT_INTS * i + 1] + origin;
    }
    for (let i = 0; i < degrees.length; ++i) sprites[i].rotation = degrees[i] * RADIANS_A_DEGREE;
  };
}

const PHASER_WAYS = {
  animated: {gpuTiles: true, addSprites: addAnimatedSprites},
  uploaded: {gpuTiles: true, addSprites: addUploadedSprites},
  batched: {gpuTiles: false, addSprites: addBatchedSprites},
};

/** @type {(scene: Scene, goTo: (frame: number) => Moment, way: object) => Promise<Contender>} */
async function openPhaser(scene, goTo, {gpuTiles, addSprites}) {
  const stage = await new Promise((resolve) => new Phaser.Game({
    type: Phaser.WEBGL, canvas: newCanvas(), width: scene.width, height: scene.height,
    banner: false, audio: {noAudio: true}, input: {keyboard: false, mouse: false, touch: false},
    // The ground covers the screen.
    render: {antialias: false, antialiasGL: false, stencil: false, clearBeforeRender: false},
    scene: {create() { resolve(this); }},
  }));
  const game = stage.game;
  game.loop.stop();

  addPhaserTiles(stage, scene, gpuTiles);
  let moveSprites = () => {};
  if (scene.sprites.length > 0) {
    addPhaserSheet(stage, 'sprites', scene.sheet);
    moveSprites = addSprites(stage, scene);
  }
  return {
    canvas: game.canvas,
    goTo,
    draw(moment) {
      stage.cameras.main.setScroll(moment.camera.x, moment.camera.y);
      moveSprites(moment);
      game.step(0, 0);
    },
    finish: () => waitForWebGl(game.renderer.gl),
  };
}
