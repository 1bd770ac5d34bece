@ Integer division, for which ARMv6 has no instruction.
@
@ Both routines take the dividend in r0 and the divisor in r1, and give the quotient in r0 and the remainder in
@ r1. They change only r0-r3, ip and the flags. A divisor of 0 gives a quotient of 0, as on ARMv7.
@
@ Long division takes three instructions for each bit of the quotient, and starts at its highest possible bit.

    .syntax unified
    .section .text.divide, "ax"

    .global __drupe_sdiv
    .type __drupe_sdiv, %function
__drupe_sdiv:
    orrs    r2, r0, r1
    bpl     __drupe_udiv
    push    {r4, lr}
    eor     r4, r0, r1              @ the quotient's sign
    movs    ip, r0                  @ the remainder's sign
    rsbmi   r0, r0, #0
    cmp     r1, #0
    rsbmi   r1, r1, #0
    bl      __drupe_udiv            @ leaves ip alone
    cmp     r4, #0
    rsbmi   r0, r0, #0
    cmp     ip, #0
    rsbmi   r1, r1, #0
    pop     {r4, pc}

    .global __drupe_udiv
    .type __drupe_udiv, %function
__drupe_udiv:
    sub     r2, r1, #1
    cmp     r2, r0                  @ a divisor of 0 wraps, and so counts as too large
    movcs   r1, r0
    movcs   r0, #0
    bxcs    lr
    clz     r2, r0
    clz     r3, r1
    sub     r3, r2, r3
    add     r3, r3, #31             @ how many of the 32 steps to skip
    add     r3, r3, r3, lsl #1
    mov     r2, #0
    add     pc, pc, r3, lsl #2
    nop                             @ pc reads two instructions ahead

    .set    bit, 31
    .rept   32
    cmp     r0, r1, lsl #bit
    adc     r2, r2, r2
    subcs   r0, r0, r1, lsl #bit
    .set    bit, bit - 1
    .endr
    mov     r1, r0
    mov     r0, r2
    bx      lr
