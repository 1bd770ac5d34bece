// The least that runs a C program on QEMU's boards. The build defines PERIPHERALS.
#include "bench.h"

#define REGISTER(offset) (*(volatile uint32_t *)(PERIPHERALS + (offset)))
enum { TIMER_LOW = 0x3004, UART_DATA = 0x201000, PM_RSTC = 0x10001c, PM_RSTS = 0x100020, PM_WDOG = 0x100024 };
enum { PM_PASSWORD = 0x5a000000, PM_HALT = 0x555, PM_FULL_RESET = 0x20 };

int main(void);

uint32_t micros(void) { return REGISTER(TIMER_LOW); }

static void print_digits(unsigned long long value) {
  if (value >= 10) print_digits(value / 10);
  REGISTER(UART_DATA) = '0' + value % 10;
}

void print_number(long long value) {
  if (value < 0) REGISTER(UART_DATA) = '-';
  print_digits(llabs(value));
  REGISTER(UART_DATA) = '\n';
}

void run_main(void) {
  uint32_t start = micros();
  main();
  print_number(micros() - start);
  REGISTER(PM_RSTS) = PM_PASSWORD | PM_HALT;
  REGISTER(PM_WDOG) = PM_PASSWORD | 10;
  REGISTER(PM_RSTC) = PM_PASSWORD | PM_FULL_RESET;
  for (;;) __asm__("wfi");
}

// The linker's default script puts `.init` first, at 0x8000. QEMU's memory starts out as zeros.
__attribute__((naked, section(".init"))) void _start(void) {
#if __ARM_ARCH >= 7
  __asm__("mrc p15, 0, r0, c0, c0, 5; tst r0, #3; 1: wfine; bne 1b"); // park the other cores
#endif
  __asm__("mov r0, #0xf00000; mcr p15, 0, r0, c1, c0, 2; mov r0, #0x40000000; vmsr fpexc, r0"); // VFP on
  __asm__("mov sp, #0x8000000; b run_main");
}
