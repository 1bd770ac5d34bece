// Turns a cave into meshes, a chunk of cells at a time, so that chunks out of sight cost nothing. The crystals
// never move, so their light is worked out here, once.
import { type Corner, type Mesh, MeshBuilder, type Renderer, rgb, Texture, Vector } from "drupe";
import { addCrystal, textures, type Theme } from "./art.ts";
import type { Cave } from "./cave.ts";
import { distanceBetween, type Grid, type Place } from "./grid.ts";
import { CEILING, chanceAt, HEIGHTS, type RockPoint, rockPoint } from "./rock.ts";

const CHUNK = 4;
/** How many cells the textures span. */
const TEXTURE_SPAN = 2.5;
const CRYSTAL_RANGE = 4;
const CRYSTAL_SPACING = 4.5;
const STALACTITE_RIM = [
  new Vector(0.36, 0, 0),
  new Vector(0, 0, 0.36),
  new Vector(-0.36, 0, 0),
  new Vector(0, 0, -0.36),
];

interface Crystal {
  readonly root: RockPoint;
  readonly colour: number;
}

interface Chunk extends Place {
  readonly parts: readonly { readonly mesh: Mesh; readonly texture: Texture }[];
}

/** Crystals grow at the foot of the walls, apart from each other and from the exits. */
function growCrystals({ grid, floor, exits }: Cave, theme: Theme): Crystal[] {
  const crystals: Crystal[] = [];
  for (const cell of floor) {
    if (chanceAt(cell.x - 0.5, cell.z - 0.5, 9) < 0.5) continue;
    const root = rockPoint(grid, cell.x - 0.5, cell.z - 0.5, 0);
    if (root.walls < 2 || exits.some((exit) => distanceBetween(exit, cell) < 2.5)) continue;
    if (crystals.some((other) => distanceBetween(other.root.position, cell) < CRYSTAL_SPACING)) continue;
    crystals.push({ root, colour: theme.crystals[crystals.length % theme.crystals.length] });
  }
  return crystals;
}

function clusterOf({ position, normal }: RockPoint): Mesh {
  const builder = new MeshBuilder();
  const along = new Vector(normal.z, 0, -normal.x);
  const foot = position.plus(new Vector(0, -0.1, 0));
  addCrystal(builder, foot, foot.plus(normal.times(0.4)).plus(new Vector(0, 0.7, 0)), 0.13, 0.7);
  addCrystal(builder, foot, foot.plus(normal.times(0.6)).plus(along.times(0.6)), 0.09, 0.7);
  addCrystal(builder, foot, foot.plus(normal.times(0.7)).minus(along.times(0.5)), 0.1, 0.7);
  return builder.build();
}

function crystalLight(crystals: readonly Crystal[], point: Vector): number {
  let light = new Vector(0, 0, 0);
  for (const { root, colour } of crystals) {
    const share = 1 - point.minus(root.position).length / CRYSTAL_RANGE;
    if (share <= 0) continue;
    light = light.plus(
      new Vector(colour >> 16, (colour >> 8) & 255, colour & 255).times(1.3 * share * share),
    );
  }
  return rgb(light.x, light.y, light.z);
}

/** Builds one mesh from points on the posts, adding each point only once. */
class Surface {
  readonly builder = new MeshBuilder();
  private readonly vertices = new Map<number, number>();

  constructor(
    private readonly grid: Grid,
    private readonly crystals: readonly Crystal[],
  ) {}

  /** The floor or the ceiling of a cell. */
  addLid(x: number, z: number, level: number): void {
    const corner = (column: number, row: number): Corner => this.corner(column, row, level, column, row);
    const corners = [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)];
    this.builder.face(level === CEILING ? corners.reverse() : corners);
  }

  /** A wall between two posts, the first of which is on the left as you face it. */
  addWall(x0: number, z0: number, x1: number, z1: number): void {
    const left = (level: number): Corner => this.corner(x0, z0, level, x0 + z0, -HEIGHTS[level]);
    const right = (level: number): Corner => this.corner(x1, z1, level, x1 + z1, -HEIGHTS[level]);
    for (let level = 0; level < CEILING; level++) {
      this.builder.face([left(level), right(level), right(level + 1), left(level + 1)]);
    }
  }

  /** A spike that hangs from the ceiling of a cell, well above head height. */
  addStalactite(x: number, z: number): void {
    const { builder } = this;
    const top = new Vector(x + 0.5, 3.25, z + 0.5);
    const glow = crystalLight(this.crystals, new Vector(top.x, 1.5, top.z));
    const corner = (out: Vector, u: number): Corner => ({
      vertex: builder.vertex(top.plus(out), out, glow),
      u,
      v: out.y / -TEXTURE_SPAN,
    });
    const tip = corner(new Vector(0, -1.35 - 0.5 * chanceAt(x, z, 11), 0), 0.25);
    const rim = STALACTITE_RIM.map((out, side) => corner(out, side / 8));
    for (let side = 0; side < rim.length; side++)
      builder.face([rim[side], rim[(side + 1) % rim.length], tip]);
  }

  private corner(x: number, z: number, level: number, across: number, down: number): Corner {
    const key = (z * 256 + x) * 4 + level;
    let vertex = this.vertices.get(key);
    if (vertex === undefined) {
      const { position, normal } = rockPoint(this.grid, x, z, level);
      vertex = this.builder.vertex(position, normal, crystalLight(this.crystals, position));
      this.vertices.set(key, vertex);
    }
    return { vertex, u: across / TEXTURE_SPAN, v: down / TEXTURE_SPAN };
  }
}

function makeChunk(grid: Grid, west: number, north: number, allCrystals: readonly Crystal[]): Chunk {
  const centre = { x: west + CHUNK / 2, z: north + CHUNK / 2 };
  const crystals = allCrystals.filter(
    ({ root }) => distanceBetween(root.position, centre) < CRYSTAL_RANGE + CHUNK,
  );
  const ground = new Surface(grid, crystals);
  const rock = new Surface(grid, crystals);
  for (let z = north; z < north + CHUNK; z++) {
    for (let x = west; x < west + CHUNK; x++) {
      if (grid.isWall(x, z)) continue;
      if (chanceAt(x, z, 10) < 0.11) rock.addStalactite(x, z);
      if (grid.isWall(x, z - 1)) rock.addWall(x, z, x + 1, z);
      if (grid.isWall(x + 1, z)) rock.addWall(x + 1, z, x + 1, z + 1);
      if (grid.isWall(x, z + 1)) rock.addWall(x + 1, z + 1, x, z + 1);
      if (grid.isWall(x - 1, z)) rock.addWall(x, z + 1, x, z);
      rock.addLid(x, z, CEILING);
      ground.addLid(x, z, 0);
    }
  }
  const parts = [
    { mesh: rock.builder.build(), texture: textures.rock },
    { mesh: ground.builder.build(), texture: textures.ground },
  ];
  return { x: centre.x, z: centre.z, parts };
}

export class Terrain {
  private readonly chunks: Chunk[] = [];

  constructor(cave: Cave, theme: Theme) {
    const { grid } = cave;
    const crystals = growCrystals(cave, theme);
    const tints = theme.crystals.map((colour) => Texture.plain(colour));
    for (const { root, colour } of crystals) {
      const parts = [{ mesh: clusterOf(root), texture: tints[theme.crystals.indexOf(colour)] }];
      this.chunks.push({ x: root.position.x, z: root.position.z, parts });
    }
    for (let north = 1; north < grid.size - 1; north += CHUNK) {
      for (let west = 1; west < grid.size - 1; west += CHUNK)
        this.chunks.push(makeChunk(grid, west, north, crystals));
    }
  }

  /** Draws the nearest first, so that what they hide is never textured. */
  draw(renderer: Renderer): void {
    const eye = renderer.camera.position;
    this.chunks.sort((a, b) => distanceBetween(a, eye) - distanceBetween(b, eye));
    for (const chunk of this.chunks) {
      if (distanceBetween(chunk, eye) > renderer.fog.end + 2 * CHUNK) break;
      for (const { mesh, texture } of chunk.parts) renderer.drawMesh(mesh, texture);
    }
  }
}
