@ Makes each call in the table `calls`, and writes what came back to the file named at `results_file`.
@
@ A call is: the function, the number of words on the stack, r0-r3, d0-d7, and those words. The table ends in 0.
@ A result is: d0-d3, r0-r3, and 8 bytes that are 0 if the callee-saved registers and sp were preserved.
    .syntax unified
    .section .boot, "ax"
    .equ    RESULTS, 0x10000000
    .equ    STACK, 0x0f000000

    .global _start
_start:
    mrc     p15, 0, r0, c0, c0, 5
    tst     r0, #3
    beq     1f
0:  wfi
    b       0b
1:  mov     r0, #0xf00000
    mcr     p15, 0, r0, c1, c0, 2
    mcr     p15, 0, r0, c7, c5, 4
    mov     r0, #0x40000000
    vmsr    fpexc, r0
    adr     r0, vectors
    mcr     p15, 0, r0, c12, c0, 0
    ldr     r4, =calls
    mov     r5, #RESULTS

next_call:
    ldm     r4!, {ip, lr}
    cmp     ip, #0
    beq     finish
    mov     sp, #STACK
    stmib   sp, {r4, r5, lr}
    ldm     r4!, {r0-r3}
    vldm    r4!, {d0-d7}
    sub     sp, sp, lr, lsl #2
    b       3f
2:  ldr     r6, [r4, lr, lsl #2]
    str     r6, [sp, lr, lsl #2]
3:  subs    lr, lr, #1
    bpl     2b
    adr     lr, markers
    vldm    lr, {d8-d15}
    ldm     lr, {r4-r11}
    blx     ip

    mov     ip, #STACK
    ldr     lr, [ip, #12]
    sub     ip, ip, lr, lsl #2
    sub     ip, ip, sp
    push    {r4-r11}
    vpush   {d8-d15}
    mov     r4, #STACK
    ldmib   r4, {r4, r5, r6}
    add     r4, r4, #80
    add     r4, r4, r6, lsl #2
    vstm    r5!, {d0-d3}
    stm     r5!, {r0-r3}
    adr     r1, markers
    mov     r0, #0
4:  and     r2, r0, #63
    ldr     r2, [r1, r2]
    ldr     r3, [sp, r0]
    eor     r2, r2, r3
    orr     ip, ip, r2
    add     r0, r0, #4
    cmp     r0, #96
    bne     4b
    str     ip, [r5], #8
    b       next_call

@ Wasm may put a double at an odd address, which our compiler never does and VFP refuses. As an operating
@ system would, this does such a vldr or vstr in software.
data_abort:
    ldr     sp, =STACK + 0x1000
    sub     sp, sp, #64
    stm     sp, {r0-r14}^
    ldr     r0, [lr, #-8]
    ldr     r1, =0x0fe00f00
    and     r1, r0, r1
    ldr     r2, =0x0d800b00         @ d0-d15, with an offset that is added
    cmp     r1, r2
    bne     fault
    and     r1, r0, #0xf0000
    ldr     r1, [sp, r1, lsr #14]
    and     r2, r0, #0xff
    add     r1, r1, r2, lsl #2      @ the address
    vpush   {d0-d15}
    and     r2, r0, #0xf000
    add     r2, sp, r2, lsr #9      @ the saved register
    tst     r0, #0x100000
    moveq   r3, r1
    moveq   r1, r2
    moveq   r2, r3
    ldr     r3, [r1]
    ldr     r4, [r1, #4]
    str     r3, [r2]
    str     r4, [r2, #4]
    vpop    {d0-d15}
    ldm     sp, {r0-r7}
    subs    pc, lr, #4

@ Any other fault ends the run, and the missing results show which call caused it.
    .balign 32
vectors:
    .rept   4
    b       fault
    .endr
    b       data_abort
fault:
    mov     r4, #STACK
    ldr     r5, [r4, #8]
finish:
    mov     sp, #STACK
    ldr     r0, =results_file
    ldr     r1, [r0], #4
    mov     r2, #5                  @ "wb"
    push    {r1}
    push    {r0, r2}
    mov     r0, #1                  @ semihosting: open
    mov     r1, sp
    svc     0x123456
    mov     r1, #RESULTS
    sub     r2, r5, r1
    push    {r0-r2}
    mov     r0, #5                  @ write
    mov     r1, sp
    svc     0x123456
    mov     r0, #0x18               @ exit
    ldr     r1, =0x20026
    svc     0x123456

markers:
    .set    marker, 0x5a5a0101
    .rept   16
    .word   marker
    .set    marker, marker + 0x1010
    .endr
