// The renderer runs here under Node, with stand-ins for memory and for paint.s.
// Expected pictures come from casting a ray a pixel.
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Matrix, MeshBuilder, Renderer, Texture, Vector } from "../../../runtime/three/index.ts";

vi.mock("../../../runtime/core/intrinsics.ts", () => import("./machine.ts"));
vi.mock("../../../runtime/graphics/numbers.ts", async (original) => ({
  ...(await original<object>()),
  addressOfWords: (await import("./machine.ts")).addressOfWords,
}));
vi.mock("../../../runtime/three/paint.ts", async (original) => ({
  ...(await original<object>()),
  paintRun: (await import("./machine.ts")).paintRun,
}));

const WIDTH = 96;
const HEIGHT = 72;
const FOCAL = HEIGHT / 2 / Math.tan(Math.PI / 6);
const WHITE = Texture.plain(0xffffff);
const RUNS = { seed: 1, numRuns: 150 };

const v = (x: number, y: number, z: number) => new Vector(Math.fround(x), Math.fround(y), Math.fround(z));
const within = (low: number, high: number) =>
  fc.integer({ min: low * 1000, max: high * 1000 }).map((n) => n / 1000);
const point = fc.tuple(within(-4, 4), within(-4, 4), within(-8, 2)).map((xyz) => v(...xyz));

function setUp(prepare: (renderer: Renderer) => void = () => {}) {
  const pixels = new Int32Array(WIDTH * HEIGHT);
  const renderer = new Renderer({ width: WIDTH, height: HEIGHT, pixels });
  prepare(renderer);
  renderer.begin();
  return { renderer, picture: () => Array.from(pixels, (pixel) => pixel & 0xffffff) };
}

/** The second corner is at u = 1, and the third at v = 1. */
function face(corners: Vector[], normal = v(0, 0, 1)) {
  const builder = new MeshBuilder();
  builder.face(
    corners.map((at, n) => ({ vertex: builder.vertex(at, normal), u: +(n === 1), v: +(n === 2) })),
  );
  return builder.build();
}

function drawn(corners: Vector[], texture = WHITE, prepare?: (renderer: Renderer) => void) {
  const { renderer, picture } = setUp(prepare);
  renderer.drawMesh(face(corners), texture);
  return picture();
}

/** Where the ray through a place in the picture meets a triangle's plane, by Cramer's rule. */
function cast([a, b, c]: Vector[], x: number, y: number) {
  const ray = new Vector((x - WIDTH / 2) / FOCAL, (HEIGHT / 2 - y) / FOCAL, -1);
  const normal = b.minus(a).cross(c.minus(a));
  const depth = normal.dot(a) / normal.dot(ray);
  const offset = ray.times(depth).minus(a);
  const u = offset.cross(c.minus(a)).dot(normal) / normal.dot(normal);
  const w = b.minus(a).cross(offset).dot(normal) / normal.dot(normal);
  return { depth, u, v: w, inside: Math.min(u, w, 1 - u - w, depth - 0.05, -normal.dot(a)) };
}
const castPixel = (corners: Vector[], at: number) =>
  cast(corners, (at % WIDTH) + 0.5, Math.floor(at / WIDTH) + 0.5);

const frontFacing = fc
  .tuple(point, point, point)
  .filter(([a, b, c]) => Math.abs(b.minus(a).cross(c.minus(a)).dot(a)) > 0.5)
  .map(([a, b, c]) => (b.minus(a).cross(c.minus(a)).dot(a) < 0 ? [a, b, c] : [a, c, b]));
const square = (z: number) => [v(-9, -9, z), v(9, -9, z), v(9, 9, z), v(-9, 9, z)];
const MIDDLE = (HEIGHT / 2) * WIDTH + WIDTH / 2;

test("a wash is the picture, blended with a colour", () => {
  const fogged = (opacity: number) =>
    drawn(square(-2).slice(0, 3), Texture.plain(0xf0a040), (renderer) => {
      renderer.fog = { colour: 0x20ff80, start: 1, end: 4 };
      renderer.wash = { colour: 0xff30c0, opacity };
    });
  const clear = fogged(0);
  for (const opacity of [0.3, 1, 7]) {
    const share = Math.min(opacity, 1);
    const errors = fogged(opacity).flatMap((pixel, at) =>
      [16, 8, 0].map((shift) => {
        const [shown, beneath, wash] = [pixel, clear[at], 0xff30c0].map((colour) => (colour >> shift) & 255);
        return Math.abs(shown - beneath * (1 - share) - wash * share);
      }),
    );
    expect(Math.max(...errors)).toBeLessThanOrEqual(3);
  }
  expect(fogged(NaN)).toEqual(clear);
});

describe("coverage", () => {
  test("a triangle covers just the pixels whose rays meet it past the near plane, and its back covers none", () => {
    let crossing = 0;
    fc.assert(
      fc.property(frontFacing, (corners) => {
        const picture = drawn(corners);
        const wrong = picture.filter((pixel, at) => {
          const { inside } = castPixel(corners, at);
          return Math.abs(inside) > 1e-7 && inside > 0 !== pixel > 0;
        });
        expect(wrong).toEqual([]);
        expect(drawn(corners.toReversed()).some(Boolean)).toBe(false);
        if (picture.some(Boolean) && corners.some(({ z }) => z > 0)) crossing++;
      }),
      RUNS,
    );
    expect(crossing).toBeGreaterThan(20);
  });

  test("the faces of a room around the camera draw each pixel exactly once", () => {
    const reach = within(0.2, 9);
    const angle = fc.oneof(within(-4, 4), fc.constant(0));
    fc.assert(
      fc.property(fc.array(reach, { minLength: 6, maxLength: 6 }), angle, angle, (r, heading, pitch) => {
        const counts = new Array(WIDTH * HEIGHT).fill(0);
        for (let octant = 0; octant < 8; octant++) {
          const [x, y, z] = [0, 1, 2].map((axis) => ((octant >> axis) & 1 ? r[axis] : -r[axis + 3]));
          const corners = [v(x, 0, 0), v(0, y, 0), v(0, 0, z)];
          drawn(x * y * z > 0 ? corners.reverse() : corners, WHITE, ({ camera }) =>
            Object.assign(camera, { heading, pitch }),
          ).forEach((pixel, at) => (counts[at] += +(pixel > 0)));
        }
        expect(new Set(counts)).toEqual(new Set([1]));
      }),
      { ...RUNS, numRuns: 60 },
    );
  });

  test("a fan whose edges pass through the centres of pixels draws each exactly once", () => {
    const at = (x: number, y: number) => v((x + 0.5) / FOCAL, (y + 0.5) / FOCAL, -1);
    const rim = [
      [1, 0],
      [1, 1],
      [0, 1],
      [-1, 1],
      [-1, 0],
      [-1, -1],
      [0, -1],
      [1, -1],
    ].map(([x, y]) => at(x * 64, y * 64));
    const pictures = rim.map((corner, n) => drawn([at(0, 0), corner, rim[(n + 1) % 8]]));
    expect(new Set(pictures[0].map((_, n) => pictures.filter((picture) => picture[n] > 0).length))).toEqual(
      new Set([1]),
    );
  });

  test("the nearest of several triangles shows, in whatever order they are drawn", () => {
    const colours = [1, 2, 3, 4, 5, 6].map((n) => Texture.plain(32 * n + 16));
    fc.assert(
      fc.property(fc.array(frontFacing, { minLength: 6, maxLength: 6 }), (triangles) => {
        const { renderer, picture } = setUp();
        // The depths of an earlier picture must not count.
        renderer.drawMesh(face(square(-0.1)), WHITE);
        renderer.begin();
        triangles.forEach((corners, n) => renderer.drawMesh(face(corners), colours[n]));
        const wrong = picture().filter((pixel, at) => {
          const hits = triangles.map((corners, n) => ({ ...castPixel(corners, at), n }));
          const [first, second] = hits
            .filter(({ inside }) => inside > -1e-6)
            .sort((a, b) => a.depth - b.depth);
          if (!first) return pixel !== 0;
          return first.inside > 1e-6 && !(second?.depth - first.depth < 0.001) && pixel >> 5 !== first.n + 1;
        });
        expect(wrong).toEqual([]);
      }),
      { ...RUNS, numRuns: 40 },
    );
  });

  test.each([NaN, Infinity, 1e30, 0])("a scale or a corner of %d does no harm", (odd) => {
    const { renderer, picture } = setUp();
    renderer.drawMesh(face(square(-2)), WHITE, Matrix.scaling(odd));
    renderer.drawMesh(face([v(0, -1, -1), v(1, -1, -1), v(0, 0, -odd)]), WHITE);
    renderer.begin();
    expect(picture().some(Boolean)).toBe(false);
  });
});

describe("colour", () => {
  test("a texture lies within a pixel of where perspective puts it", () => {
    const ramp = new Texture({ width: 256, height: 256, getPixel: (x, y) => (x << 16) | (y << 8) | 255 });
    const brightest = drawn(square(-1))[MIDDLE] & 255;
    fc.assert(
      fc.property(frontFacing, (corners) => {
        const wrong = drawn(corners, ramp).filter((pixel, at) => {
          const here = castPixel(corners, at);
          const around = [at - 1, at + 1, at - WIDTH, at + WIDTH].map((near) => castPixel(corners, near));
          if (at % WIDTH === 0 || around.some(({ inside }) => !(inside > 0.01))) return false;
          const strays = (axis: "u" | "v", channel: number) =>
            Math.abs(channel / brightest - here[axis]) >
            3 / 256 + Math.max(...around.map((near) => Math.abs(near[axis] - here[axis])));
          return strays("u", pixel >> 16) || strays("v", (pixel >> 8) & 255);
        });
        expect(wrong).toEqual([]);
      }),
      { ...RUNS, numRuns: 60 },
    );
  });

  test("white in white fog stays white, and black stays black, with no channel wrapping round", () => {
    fc.assert(
      fc.property(frontFacing, (corners) => {
        const white = drawn(
          corners,
          WHITE,
          (renderer) => (renderer.fog = { colour: 0xffffff, start: 1, end: 6 }),
        );
        expect(white.filter((pixel) => (pixel & 0xe0e0e0) !== 0xe0e0e0)).toEqual([]);
        const black = drawn(corners, WHITE, (renderer) => (renderer.ambient = 0));
        expect(black.filter((pixel) => pixel & 0xfcfcfc)).toEqual([]);
      }),
      RUNS,
    );
  });

  test("fog thickens with distance, even across one huge triangle", () => {
    const floor = [v(-500, -1, 50), v(500, -1, 50), v(0, -1, -500)];
    const picture = drawn(
      floor,
      Texture.plain(0),
      (renderer) => (renderer.fog = { colour: 0xff, start: 0, end: 20 }),
    );
    for (let at = MIDDLE; at < picture.length; at += WIDTH) {
      const expected = 255 * Math.min(castPixel(floor, at).depth / 20, 1);
      expect(Math.abs(picture[at] - expected)).toBeLessThan(3 + 0.15 * expected);
    }
  });

  test("lights add their colours, and neither reach past their range nor light a back", () => {
    const lit = (settings: Partial<Renderer>) =>
      drawn([v(-0.1, -0.1, -2), v(0.1, -0.1, -2), v(0, 0.1, -2)], WHITE, (renderer) =>
        Object.assign(renderer, { ambient: 0x000040, ...settings }),
      )[MIDDLE];
    const channels = (pixel: number) => [16, 8, 0].map((shift) => Math.round(((pixel >> shift) & 255) / 64));
    const lamp = { position: v(0, 0, 0), colour: 0xff0000, range: 4 };
    expect(channels(lit({ lamps: [lamp], sun: { direction: v(0, 0, -5), colour: 0x00ff00 } }))).toEqual([
      2, 4, 1,
    ]);
    expect(
      channels(lit({ lamps: [{ ...lamp, range: 1.9 }], sun: { direction: v(0, 0, 1), colour: 0x00ff00 } })),
    ).toEqual([0, 0, 1]);
    const spent = { ...lamp, position: v(-0.05, -0.05, -1.98), range: -0.01 };
    expect(channels(lit({ lamps: [spent] }))).toEqual([0, 0, 1]);
  });
});

test("matrices turn anticlockwise, and apply the one on the right first", () => {
  const rounded = ({ x, y, z }: Vector) => [x, y, z].map((at) => Math.round(at) + 0);
  expect(rounded(Matrix.rotationX(Math.PI / 2).point(v(0, 1, 0)))).toEqual([0, 0, 1]);
  expect(rounded(Matrix.rotationY(Math.PI / 2).point(v(0, 0, 1)))).toEqual([1, 0, 0]);
  const both = Matrix.translation(1, 2, 3)
    .times(Matrix.rotationZ(Math.PI / 2))
    .times(Matrix.scaling(2));
  expect(rounded(both.point(v(1, 0, 0)))).toEqual([1, 4, 3]);
});

test("a camera that looks at a point has it straight ahead", () => {
  fc.assert(
    fc.property(point, point, (position, target) => {
      const { camera } = setUp().renderer;
      camera.position = position;
      camera.lookAt(target);
      const expected = new Vector(0, 0, -target.minus(position).length);
      expect(camera.viewMatrix().point(target).minus(expected).length).toBeLessThan(1e-9);
    }),
    RUNS,
  );
});

test("mistakes are named", () => {
  const unbegun = new Renderer({ width: 1, height: 1, pixels: new Int32Array(1) });
  expect(() => unbegun.drawMesh(face(square(-1)), WHITE)).toThrow("begin()");
  expect(() => new Renderer({ width: 4, height: 4, pixels: new Int32Array(15) })).toThrow("fewer pixels");
  expect(() => setUp(({ camera }) => (camera.fieldOfView = 60))).toThrow("radians");
  expect(() => setUp(({ camera }) => (camera.near = 0))).toThrow("above 0");
  expect(() => setUp((renderer) => (renderer.fog = { colour: 0, start: 5, end: 5 }))).toThrow(
    "Fog must start",
  );
  expect(() => new MeshBuilder().face([0, 1, 2].map((vertex) => ({ vertex, u: 0, v: 0 })))).toThrow(
    "vertex 0",
  );
});
