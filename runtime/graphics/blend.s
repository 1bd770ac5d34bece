@ Blends rectangles of pixels. blend.ts has the signature.
@
@ A multiplication serves two of a pixel's bytes, each in a half of the word. `sel` then takes blue and red from one
@ product, and green and alpha from the other.

        .syntax unified
        .arm

        .equ    COUNT, 0                @ the frame, from sp
        .equ    ROWS, 4
        .equ    TO_GAP, 44              @ these two come as pitches
        .equ    FROM_GAP, 48
        .equ    BLEND, 52
        .equ    FACTOR, 56
        .equ    ADDEND, 60
        .equ    SELECT_EVEN_BYTES, 5 << 16

        .section .text.blendRows, "ax", %progbits
        .global blendRows
        .type   blendRows, %function
blendRows:                              @ r0 to, r1 from, r2 count, r3 rows
        push    {r2-r11, lr}
        ldr     r4, [sp, #TO_GAP]
        ldr     r5, [sp, #FROM_GAP]
        sub     r4, r4, r2, lsl #2
        sub     r5, r5, r2, lsl #2
        str     r4, [sp, #TO_GAP]
        str     r5, [sp, #FROM_GAP]
        msr     cpsr_s, #SELECT_EVEN_BYTES
        ldr     r4, [sp, #BLEND]
        ldr     pc, [pc, r4, lsl #2]
        .word   0, .Lfade, .Llay, .Llay_faintly, .Lmix, .Ladd

@ Runs one macro for every four pixels of each row, and another for each that is left. They leave their results from r8 up.
        .macro  each_pixel four, one
1:      ldr     r2, [sp, #COUNT]
        subs    r2, r2, #4
        blo     3f
2:      \four
        subs    r2, r2, #4
        stmia   r0!, {r8-r11}
        bhs     2b
3:      adds    r2, r2, #4
        beq     5f
4:      \one
        subs    r2, r2, #1
        str     r8, [r0], #4
        bne     4b
5:      ldr     r2, [sp, #ROWS]
        ldr     r8, [sp, #TO_GAP]
        ldr     r9, [sp, #FROM_GAP]
        subs    r2, r2, #1
        str     r2, [sp, #ROWS]
        add     r0, r0, r8
        add     r1, r1, r9
        bne     1b
        pop     {r2-r11, pc}
        .endm

@ smlawb drops the low 16 bits of its product. So with the bytes doubled, by this mask, and the factor shifted by 7,
@ blue and red come out where they belong. The factor is in lr, and shifted in r12.
        .macro  load_factor
        ldr     lr, [sp, #FACTOR]
        ldr     r3, =0x01fe01fe
        lsl     r12, lr, #7
        .endm

        .macro  fade_two first, second
        and     r6, r3, \first, lsl #1
        and     r7, r3, \second, lsl #1
        uxtb16  \first, \first, ror #8
        uxtb16  \second, \second, ror #8
        smlawb  r6, r6, r12, r4
        smlawb  r7, r7, r12, r4
        mla     \first, \first, lr, r5
        mla     \second, \second, lr, r5
        sel     \first, r6, \first
        sel     \second, r7, \second
        .endm
        .macro  fade_four
        ldmia   r1!, {r8-r11}
        pld     [r1, #64]
        fade_two r8, r9
        fade_two r10, r11
        .endm
        .macro  fade_one
        ldr     r8, [r1], #4
        fade_two r8, r9
        .endm

.Lfade:
        ldr     r5, [sp, #ADDEND]
        load_factor
        uxtb16  r4, r5
        sub     r5, r5, r4
        each_pixel fade_four, fade_one

        .macro  lay pixel, under
        sub     lr, r3, \pixel, lsr #24
        uxtb16  r12, \under
        uxtb16  \under, \under, ror #8
        mul     r12, r12, lr
        mul     \under, \under, lr
        lsr     r12, r12, #8
        sel     \under, r12, \under
        add     \under, \under, \pixel
        .endm
        .macro  lay_four
        ldmia   r0, {r8-r11}
        ldmia   r1!, {r4-r7}
        lay     r4, r8
        lay     r5, r9
        lay     r6, r10
        lay     r7, r11
        .endm
        .macro  one_by blend
        ldr     r4, [r1], #4
        ldr     r8, [r0]
        \blend  r4, r8
        .endm
        .macro  lay_one
        one_by  lay
        .endm

.Llay:
        mov     r3, #256
        each_pixel lay_four, lay_one

@ Adds a share of the difference to the pixel beneath. Its other bytes lie below the two that count, where they only
@ sway the rounding.
        .macro  mix pixel, under
        ands    r6, r3, \pixel, lsl #1  @ the carry is set if it is opaque
        and     r7, r3, \under, lsl #1
        uxtb16  \pixel, \pixel, ror #8
        sub     r6, r6, r7
        uxtb16  r7, \under, ror #8
        sub     \pixel, \pixel, r7
        smlawb  r6, r6, r12, \under
        mla     \pixel, \pixel, lr, \under
        selcs   \under, r6, \pixel
        .endm

@ For a blend that leaves room for only two pixels of the image at a time.
        .macro  four_by blend
        ldmia   r1!, {r4, r5}
        ldmia   r0, {r8-r11}
        \blend  r4, r8
        \blend  r5, r9
        ldmia   r1!, {r4, r5}
        \blend  r4, r10
        \blend  r5, r11
        .endm
        .macro  mix_four
        four_by mix
        .endm
        .macro  mix_one
        one_by  mix
        .endm

.Lmix:
        load_factor
        each_pixel mix_four, mix_one

        .macro  lay_faintly pixel, under
        uxtb16  r6, \pixel, ror #8
        mul     r6, r6, lr
        uxtb16  \pixel, \pixel
        uxtb16  r12, \under, ror #8
        add     r7, r6, r6, lsr #8      @ the alpha in 255ths, or white on white would overflow
        mul     \pixel, \pixel, lr
        sub     r7, r3, r7, lsr #24
        uxtb16  \under, \under
        mla     \under, \under, r7, \pixel
        mla     r6, r12, r7, r6
        lsr     \under, \under, #8
        sel     \under, \under, r6
        .endm
        .macro  lay_faintly_four
        four_by lay_faintly
        .endm
        .macro  lay_faintly_one
        one_by  lay_faintly
        .endm

.Llay_faintly:
        ldr     lr, [sp, #FACTOR]
        mov     r3, #256
        each_pixel lay_faintly_four, lay_faintly_one

        .macro  add_four
        ldmia   r0, {r8-r11}
        ldmia   r1!, {r4-r7}
        uqadd8  r8, r8, r4
        uqadd8  r9, r9, r5
        uqadd8  r10, r10, r6
        uqadd8  r11, r11, r7
        .endm
        .macro  add_one
        ldr     r4, [r1], #4
        ldr     r8, [r0]
        uqadd8  r8, r8, r4
        .endm

.Ladd:
        each_pixel add_four, add_one
