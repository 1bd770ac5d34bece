import type { BoardModel } from "../boards.ts";
import type { Bench } from "../devices/bench.ts";
import { ArmTimer } from "./arm-timer.ts";
import type { Controller } from "./controller.ts";
import { GpioEvents } from "./gpio-events.ts";
import { I2C0, I2C1, I2c } from "./i2c.ts";
import { Pwm, PWM0, PWM1, PwmClock } from "./pwm.ts";
import { randomWords, Rng, Rng200 } from "./random.ts";
import { Spi } from "./spi.ts";

/** What a board has and QEMU lacks, or has differently in each version, or with nothing at its pins. */
export function controllersOf(board: BoardModel, { pins }: Bench, seed: number): Controller[] {
  const clock = new PwmClock(board);
  const words = randomWords(seed);
  return [
    ...[new GpioEvents(pins), new ArmTimer(), new Spi(pins), new I2c(I2C0, pins), new I2c(I2C1, pins)],
    ...[clock, new Pwm(PWM0, clock, pins)],
    ...(board.gic ? [new Pwm(PWM1, clock, pins), new Rng200(words)] : [new Rng(words)]),
  ];
}
