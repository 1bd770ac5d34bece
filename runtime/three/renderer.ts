import { Camera } from "./camera.ts";
import { BEFORE_NEAR, Frustum } from "./frustum.ts";
import { type Lamp, Light, PlacedLamp, PlacedSun, type Sun } from "./lighting.ts";
import type { Matrix } from "./matrix.ts";
import { type Mesh, vectorAt } from "./mesh.ts";
import type { Model, Pose } from "./model.ts";
import { type Fog, Painter, type RenderTarget } from "./painter.ts";
import { Rasteriser } from "./rasteriser.ts";
import type { Texture } from "./texture.ts";
import { Vertex } from "./vertex.ts";

/** The camera and the lights, as they were when the picture was begun. */
interface Scene {
  readonly view: Matrix;
  readonly frustum: Frustum;
  readonly ambient: Light;
  readonly sun: PlacedSun | undefined;
  readonly lamps: readonly PlacedLamp[];
}

/**
 * Draws textured, lit triangles on a canvas. Set the camera, the lights and the fog, call `begin`, and then draw
 * things in any order, though nearest first is quickest.
 *
 * @example
 * const view = new Canvas(320, 240);
 * const renderer = new Renderer(view);
 * renderer.begin();
 * renderer.drawMesh(crate, wood, Matrix.translation(0, 0, -3));
 * screen.drawImage(view, 32, 24, { scale: 3 });
 */
export class Renderer {
  readonly camera = new Camera();
  /** The light that falls on everything. At first it is white, which shows textures as they are. */
  ambient = 0xffffff;
  sun: Sun | undefined = undefined;
  lamps: readonly Lamp[] = [];
  /** Its colour is also the background. */
  fog: Fog = { colour: 0, start: 500, end: 1000 };

  private readonly painter: Painter;
  private readonly rasteriser: Rasteriser;
  private scene: Scene | undefined = undefined;
  private readonly vertices: Vertex[] = [];
  private readonly firstCut = new Vertex();
  private readonly secondCut = new Vertex();

  constructor(private readonly target: RenderTarget) {
    this.painter = new Painter(target);
    this.rasteriser = new Rasteriser(this.painter, target.width, target.height);
  }

  /** Starts a new picture. Changes to the camera, the lights and the fog take effect here. */
  begin(): void {
    const view = this.camera.viewMatrix();
    const frustum = new Frustum(this.camera, this.fog.end, this.target.width / 2, this.target.height / 2);
    this.scene = {
      view,
      frustum,
      ambient: new Light(this.ambient, 1),
      sun: this.sun && new PlacedSun(this.sun, view),
      lamps: this.lamps.map((lamp) => new PlacedLamp(lamp, view)),
    };
    this.rasteriser.depthScale = frustum.depthScale;
    this.painter.clear(this.fog);
  }

  /** Draws a mesh, put in the world by `placement`. `glow` is extra light on all of it, as 0xRRGGBB. */
  drawMesh(mesh: Mesh, texture: Texture, placement?: Matrix, glow = 0): void {
    const scene = this.currentScene();
    const matrix = placement ? scene.view.times(placement) : scene.view;
    if (!scene.frustum.touches(matrix.point(mesh.centre), mesh.radius * matrix.scale)) return;
    this.placeVertices(scene, mesh, matrix, new Light(glow, 1));
    this.painter.texture = texture;
    this.drawTriangles(scene.frustum, mesh);
  }

  /** Draws a model in a pose, as `drawMesh` would. One that is out of sight is not even posed. */
  drawModel(model: Model, pose: Pose, skin: Texture, placement: Matrix, glow = 0): void {
    const { view, frustum } = this.currentScene();
    if (!frustum.touches(view.point(placement.origin), model.$mesh.radius * placement.scale)) return;
    this.drawMesh(model.meshAt(pose), skin, placement, glow);
  }

  private currentScene(): Scene {
    if (this.scene === undefined) throw new Error("Call the renderer's begin() before drawing with it");
    return this.scene;
  }

  private placeVertices(scene: Scene, mesh: Mesh, matrix: Matrix, glow: Light): void {
    const { vertices } = this;
    const { frustum, ambient, sun } = scene;
    const count = (mesh.positions.length / 3) | 0;
    while (vertices.length < count) vertices.push(new Vertex());
    const { scale } = matrix;
    const centre = matrix.point(mesh.centre);
    const lamps = scene.lamps.filter((lamp) => lamp.reaches(centre, mesh.radius * scale));

    for (let index = 0; index < count; index++) {
      const vertex = vertices[index];
      const point = matrix.point(vectorAt(mesh.positions, index));
      frustum.place(vertex, point.x, point.y, -point.z);

      const own = vectorAt(mesh.glows, index);
      vertex.red = own.x + ambient.red + glow.red;
      vertex.green = own.y + ambient.green + glow.green;
      vertex.blue = own.z + ambient.blue + glow.blue;
      const normal = matrix.direction(vectorAt(mesh.normals, index)).times(1 / scale);
      sun?.shineOn(vertex, normal);
      for (const lamp of lamps) lamp.shineOn(vertex, point, normal);
      if (vertex.red > 1) vertex.red = 1;
      if (vertex.green > 1) vertex.green = 1;
      if (vertex.blue > 1) vertex.blue = 1;
    }
  }

  private drawTriangles(frustum: Frustum, { corners, uvs }: Mesh): void {
    const { vertices } = this;
    for (let at = 0; at < corners.length; at += 3) {
      const a = vertices[corners[at]];
      const b = vertices[corners[at + 1]];
      const c = vertices[corners[at + 2]];
      if ((a.outside & b.outside & c.outside) !== 0) continue;
      const uv = at << 1;
      a.u = uvs[uv];
      a.v = uvs[uv + 1];
      b.u = uvs[uv + 2];
      b.v = uvs[uv + 3];
      c.u = uvs[uv + 4];
      c.v = uvs[uv + 5];
      if (((a.outside | b.outside | c.outside) & BEFORE_NEAR) === 0) this.rasteriser.triangle(a, b, c);
      else this.drawClipped(frustum, a, b, c);
    }
  }

  /** Draws what is past the near plane of a triangle that crosses it. */
  private drawClipped(frustum: Frustum, a: Vertex, b: Vertex, c: Vertex): void {
    // Go round the corners until the first is kept and the last is lost.
    if (isLost(a) || !isLost(c)) return this.drawClipped(frustum, b, c, a);
    const onLastEdge = frustum.cut(this.firstCut, a, c);
    if (isLost(b)) {
      this.rasteriser.triangle(a, frustum.cut(this.secondCut, a, b), onLastEdge);
    } else {
      this.rasteriser.triangle(a, b, onLastEdge);
      this.rasteriser.triangle(b, frustum.cut(this.secondCut, b, c), onLastEdge);
    }
  }
}

function isLost(vertex: Vertex): boolean {
  return (vertex.outside & BEFORE_NEAR) !== 0;
}
