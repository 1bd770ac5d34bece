// Reads a map's layers into grids of tiles and a list of objects. What a group sets passes to its members.
import { unzipSync } from "node:zlib";
import { AssetError } from "../asset.ts";
import {
  check,
  colourFrom,
  damagedMap,
  type Layer,
  type MapFile,
  type Properties,
  propertiesFrom,
} from "./format.ts";
import type { Tiles } from "./tiles.ts";

const MOST_CELLS = 2048 * 2048;
const MOST_TILES = 0xffff;
const DEEPEST_GROUP = 32;

/** How a layer is shown. */
interface Look {
  readonly visible: boolean;
  readonly opacity: number;
  readonly tint: number;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly parallaxX: number;
  readonly parallaxY: number;
}

interface Cells {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly columns: number;
  readonly rows: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** Numbers of `Tiles`, row by row. */
  readonly cells: Uint16Array;
}

export interface Grid extends Look, Cells {
  readonly name: string;
  readonly properties: Properties;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
}

const PLAIN: Look = {
  visible: true,
  opacity: 1,
  tint: 0xffffff,
  offsetX: 0,
  offsetY: 0,
  parallaxX: 1,
  parallaxY: 1,
};

function lookOf(layer: Layer, outer: Look): Look {
  const own = colourFrom(layer.tintcolor ?? "ffffff");
  const channel = (shift: number): number =>
    Math.round((((own >> shift) & 255) * ((outer.tint >> shift) & 255)) / 255) << shift;
  return {
    visible: outer.visible && layer.visible,
    opacity: outer.opacity * layer.opacity,
    tint: channel(16) | channel(8) | channel(0),
    offsetX: outer.offsetX + layer.offsetx,
    offsetY: outer.offsetY + layer.offsety,
    parallaxX: outer.parallaxX * layer.parallaxx,
    parallaxY: outer.parallaxY * layer.parallaxy,
  };
}

export class Layers {
  readonly grids: Grid[] = [];
  /** As the runtime's `MapObject`, but that `tile` is a number. */
  readonly objects: object[] = [];
  private cellCount = 0;

  constructor(
    private readonly name: string,
    private readonly map: MapFile,
    private readonly tiles: Tiles,
  ) {
    this.addAll(map.layers, PLAIN, 0);
    if (tiles.all.length > MOST_TILES)
      throw new AssetError(
        `${name} uses more than ${MOST_TILES} different tiles`,
        "Split it into several maps.",
      );
  }

  private addAll(layers: readonly unknown[], outer: Look, depth: number): void {
    if (depth > DEEPEST_GROUP) throw damagedMap(this.name, "its groups are nested too deeply");
    for (const layer of layers.map((each) => check(this.name, "layer", each))) {
      const look = lookOf(layer, outer);
      const { name, type, repeatx: repeatX, repeaty: repeatY } = layer;
      if (type === "group") this.addAll(layer.layers, look, depth + 1);
      else if (type === "objectgroup") for (const object of layer.objects) this.addObject(object, name, look);
      else if (type === "tilelayer" || layer.image !== "") {
        const cells = type === "tilelayer" ? this.cellsOf(layer) : this.pictureOf(layer);
        this.grids.push({
          name,
          properties: propertiesFrom(layer.properties),
          ...look,
          repeatX,
          repeatY,
          ...cells,
        });
      }
    }
  }

  private gidsOf(data: number[] | string, count: number, { name, compression }: Layer): readonly number[] {
    if (compression === "zstd") {
      throw new AssetError(
        `${this.name} is compressed with Zstandard`,
        "In the map's properties, choose CSV, gzip or zlib as the tile layer format.",
      );
    }
    try {
      const packed = typeof data === "string" ? Buffer.from(data, "base64") : undefined;
      const bytes = packed && compression ? unzipSync(packed, { maxOutputLength: 4 * count + 1 }) : packed;
      if (bytes?.length === 4 * count)
        return Array.from({ length: count }, (_, index) => bytes.readUInt32LE(4 * index));
      if (typeof data !== "string" && data.length === count) return data;
    } catch {
      // Data that cannot be inflated is reported below, as too few cells.
    }
    throw damagedMap(this.name, `the layer "${name}" does not have ${count} cells`);
  }

  /** An infinite map's layer comes in chunks, of which the bounds are taken. */
  private cellsOf(layer: Layer): Cells {
    const chunks = layer.chunks ?? [
      { x: 0, y: 0, width: layer.width, height: layer.height, data: layer.data ?? [] },
    ];
    const firstColumn = chunks.reduce((least, { x }) => Math.min(least, x), 0);
    const firstRow = chunks.reduce((least, { y }) => Math.min(least, y), 0);
    const columns = chunks.reduce((most, { x, width }) => Math.max(most, x + width), 0) - firstColumn;
    const rows = chunks.reduce((most, { y, height }) => Math.max(most, y + height), 0) - firstRow;
    if ((this.cellCount += columns * rows) > MOST_CELLS) {
      throw new AssetError(
        `${this.name} is too large: its layers may have ${MOST_CELLS.toLocaleString("en")} cells in all`,
        "Split it into several maps.",
      );
    }
    const cells = new Uint16Array(columns * rows);
    for (const { x, y, width, height, data } of chunks) {
      this.gidsOf(data, width * height, layer).forEach((gid, index) => {
        const [column, row] = [x - firstColumn + (index % width), y - firstRow + Math.floor(index / width)];
        cells[row * columns + column] = this.tiles.numberOf(gid);
      });
    }
    return {
      firstColumn,
      firstRow,
      columns,
      rows,
      cellWidth: this.map.tilewidth,
      cellHeight: this.map.tileheight,
      cells,
    };
  }

  /** An image layer is a grid of one large cell. */
  private pictureOf({ image, transparentcolor }: Layer): Cells {
    const number = this.tiles.addPicture(image, transparentcolor);
    const { width: cellWidth, height: cellHeight } = this.tiles.all[number - 1].picture;
    return {
      firstColumn: 0,
      firstRow: 0,
      columns: 1,
      rows: 1,
      cellWidth,
      cellHeight,
      cells: Uint16Array.of(number),
    };
  }

  private addObject(
    object: Layer["objects"][number],
    layer: string,
    { offsetX, offsetY, visible }: Look,
  ): void {
    if (object.template !== undefined) {
      throw new AssetError(
        `${this.name} has an object made from the template ${object.template}`,
        'Tick "Detach templates" among the export options in Tiled\'s preferences, and export the map as JSON.',
      );
    }
    const { id, name, width, height } = object;
    const number = this.tiles.numberOf(object.gid ?? 0);
    const tile = number === 0 ? undefined : this.tiles.all[number - 1];
    const rotation = (object.rotation * Math.PI) / 180;
    // Tiled places an object that is a tile by its bottom left corner.
    const [x, y] = [object.x + offsetX, object.y + offsetY - (tile ? height : 0)];
    this.objects.push({
      ...{
        id,
        name,
        type: object.type || object.class || (tile?.type ?? ""),
        layer,
        x,
        y,
        width,
        height,
        rotation,
      },
      visible: visible && object.visible,
      properties: { ...tile?.properties, ...propertiesFrom(object.properties) },
      points: (object.polygon ?? object.polyline ?? []).map((point) => ({ x: x + point.x, y: y + point.y })),
      text: object.text?.text ?? "",
      tile: number,
    });
  }
}
