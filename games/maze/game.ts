// The rules of the maze. Nothing here draws or reads the pad, so it can be tested anywhere.
import { type GameMap, isFloor, type Position, Tile } from "./map.ts";

/** One step in a cardinal direction. */
export interface Direction {
  readonly rows: number;
  readonly columns: number;
}

export const UP: Direction = { rows: -1, columns: 0 };
export const DOWN: Direction = { rows: 1, columns: 0 };
export const LEFT: Direction = { rows: 0, columns: -1 };
export const RIGHT: Direction = { rows: 0, columns: 1 };
export const DIRECTIONS: readonly Direction[] = [UP, DOWN, LEFT, RIGHT];

/** The state of a game in play. Only a valid action changes it. */
export class Game {
  /** The game's own copy of the map, from which keys and doors are taken away. */
  readonly tiles: Tile[][];
  player: Position;
  /** The way the player last moved. */
  facing = DOWN;
  actionsRemaining: number;
  keysCollected = 0;
  won = false;

  constructor(map: GameMap) {
    this.tiles = map.tiles.map((row) => row.slice());
    this.player = map.start;
    this.actionsRemaining = map.maxActions;
  }

  /** Opening the exit with the very last action is a win. */
  get lost(): boolean {
    return this.actionsRemaining === 0 && !this.won;
  }

  get over(): boolean {
    return this.won || this.lost;
  }

  /** Everything beyond the map counts as wall. */
  tileAt({ row, column }: Position): Tile {
    return this.tiles[row]?.[column] ?? Tile.Wall;
  }

  /** Moves one cell, picking up any key there. Returns whether that was a valid action. */
  move(direction: Direction): boolean {
    const destination = this.neighbour(direction);
    const tile = this.tileAt(destination);
    if (this.over || !isFloor(tile)) return false;
    if (tile === Tile.Key) {
      this.keysCollected++;
      this.makeFloor(destination);
    }
    this.player = destination;
    this.facing = direction;
    this.actionsRemaining--;
    return true;
  }

  /** Spends a key on the door or exit beside the player. Returns whether that was a valid action. */
  openDoor(): boolean {
    if (this.over || this.keysCollected === 0) return false;
    for (const direction of DIRECTIONS) {
      const cell = this.neighbour(direction);
      const tile = this.tileAt(cell);
      if (tile !== Tile.Door && tile !== Tile.Exit) continue;
      this.makeFloor(cell);
      this.keysCollected--;
      this.actionsRemaining--;
      this.won = tile === Tile.Exit;
      return true;
    }
    return false;
  }

  private neighbour(direction: Direction): Position {
    return { row: this.player.row + direction.rows, column: this.player.column + direction.columns };
  }

  private makeFloor({ row, column }: Position): void {
    this.tiles[row][column] = Tile.Floor;
  }
}
