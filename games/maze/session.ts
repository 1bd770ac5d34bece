// What each button does, on each screen.
import type { PadButton } from "drupe";
import { DOWN, Game, LEFT, RIGHT, UP } from "./game.ts";
import type { GameMap } from "./map.ts";

/** A choice between two options. */
export class Menu {
  selected = 0;

  constructor(readonly options: readonly [string, string]) {}

  /** Moves the selector for Up or Down. Returns whether it moved. */
  steer(button: PadButton): boolean {
    const before = this.selected;
    if (button === "Up") this.selected = 0;
    if (button === "Down") this.selected = 1;
    return this.selected !== before;
  }
}

export type View =
  | { readonly kind: "main menu"; readonly menu: Menu }
  | { readonly kind: "playing"; readonly game: Game }
  | { readonly kind: "game menu"; readonly game: Game; readonly menu: Menu }
  | { readonly kind: "quit" };

function mainMenu(): View {
  return { kind: "main menu", menu: new Menu(["Start Game", "Quit Game"]) };
}

/** Everything from switching on to quitting. */
export class Session {
  view = mainMenu();

  constructor(private readonly map: GameMap) {}

  /** Returns whether the press changed anything, and so whether the screen must be drawn again. */
  press(button: PadButton): boolean {
    const { view } = this;
    switch (view.kind) {
      case "main menu":
        if (button !== "A") return view.menu.steer(button);
        return this.show(view.menu.selected === 0 ? this.newGame() : { kind: "quit" });
      case "playing":
        return view.game.over ? this.show(mainMenu()) : this.play(view.game, button);
      case "game menu":
        if (button === "Start") return this.show({ kind: "playing", game: view.game });
        if (button !== "A") return view.menu.steer(button);
        return this.show(view.menu.selected === 0 ? this.newGame() : mainMenu());
      case "quit":
        return false;
    }
  }

  private play(game: Game, button: PadButton): boolean {
    switch (button) {
      case "Up":
        return game.move(UP);
      case "Down":
        return game.move(DOWN);
      case "Left":
        return game.move(LEFT);
      case "Right":
        return game.move(RIGHT);
      case "A":
        return game.openDoor();
      case "Start":
        return this.show({ kind: "game menu", game, menu: new Menu(["Restart Game", "Quit"]) });
      default:
        return false;
    }
  }

  private newGame(): View {
    return { kind: "playing", game: new Game(this.map) };
  }

  private show(view: View): true {
    this.view = view;
    return true;
  }
}
