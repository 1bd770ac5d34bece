import { createRequire } from "node:module";
import type readExif from "exif-reader";
import type * as Jpeg from "jpeg-js";
import { AssetError, type ConvertedAsset } from "./asset.ts";
import {
  checkPictureSize,
  convertPicture,
  flipped,
  MAX_PIXELS,
  type Pixels,
  tooLargePicture,
} from "./picture.ts";

const require = createRequire(import.meta.url);

/** By Exif's orientation: whether to exchange rows with columns, left with right, and top with bottom. */
const ORIENTATIONS: Partial<Record<number, [boolean, boolean, boolean]>> = {
  2: [false, true, false],
  3: [false, true, true],
  4: [false, false, true],
  5: [true, false, false],
  6: [true, true, false],
  7: [true, true, true],
  8: [true, false, true],
};

/** A camera stores a picture as its sensor saw it, and notes which way up that was. */
function upright(picture: Pixels & { exifBuffer?: Uint8Array }): Pixels {
  if (!picture.exifBuffer) return picture;
  let orientation;
  try {
    // jpeg-js's buffer still starts with the last byte of the Exif header.
    orientation = (require("exif-reader") as typeof readExif)(Buffer.from(picture.exifBuffer.subarray(1)))
      .Image?.Orientation;
  } catch {
    // Viewers show such a picture as it is stored.
  }
  const flips = ORIENTATIONS[orientation ?? 1];
  return flips ? flipped(picture, ...flips) : picture;
}

export function decodeJpeg(name: string, bytes: Uint8Array): Pixels {
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) {
    throw new AssetError(
      `${name} is not a JPEG file`,
      "Export it from a paint program as JPEG. Renaming a file does not convert it.",
    );
  }
  const { decode } = require("jpeg-js") as typeof Jpeg;
  let picture: Pixels;
  try {
    picture = decode(bytes, {
      useTArray: true,
      tolerantDecoding: false,
      maxResolutionInMP: MAX_PIXELS / 1e6,
    });
    if (picture.data.length === 0) throw new Error("it has no pixels");
  } catch (error) {
    const { message } = error as Error;
    if (message.startsWith("maxResolutionInMP")) throw tooLargePicture(`${name} is too large`);
    throw new AssetError(
      `${name} is a damaged JPEG file (${message})`,
      "It may have been cut short, or changed as if it were text. Export it again.",
    );
  }
  checkPictureSize(name, picture.width, picture.height);
  return upright(picture);
}

export function convertJpeg(name: string, bytes: Uint8Array): ConvertedAsset {
  return convertPicture(decodeJpeg(name, bytes));
}
