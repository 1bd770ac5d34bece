// What a benchmark's C half gets besides newlib. `board.c` calls its `main`, and prints how long that took.
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/** Prints a line. */
void print_number(long long value);
/** The system timer. */
uint32_t micros(void);
