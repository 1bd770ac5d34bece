import { checkedSide } from "../graphics/numbers.ts";
import { Camera } from "./camera.ts";
import { Clipper, isCulled, needsNoCut } from "./clipper.ts";
import { DepthBuffer } from "./depth-buffer.ts";
import { Frustum } from "./frustum.ts";
import { type Lamp, Light, type Lights, MeshLighting, PlacedLamp, PlacedSun, type Sun } from "./lighting.ts";
import type { Matrix } from "./matrix.ts";
import type { Mesh } from "./mesh.ts";
import type { Model, Pose } from "./model.ts";
import { type Fog, Painter, type RenderTarget, type Wash } from "./painter.ts";
import { Rasteriser } from "./rasteriser.ts";
import type { Texture } from "./texture.ts";
import { UNLIT, Vertex } from "./vertex.ts";

const LARGEST_SIDE = 2048;

/** The camera and the lights, as they were when the picture was begun. */
interface Scene extends Lights {
  readonly view: Matrix;
  readonly frustum: Frustum;
  readonly clipper: Clipper;
}

/**
 * Draws textured, lit triangles on a `Canvas`. Set the camera, the lights and the fog, call `begin`, and then draw
 * things in any order, though nearest first is quickest.
 *
 * @example
 * const view = new Canvas(320, 240);
 * const renderer = new Renderer(view);
 * renderer.begin();
 * renderer.drawMesh(crate, wood, Matrix.translation(0, 0, -3));
 * screen.drawImage(view, 0, 0);
 */
export class Renderer {
  readonly camera = new Camera();
  /** The light that falls on everything. At first it is white, which shows textures as they are. */
  ambient = 0xffffff;
  sun: Sun | undefined = undefined;
  lamps: readonly Lamp[] = [];
  /** Its colour is also the background. At first it is black, from 500 to 1000. */
  fog: Fog = { colour: 0, start: 500, end: 1000 };
  /** For a fade or a flash. It takes no time, where blending the finished picture reads and writes all of it. */
  wash: Wash = { colour: 0, opacity: 0 };

  private readonly painter: Painter;
  private readonly depthBuffer: DepthBuffer;
  private readonly rasteriser: Rasteriser;
  private scene: Scene | undefined = undefined;
  private readonly vertices: Vertex[] = [];

  constructor(private readonly target: RenderTarget) {
    const { width, height, pixels } = target;
    if (Math.max(width, height) > LARGEST_SIDE) {
      throw new RangeError("A renderer's canvas may be at most 2048 pixels on a side");
    }
    if (pixels.length < checkedSide(width) * checkedSide(height)) {
      throw new RangeError("A renderer's canvas has fewer pixels than its width times its height");
    }
    this.depthBuffer = new DepthBuffer(width | 0, height | 0);
    this.painter = new Painter(target, this.depthBuffer);
    this.rasteriser = new Rasteriser(this.painter, this.depthBuffer);
  }

  /** Starts a new picture. Changes to the camera, the lights, the fog and the wash take effect here. */
  begin(): void {
    const view = this.camera.viewMatrix();
    const frustum = new Frustum(this.camera, this.fog.end, this.target.width / 2, this.target.height / 2);
    this.scene = {
      view,
      frustum,
      clipper: new Clipper(frustum, this.rasteriser),
      ambient: new Light(this.ambient, 1),
      sun: this.sun && new PlacedSun(this.sun, view),
      lamps: this.lamps.map((lamp) => new PlacedLamp(lamp, view)),
    };
    this.painter.clear(this.fog, this.wash);
    this.depthBuffer.clear();
  }

  /** Draws a mesh, put in the world by `placement`. `glow` is extra light on all of it, as 0xRRGGBB. */
  drawMesh(mesh: Mesh, texture: Texture, placement?: Matrix, glow = 0): void {
    const scene = this.currentScene();
    const matrix = placement ? scene.view.times(placement) : scene.view;
    if (!scene.frustum.touches(matrix.point(mesh.centre), mesh.radius * matrix.scale)) return;
    this.placeVertices(scene.frustum, mesh, matrix);
    this.painter.useTexture(texture);
    this.drawTriangles(scene.clipper, mesh, new MeshLighting(scene, mesh, matrix, new Light(glow, 1)));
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

  private placeVertices(frustum: Frustum, { positions }: Mesh, matrix: Matrix): void {
    const { vertices } = this;
    const count = (positions.length / 3) | 0;
    while (vertices.length < count) vertices.push(new Vertex());
    const { xAxis, yAxis, zAxis, origin } = matrix;
    for (let index = 0; index < count; index++) {
      const vertex = vertices[index];
      const at = Math.imul(index, 3);
      const x = positions[at];
      const y = positions[at + 1];
      const z = positions[at + 2];
      vertex.red = UNLIT;
      frustum.place(
        vertex,
        origin.x + xAxis.x * x + yAxis.x * y + zAxis.x * z,
        origin.y + xAxis.y * x + yAxis.y * y + zAxis.y * z,
        -(origin.z + xAxis.z * x + yAxis.z * y + zAxis.z * z),
      );
    }
  }

  private drawTriangles(clipper: Clipper, { corners, uvs }: Mesh, lighting: MeshLighting): void {
    const { vertices } = this;
    for (let at = 0; at < corners.length; at += 3) {
      const first = corners[at];
      const second = corners[at + 1] ?? 0;
      const third = corners[at + 2] ?? 0;
      const a = vertices[first];
      const b = vertices[second];
      const c = vertices[third];
      if (a === undefined || b === undefined || c === undefined || isCulled(a, b, c)) continue;
      const isWhole = needsNoCut(a, b, c);
      if (isWhole && !this.rasteriser.cover(a, b, c)) continue;
      // About half of a mesh's vertices belong only to triangles that are culled or hidden.
      if (a.red === UNLIT) lighting.light(a, first);
      if (b.red === UNLIT) lighting.light(b, second);
      if (c.red === UNLIT) lighting.light(c, third);
      const uv = at << 1;
      a.u = uvs[uv] ?? 0;
      a.v = uvs[uv + 1] ?? 0;
      b.u = uvs[uv + 2] ?? 0;
      b.v = uvs[uv + 3] ?? 0;
      c.u = uvs[uv + 4] ?? 0;
      c.v = uvs[uv + 5] ?? 0;
      if (isWhole) this.rasteriser.paint();
      else clipper.draw(a, b, c);
    }
  }
}
