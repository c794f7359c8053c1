// PixiJS, with particle containers for the sprites and, as it has no tile layer, for the tiles too.
/* global PIXI, RADIANS_A_DEGREE, SPOT_INTS, newCanvas, sheetCanvas, waitForWebGl */
/* exported openPixi */

const PIXI_CHUNK_CELLS = 32;

/** @type {(sheet: Sheet) => PIXI.Texture[]} */
function pixiTiles(sheet) {
  const source = new PIXI.CanvasSource({resource: sheetCanvas(sheet), scaleMode: 'nearest'});
  const tiles = [];
  for (let y = 0; y < sheet.height; y += sheet.side) {
    for (let x = 0; x < sheet.width; x += sheet.side) {
      const frame = new PIXI.Rectangle(x, y, sheet.side, sheet.side);
      tiles.push(new PIXI.Texture({source, frame}));
    }
  }
  return tiles;
}

/**
 * Cuts a layer into containers that are uploaded once.
 * @returns {{container: PIXI.ParticleContainer, area: PIXI.Rectangle}[]}
 */
function pixiChunks({sheet, rows}) {
  const tiles = pixiTiles(sheet);
  const side = sheet.side;
  const chunks = [];
  for (let top = 0; top < rows.length; top += PIXI_CHUNK_CELLS) {
    for (let left = 0; left < rows[0].length; left += PIXI_CHUNK_CELLS) {
      const container = new PIXI.ParticleContainer({dynamicProperties: {position: false}});
      rows.slice(top, top + PIXI_CHUNK_CELLS).forEach((row, y) => {
        row.slice(left, left + PIXI_CHUNK_CELLS).forEach((id, x) => {
          if (id < 0) return;
          container.addParticle(
              new PIXI.Particle({texture: tiles[id], x: (left + x) * side, y: (top + y) * side}));
        });
      });
      const extent = PIXI_CHUNK_CELLS * side;
      chunks.push({container, area: new PIXI.Rectangle(left * side, top * side, extent, extent)});
    }
  }
  return chunks;
}

/** @type {(scene: Scene, goTo: (frame: number) => Moment) => Promise<Contender>} */
async function openPixi(scene, goTo) {
  const renderer = new PIXI.WebGLRenderer();
  await renderer.init({
    canvas: newCanvas(), width: scene.width, height: scene.height, antialias: false,
    clearBeforeRender: false,  // The ground covers the screen.
  });
  PIXI.Ticker.system.stop();

  const stage = new PIXI.Container();
  const world = stage.addChild(new PIXI.Container({isRenderGroup: true}));
  const chunks = scene.layers.flatMap(pixiChunks);
  for (const {container} of chunks) world.addChild(container);

  const tiles = pixiTiles(scene.sprites.length > 0 ? scene.sheet : scene.layers[0].sheet);
  const sprites = scene.sprites.map(
      ({tile}) => new PIXI.Particle({texture: tiles[tile], anchorX: 0.5, anchorY: 0.5}));
  const crowd = stage.addChild(new PIXI.ParticleContainer(
      {dynamicProperties: {position: true, rotation: scene.turns}}));
  for (const sprite of sprites) crowd.addParticle(sprite);

  const middle = scene.sheet.side / 2;
  return {
    canvas: renderer.canvas,
    goTo,
    draw({camera, spots, degrees}) {
      const view = new PIXI.Rectangle(camera.x, camera.y, scene.width, scene.height);
      world.position.set(-camera.x, -camera.y);
      for (const {container, area} of chunks) container.visible = area.intersects(view);
      for (let i = 0; i < sprites.length; ++i) {
        sprites[i].x = spots[SPOT_INTS * i] + middle;
        sprites[i].y = spots[SPOT_INTS * i + 1] + middle;
      }
      for (let i = 0; i < degrees.length; ++i) sprites[i].rotation = degrees[i] * RADIANS_A_DEGREE;
      renderer.render(stage);
    },
    finish: () => waitForWebGl(renderer.gl),
  };
}
