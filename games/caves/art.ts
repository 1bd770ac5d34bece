// Textures, models and small shapes. tools/make-art.ts makes the files.
import { type Corner, type Mesh, MeshBuilder, Texture, Vector } from "drupe";
import groundPicture from "./art/ground.png";
import portalPicture from "./art/portal.png";
import rockPicture from "./art/rock.png";
import skinPicture from "./art/skin.png";
import spider from "./art/spider.md2";
import staff from "./art/staff.md2";
import troll from "./art/troll.md2";

export const models = { spider, troll, staff };

export const textures = {
  ground: new Texture(groundPicture),
  rock: new Texture(rockPicture),
  portal: new Texture(portalPicture),
  skin: new Texture(skinPicture),
  spark: Texture.plain(0x90e4ff),
  gem: Texture.plain(0xffd040),
  heart: Texture.plain(0xff3050),
};

export interface Theme {
  readonly fog: number;
  readonly ambient: number;
  /** The colours of its crystals, and of the light that they cast. */
  readonly crystals: readonly number[];
}

/** One for each stage. */
export const THEMES: readonly Theme[] = [
  { fog: 0x06141f, ambient: 0x1c2838, crystals: [0x30d0ff, 0x5078ff] },
  { fog: 0x12081f, ambient: 0x281c38, crystals: [0xc050ff, 0xff58b0] },
  { fog: 0x1c0805, ambient: 0x341c18, crystals: [0xff5020, 0xffa020] },
];

/** Adds a double pyramid from `foot` to `tip`, which glows most at its tip. */
export function addCrystal(
  builder: MeshBuilder,
  foot: Vector,
  tip: Vector,
  radius: number,
  waist: number,
): void {
  const axis = tip.minus(foot);
  const east = axis
    .cross(new Vector(0.5, 0, 1))
    .normalised()
    .times(radius);
  const north = axis.cross(east).normalised().times(radius);
  const middle = foot.plus(axis.times(waist));
  const ring = [middle.plus(east), middle.plus(north), middle.minus(east), middle.minus(north)];
  const corner = (point: Vector, glow: number): Corner => ({
    vertex: builder.vertex(point, point.minus(middle), glow),
    u: 0,
    v: 0,
  });
  const top = corner(tip, 0xffffff);
  const bottom = corner(foot, 0x505050);
  const rim = ring.map((point, side) => corner(point, side % 2 === 0 ? 0xffffff : 0x808080));
  for (let side = 0; side < 4; side++) {
    builder.face([rim[side], rim[(side + 1) % 4], top]);
    builder.face([rim[(side + 1) % 4], rim[side], bottom]);
  }
}

function makeJewel(): Mesh {
  const builder = new MeshBuilder();
  addCrystal(builder, new Vector(0, -1, 0), new Vector(0, 1, 0), 0.75, 0.55);
  return builder.build();
}

const DOOR_SIDES = 12;

function onDoor(side: number, radius: number, z: number): Vector {
  const angle = (2 * Math.PI * side) / DOOR_SIDES;
  return new Vector(Math.cos(angle) * radius, Math.sin(angle) * radius, z);
}

/** A disc that faces +z. */
function makeDoor(): Mesh {
  const builder = new MeshBuilder();
  const corners = Array.from({ length: DOOR_SIDES }, (_, side) => {
    const point = onDoor(side, 0.75, 0);
    return {
      vertex: builder.vertex(point, new Vector(0, 0, 1)),
      u: 0.5 + point.x / 1.5,
      v: 0.5 - point.y / 1.5,
    };
  });
  builder.face(corners);
  return builder.build();
}

/** A ring of stone around the door, which reaches back into the wall. */
function makeDoorFrame(): Mesh {
  const builder = new MeshBuilder();
  const profile = [
    new Vector(0.68, 0, 0),
    new Vector(0.76, 0, 0.12),
    new Vector(0.95, 0, 0.12),
    new Vector(1.05, 0, -0.5),
  ];
  const ribs = Array.from({ length: DOOR_SIDES + 1 }, (_, side) =>
    profile.map(({ x, z }, step) => ({
      vertex: builder.vertex(onDoor(side, x, z), onDoor(side, step - 1.5, 1)),
      u: side / 6,
      v: step / 12,
    })),
  );
  for (let side = 0; side < DOOR_SIDES; side++) {
    for (let step = 0; step < profile.length - 1; step++) {
      builder.face([ribs[side][step], ribs[side][step + 1], ribs[side + 1][step + 1], ribs[side + 1][step]]);
    }
  }
  return builder.build();
}

export const shapes = { jewel: makeJewel(), door: makeDoor(), doorFrame: makeDoorFrame() };
