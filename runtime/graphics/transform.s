@ Walks a straight line through an image, and puts its pixels in a row. transform.ts has the signature.
@
@ The place (u, v) and its steps have 16 bits of fraction, so smultb finds the row from the top half of v.

        .syntax unified
        .arm

        .macro  locate_two first, second
        smultb  \first, r3, r7
        add     r3, r3, r5
        smultb  \second, r3, r7
        add     r3, r3, r5
        add     \first, \first, r2, lsr #16
        add     r2, r2, r4
        add     \second, \second, r2, lsr #16
        add     r2, r2, r4
        .endm

        .macro  walk put_four, put_one
        subs    r1, r1, #4
        blo     2f
1:      locate_two r8, r9
        locate_two r10, r11
        ldr     r8, [r6, r8, lsl #2]
        ldr     r9, [r6, r9, lsl #2]
        ldr     r10, [r6, r10, lsl #2]
        ldr     r11, [r6, r11, lsl #2]
        \put_four
        subs    r1, r1, #4
        bhs     1b
2:      adds    r1, r1, #4
        popeq   {r4-r11, pc}
3:      smultb  r8, r3, r7
        add     r3, r3, r5
        add     r8, r8, r2, lsr #16
        add     r2, r2, r4
        ldr     r8, [r6, r8, lsl #2]
        \put_one
        subs    r1, r1, #1
        bne     3b
        pop     {r4-r11, pc}
        .endm

        .macro  store_four
        stmia   r0!, {r8-r11}
        .endm
        .macro  store_one
        str     r8, [r0], #4
        .endm

        .macro  stamp pixel, back
        cmp     \pixel, #0
        strne   \pixel, [r0, #-\back]
        .endm
        .macro  stamp_four
        add     r0, r0, #16
        stamp   r8, 16
        stamp   r9, 12
        stamp   r10, 8
        stamp   r11, 4
        .endm
        .macro  stamp_one
        add     r0, r0, #4
        stamp   r8, 4
        .endm

        .section .text.sampleRow, "ax", %progbits
        .global sampleRow
        .type   sampleRow, %function
sampleRow:                              @ r0 to, r1 count, r2 u, r3 v
        push    {r4-r11, lr}
        add     r12, sp, #36
        ldmia   r12, {r4-r8}            @ the steps of u and v, the image, its pitch in pixels, and whether to stamp
        cmp     r8, #0
        bne     .Lstamp
        walk    store_four, store_one
.Lstamp:
        walk    stamp_four, stamp_one
