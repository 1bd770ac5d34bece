import { cornersOf, type Figure, type Limb, PATCH_SIZE, PATCHES, verticesOf } from "./limbs.ts";

const bytesOf = (array: Int16Array | Int32Array | Float32Array): Buffer => Buffer.from(array.buffer);
const padded = (text: string, size: number): Buffer => Buffer.concat([Buffer.from(text)], size);

/** Each vertex is a byte for each axis, within a box around the frame. Its normal is left as 0. */
function frameOf(name: string, limbs: Limb[]): Buffer {
  // MD2 has z up, and faces +x.
  const points = limbs
    .flatMap(verticesOf)
    .map(([x, y, z]) => [-z, -x, y].map((at) => Math.round(at * 1024) / 1024));
  const lows = [0, 1, 2].map((axis) => Math.min(...points.map((point) => point[axis])));
  const scales = lows.map((low, axis) => (Math.max(...points.map((point) => point[axis])) - low) / 255);
  const vertices = points.flatMap((point) => [
    ...point.map((at, axis) => Math.round((at - lows[axis]) / scales[axis])),
    0,
  ]);
  return Buffer.concat([
    bytesOf(new Float32Array([...scales, ...lows])),
    padded(name, 16),
    Buffer.from(vertices),
  ]);
}

/** A figure as an MD2 file, with a texture coordinate for each corner and no OpenGL commands. */
export function writeMd2(figure: Figure, skin: string): Buffer {
  const frames = Object.entries(figure).flatMap(([name, { frames, loops, at }]) =>
    Array.from({ length: frames }, (_, frame) =>
      frameOf(name + String(frame + 1).padStart(2, "0"), at(frame / (loops ? frames : frames - 1))),
    ),
  );
  let vertices = 0;
  // A figure lists its details after the parts that they lie on. Drawing them first saves texturing what they hide.
  const corners = figure.idle
    .at(0)
    .map((limb) => {
      const first = vertices;
      vertices += verticesOf(limb).length;
      return cornersOf(limb, first);
    })
    .reverse()
    .flat();
  const triangles: number[] = [];
  for (let at = 0; at < corners.length; at += 3) {
    const clockwise = [at + 2, at + 1, at];
    triangles.push(...clockwise.map((corner) => corners[corner].vertex), ...clockwise);
  }

  const sections = [
    padded(skin, 64),
    bytesOf(new Int16Array(corners.flatMap(({ s, t }) => [s, t]))),
    bytesOf(new Int16Array(triangles)),
    Buffer.concat(frames),
    Buffer.alloc(0),
  ];
  const offsets = [68];
  for (const [index, section] of sections.entries()) offsets.push(offsets[index] + section.length);
  const sizes = [PATCH_SIZE * PATCHES, PATCH_SIZE, frames[0].length];
  const counts = [1, vertices, corners.length, corners.length / 3, 0, frames.length];
  return Buffer.concat([
    Buffer.from("IDP2"),
    bytesOf(new Int32Array([8, ...sizes, ...counts, ...offsets])),
    ...sections,
  ]);
}
