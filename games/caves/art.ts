// Textures, models and small shapes. tools/make-art.ts makes the files.
import { type Mesh, MeshBuilder, Texture, Vector } from "drupe";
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

/** Adds a double pyramid from `foot` to `tip`, whose facets glow by turns more and less. */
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
  const facet = (points: Vector[], glow: number): void => {
    const normal = points[1].minus(points[0]).cross(points[2].minus(points[0]));
    builder.face(
      points.map((point) => ({ vertex: builder.vertex(point, normal, glow * 0x010101), u: 0, v: 0 })),
    );
  };
  for (let side = 0; side < 4; side++) {
    const next = ring[(side + 1) % 4];
    facet([ring[side], next, tip], side % 2 === 0 ? 255 : 185);
    facet([next, ring[side], foot], side % 2 === 0 ? 130 : 80);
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
  const corner = (side: number, step: number) => {
    const point = onDoor(side, profile[step].x, profile[step].z);
    return { vertex: builder.vertex(point, onDoor(side, step - 1.5, 1)), u: side / 6, v: step / 12 };
  };
  for (let side = 0; side < DOOR_SIDES; side++) {
    for (let step = 0; step < profile.length - 1; step++) {
      builder.face([
        corner(side, step),
        corner(side, step + 1),
        corner(side + 1, step + 1),
        corner(side + 1, step),
      ]);
    }
  }
  return builder.build();
}

export const shapes = { jewel: makeJewel(), door: makeDoor(), doorFrame: makeDoorFrame() };
