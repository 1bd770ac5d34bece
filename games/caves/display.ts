import type { Game } from "./game.ts";
import { Minimap } from "./minimap.ts";
import { drawStatus } from "./panels.ts";
import { View } from "./view.ts";

/** Draws whole frames of a game, and follows it from cave to cave. */
export class Display {
  private view: View;
  private minimap: Minimap;

  constructor(private readonly game: Game) {
    this.view = new View(game.level);
    this.minimap = new Minimap(game.level);
  }

  draw(): void {
    const { game } = this;
    if (this.view.level !== game.level) {
      this.view = new View(game.level);
      this.minimap = new Minimap(game.level);
    }
    this.view.draw(game, game.level.time);
    this.minimap.draw(game);
    drawStatus(game);
  }
}
