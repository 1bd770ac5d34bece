/** A place on the ground. x runs east and z south, and a cell is one unit wide. */
export interface Place {
  readonly x: number;
  readonly z: number;
}

export function distanceBetween(a: Place, b: Place): number {
  const x = a.x - b.x;
  const z = a.z - b.z;
  return Math.sqrt(x * x + z * z);
}

/** The heading that leads from one place to another: 0 is north, and it grows to the left. */
export function headingTo(from: Place, to: Place): number {
  return Math.atan2(from.x - to.x, from.z - to.z);
}

/** The place some way off along a heading. */
export function ahead(from: Place, heading: number, distance: number): Place {
  return { x: from.x - Math.sin(heading) * distance, z: from.z - Math.cos(heading) * distance };
}

/** A square map whose cells are wall or floor. Everything off its edge is wall. */
export class Grid {
  private readonly walls: Uint8Array;

  constructor(readonly size: number) {
    this.walls = new Uint8Array(size * size);
  }

  /** The number of the cell that holds a place. */
  cellAt(place: Place): number {
    return Math.floor(place.z) * this.size + Math.floor(place.x);
  }

  centreOf(cell: number): Place {
    return { x: (cell % this.size) + 0.5, z: Math.floor(cell / this.size) + 0.5 };
  }

  isWall(column: number, row: number): boolean {
    const { size } = this;
    return column < 0 || row < 0 || column >= size || row >= size || this.walls[row * size + column] === 1;
  }

  set(column: number, row: number, wall: boolean): void {
    this.walls[row * this.size + column] = wall ? 1 : 0;
  }

  /** Whether there is no wall on the line between two places, going by a look every quarter of a cell. */
  isClearBetween(from: Place, to: Place): boolean {
    const looks = Math.ceil(distanceBetween(from, to) * 4);
    for (let look = 1; look < looks; look++) {
      const x = from.x + ((to.x - from.x) * look) / looks;
      const z = from.z + ((to.z - from.z) * look) / looks;
      if (this.isWall(Math.floor(x), Math.floor(z))) return false;
    }
    return true;
  }
}
