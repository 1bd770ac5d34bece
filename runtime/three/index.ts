// The 3D part of the public module.
export type { Camera } from "./camera.ts";
export type { Lamp, Sun } from "./lighting.ts";
export { Matrix } from "./matrix.ts";
export { type Corner, type Mesh, MeshBuilder } from "./mesh.ts";
export type { Animation, Model, Pose } from "./model.ts";
export type { Fog, Wash } from "./painter.ts";
export { Renderer } from "./renderer.ts";
export { Texture } from "./texture.ts";
export { Vector } from "./vector.ts";
