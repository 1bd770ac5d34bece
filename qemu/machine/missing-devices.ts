/** Names the hardware that an image was using when it failed, if QEMU lacks it. */
import type { BoardModel } from "../boards.ts";

interface MissingDevice {
  readonly name: string;
  /** From the peripheral base. */
  readonly offset: number;
  /** What QEMU's stub for it is called in the trace, if it has one. */
  readonly stub?: string;
  readonly instead?: string;
}

const BY_SOFTWARE = "Drive the pins in software";

const MISSING: readonly MissingDevice[] = [
  { name: "the ARM timer", offset: 0xb400, stub: "bcm2835-sp804", instead: "Use the system timer" },
  { name: "the PCM (I2S) block", offset: 0x20_3000, stub: "bcm2835-i2s" },
  { name: "the SPI0 controller", offset: 0x20_4000, stub: "bcm2835-spi0", instead: BY_SOFTWARE },
  { name: "the I2C0 controller", offset: 0x20_5000, stub: "bcm2835-i2c0", instead: BY_SOFTWARE },
  { name: "the PWM block", offset: 0x20_c000, instead: "Switch the pin from a timer interrupt" },
  { name: "the I2C1 controller", offset: 0x80_4000, stub: "bcm2835-i2c1", instead: BY_SOFTWARE },
];

const REGISTER_BYTES = 0x100;

/** A sentence to add to an error, or "". `addresses` are the values that the image had in hand. */
export function blameMissingDevice(board: BoardModel, addresses: readonly number[], stub?: string): string {
  const isUsed = ({ offset }: MissingDevice): boolean =>
    addresses.some((address) => (address - board.peripheralBase - offset) >>> 0 < REGISTER_BYTES);
  const device = MISSING.find(isUsed) ?? MISSING.find((device) => stub && device.stub === stub);
  if (!device) return stub ? `\nIt uses ${stub}, which QEMU does not emulate.` : "";
  const advice = device.instead ? ` ${device.instead} instead.` : "";
  return `\nIt uses ${device.name}, which QEMU does not emulate.${advice}`;
}
