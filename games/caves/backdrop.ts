import { Game } from "./game.ts";
import { ahead, headingTo } from "./grid.ts";
import { Monster, RISING_TIME, type Species, SPIDER, TROLL } from "./monsters.ts";
import { View } from "./view.ts";

const SEED = 1;

/** What lies behind the title: a game that is never played, in which some monsters wait. */
export class Backdrop {
  private readonly game = new Game(SEED);
  private readonly view = new View(this.game.level);

  constructor() {
    this.add(TROLL, 0, 3.1);
    this.add(SPIDER, 0.45, 2.9);
    this.add(SPIDER, -0.35, 3.9);
  }

  draw(age: number): void {
    const { level } = this.game;
    level.time++;
    for (const monster of level.monsters) monster.time++;
    this.view.draw(this.game, age);
  }

  private add(species: Species, turn: number, distance: number): void {
    const { player, level } = this.game;
    const place = ahead(player, player.heading + turn, distance);
    const monster = new Monster(species, place, headingTo(place, player), 1);
    monster.time = RISING_TIME;
    level.monsters.push(monster);
  }
}
