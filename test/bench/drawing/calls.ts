// Instructions for each call of the drawing library, in 2D and 3D, at a size and at ten times that size.
import {
  Canvas,
  type Image,
  Matrix,
  type Mesh,
  MeshBuilder,
  pixelArt,
  Renderer,
  screen,
  smallFont,
  Texture,
  textWidth,
  Vector,
} from "drupe";
import troll from "../../../games/caves/art/troll.md2";

const CALLS = 20;
let checksum = 0;

/** `job` gets ready for a size, and gives the call, which is told how many came before it. */
function time(title: string, small: number, job: (size: number) => (turn: number) => unknown): void {
  const costs = [small, 10 * small].map((size) => {
    const call = job(size);
    screen.clear();
    const start = performance.now();
    for (let turn = 0; turn < CALLS; turn++) if (call(turn) !== undefined) checksum++;
    return Math.round(((performance.now() - start) * 1e6) / CALLS);
  });
  console.log(`${title}\t${small}\t${costs.join("\t")}`);
}

function disc(width: number, height: number): Canvas {
  const canvas = new Canvas(width, height);
  canvas.fillCircle(width / 2, height / 2, width / 2, 0xff8000);
  return canvas;
}
/** These have `size` pixels, or characters. */
const plate = (size: number): Canvas => disc(size / 16, 16);
const sprite = (size: number): Image => disc(16, size / 16).toImage(0);
const words = (size: number): string => "Gold 1234 ".repeat(size / 10);

function withImage(
  call: (image: Image, turn: number) => unknown,
): (size: number) => (turn: number) => unknown {
  return (size) => {
    const image = sprite(size);
    return (turn) => call(image, turn);
  };
}

time("clear: pixels", 1024, (size) => {
  const canvas = plate(size);
  return (turn) => canvas.clear(turn);
});
time("setPixel: a row of calls", 100, (size) => (turn) => {
  for (let x = 0; x < size; x++) screen.setPixel(x, turn, x);
});
time("getPixel: a row of calls", 100, (size) => (turn) => {
  for (let x = 0; x < size; x++) checksum ^= screen.getPixel(x, turn);
});
time("fillRect: pixels", 256, (size) => (turn) => screen.fillRect(turn, turn, size / 16, 16, turn));
time("strokeRect: side", 32, (size) => (turn) => screen.strokeRect(turn, turn, size, size, turn));
time("drawLine: length", 50, (size) => (turn) => screen.drawLine(turn, 0, turn + size, size / 2, turn));
time("drawLine, upright: length", 50, (size) => (turn) => screen.drawLine(turn, 0, turn, size, turn));
time(
  "drawLine, mostly outside: length",
  1e4,
  (size) => (turn) => screen.drawLine(-size, -size, turn, 9, turn),
);
time("fillCircle: radius", 8, (size) => (turn) => screen.fillCircle(300 + turn, 300, size, turn));
time("strokeCircle: radius", 8, (size) => (turn) => screen.strokeCircle(300 + turn, 300, size, turn));
time(
  "drawImage: pixels",
  256,
  withImage((image, turn) => screen.drawImage(image, turn, 0)),
);
time(
  "drawImage, cut by the edge: pixels",
  256,
  withImage((image, turn) => screen.drawImage(image, -4, turn)),
);
time(
  "drawImage, flipped: pixels",
  256,
  withImage((image, turn) => screen.drawImage(image, turn, 0, { flipX: true, flipY: true })),
);
time(
  "drawImage, doubled: pixels",
  256,
  withImage((image, turn) => screen.drawImage(image, turn, 0, { scale: 2 })),
);
time("drawImage, a canvas: pixels", 256, (size) => {
  const canvas = plate(size);
  return (turn) => screen.drawImage(canvas, turn, 0);
});
time("drawTileMap: cells", 100, (size) => {
  const tiles = [sprite(256), plate(256).toImage()];
  const grid = Array.from({ length: size / 50 }, (_, y) => Array.from({ length: 50 }, (_, x) => (x + y) & 1));
  return (turn) => screen.drawTileMap(grid, tiles, turn, 0);
});
for (const [title, style] of [
  ["drawText", {}],
  ["drawText, small font", { font: smallFont }],
  ["drawText, doubled and centred", { scale: 2, align: "center" }],
] as const) {
  time(`${title}: characters`, 10, (size) => {
    const text = `${words(10)}\n`.repeat(size / 10);
    return (turn) => screen.drawText(text, 200 + turn, 0, turn, style);
  });
}
time("textWidth: characters", 10, (size) => {
  const text = words(size);
  return () => textWidth(text);
});
time(
  "setClip, resetClip: side",
  32,
  (size) => (turn) => (screen.setClip(turn, 0, size, size), screen.resetClip()),
);
time("present, and catching up: pixels", 2560, (size) => (turn) => {
  screen.strokeRect(0, 0, size / 64, 64, turn);
  screen.present();
});
time("new Canvas: pixels", 256, (size) => () => new Canvas(16, size / 16));
time("toImage: pixels", 256, (size) => {
  const canvas = plate(size);
  return () => canvas.toImage(0);
});
time("pixelArt: pixels", 256, (size) => {
  const rows = new Array<string>(size / 16).fill("..##oo##..##oo##");
  return () => pixelArt(rows, { "#": 0xff0044, o: 0xffffff });
});
time(
  "crop, then a first draw: pixels",
  256,
  withImage((image, turn) => screen.drawImage(image.crop(1, 0, 15, image.height), turn, 0)),
);
time(
  "split: pixels",
  256,
  withImage((image) => image.split(8, 8)),
);
time(
  "scaled: pixels",
  256,
  withImage((image) => image.scaled(3)),
);
time(
  "flippedX, the first time: pixels",
  256,
  withImage((image) => image.flippedY().crop(0, 0, 16, image.height).flippedX()),
);

const view = new Canvas(320, 240);
const renderer = new Renderer(view);
const texture = new Texture(disc(32, 32));

/** A square wall that faces the camera, of `count` triangles. */
function wall(count: number): Mesh {
  const builder = new MeshBuilder();
  const columns = count / 10;
  const corner = (x: number, y: number): { vertex: number; u: number; v: number } => ({
    vertex: builder.vertex(new Vector(x / columns - 0.5, y / 5 - 0.5, 0), new Vector(0, 0, 1)),
    u: x,
    v: y,
  });
  for (let y = 0; y < 5; y++) {
    for (let x = 0; x < columns; x++)
      builder.face([corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)]);
  }
  return builder.build();
}

/** Each turn draws nearer than the last, so that nothing is hidden. */
function drawing(mesh: Mesh, side: number): (turn: number) => void {
  const distance = 208 / side;
  renderer.begin();
  return (turn) => renderer.drawMesh(mesh, texture, Matrix.translation(0, 0, -distance * (1 - turn / 1000)));
}

time("new Texture: texels", 1024, (size) => {
  const canvas = disc(size / 64, 64);
  return () => new Texture(canvas);
});
time("MeshBuilder: triangles", 100, (size) => () => wall(size));
time("begin: pixels", 7680, (size) => {
  const other = new Renderer(new Canvas(320, size / 320));
  return () => other.begin();
});
time("drawMesh, 10 triangles: pixels", 4000, (size) => drawing(wall(10), Math.sqrt(size)));
time("drawMesh, 4,000 pixels: triangles", 100, (size) => drawing(wall(size), Math.sqrt(4000)));
time("drawMesh, 100 triangles: lamps", 1, (size) => {
  renderer.lamps = Array.from({ length: size }, (_, x) => ({
    position: new Vector(x, 0, 0),
    colour: 0x404040,
    range: 50,
  }));
  return drawing(wall(100), Math.sqrt(4000));
});
time("drawModel: models", 1, (size) => {
  renderer.lamps = [];
  renderer.begin();
  return (turn) => {
    for (let x = 0; x < size; x++) {
      const placement = Matrix.translation(x - 4.5, -1, turn / 100 - 9).times(Matrix.rotationY(x));
      renderer.drawModel(
        troll,
        { animation: troll.animations[0].name, seconds: turn / 30 },
        texture,
        placement,
      );
    }
  };
});
time("Matrix: rotations, multiplied", 10, (size) => (turn) => {
  let matrix = Matrix.scaling(2);
  for (let i = 0; i < size; i++) matrix = matrix.times(Matrix.rotationZ(turn + i));
  return (checksum ^= matrix.point(new Vector(1, 2, 3)).normalised().x);
});

if (checksum === 0) console.log("nothing was computed");
