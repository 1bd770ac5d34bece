/** The keyboard, gamepads and the pointer, as the bench's buttons. */
import type { DeviceInfo } from "../protocol.ts";

/** What each key is on a pad or a joystick. The letters are those that stand for the pad on the serial line. */
const KEYS: Record<string, string[]> = {
  arrowup: ["up"],
  arrowdown: ["down"],
  arrowleft: ["left"],
  arrowright: ["right"],
  enter: ["start", "centre"],
  " ": ["a", "centre"],
  backspace: ["select"],
  e: ["select"],
  s: ["start"],
  ...Object.fromEntries([..."abxylr"].map((letter) => [letter, [letter]])),
};

/** By the place of each button in the standard gamepad layout. */
const GAMEPAD = [
  "b",
  "a",
  "y",
  "x",
  "l",
  "r",
  "",
  "",
  "select",
  "start",
  "",
  "",
  "up",
  "down",
  "left",
  "right",
];
const STICK = [
  ["left", "right"],
  ["up", "down"],
];
const STICK_THRESHOLD = 0.5;

export class Controls {
  private devices: readonly DeviceInfo[] = [];
  /** The button that each key, pointer or gamepad button is holding. */
  private readonly holders = new Map<string, string>();

  constructor(private readonly onChange: (name: string, down: boolean) => void) {
    // In the capture phase, as the terminal keeps the keys that it is sent to itself.
    addEventListener("keydown", (event) => this.keyDown(event), { capture: true });
    addEventListener("keyup", (event) => this.set(event.code, undefined), { capture: true });
    addEventListener("blur", () => this.releaseAll());
    this.pollGamepads();
  }

  connect(devices: readonly DeviceInfo[]): void {
    this.holders.clear();
    this.devices = devices;
  }

  /** Makes an element a button that the pointer can hold. */
  bind(element: HTMLElement, name: string): void {
    element.dataset.button = name;
    element.onpointerdown = (event) => {
      event.preventDefault();
      element.setPointerCapture(event.pointerId);
      this.set(`pointer ${event.pointerId}`, name);
    };
    element.onlostpointercapture = (event) => this.set(`pointer ${event.pointerId}`, undefined);
  }

  /** The digit key of a push button. */
  keyOf(device: DeviceInfo): number {
    return this.devices.filter(({ kind }) => kind === "button").indexOf(device) + 1;
  }

  private keyDown(event: KeyboardEvent): void {
    const isTyping = event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    const isClicking = event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
    if (isClicking || event.ctrlKey || event.metaKey || event.altKey) return;
    const numbered = this.devices.find(
      (device) => device.kind === "button" && `${this.keyOf(device)}` === event.key,
    );
    if (isTyping) {
      // A game on the terminal has buttons too. The digit is typed as well, and on the keypad it is only typed.
      if (numbered && event.location !== KeyboardEvent.DOM_KEY_LOCATION_NUMPAD)
        this.set(event.code, numbered.name);
      return;
    }
    const name = numbered?.name ?? this.buttonFor(KEYS[event.key.toLowerCase()] ?? []);
    if (name === undefined) return;
    event.preventDefault();
    this.set(event.code, name);
  }

  /** On the first device that has one of these. */
  private buttonFor(roles: readonly string[]): string | undefined {
    const buttons = this.devices.flatMap((device) => Object.entries(device.buttons));
    return buttons.find(([role]) => role !== "" && roles.includes(role.toLowerCase()))?.[1];
  }

  private pollGamepads(): void {
    const down = new Set<string>();
    for (const gamepad of navigator.getGamepads()) {
      gamepad?.buttons.forEach(({ pressed }, index) => pressed && down.add(GAMEPAD[index]));
      gamepad?.axes.slice(0, STICK.length).forEach((tilt, axis) => {
        if (Math.abs(tilt) > STICK_THRESHOLD) down.add(STICK[axis][tilt < 0 ? 0 : 1]);
      });
    }
    for (const role of GAMEPAD) {
      this.set(
        `gamepad ${role}`,
        down.has(role) ? this.buttonFor(role === "a" ? KEYS[" "] : [role]) : undefined,
      );
    }
    requestAnimationFrame(() => this.pollGamepads());
  }

  private releaseAll(): void {
    for (const holder of [...this.holders.keys()]) this.set(holder, undefined);
  }

  /** A button is down while anything holds it. */
  private set(holder: string, name: string | undefined): void {
    const before = this.holders.get(holder);
    if (before === name) return;
    const isHeld = (button: string): boolean => [...this.holders.values()].includes(button);
    this.holders.delete(holder);
    if (before !== undefined && !isHeld(before)) this.change(before, false);
    if (name === undefined) return;
    if (!isHeld(name)) this.change(name, true);
    this.holders.set(holder, name);
  }

  private change(name: string, down: boolean): void {
    document.querySelector(`[data-button="${CSS.escape(name)}"]`)?.classList.toggle("held", down);
    this.onChange(name, down);
  }
}
