@ Textures and lights a run of pixels, and keeps their depths. paint.ts has the signature and the brush's layout.
@
@ There are more quantities than registers, so the loop fetches some from the brush, two at a time. Its order leaves
@ time for each load and product.

        .syntax unified
        .arm

        .equ    TO_DEPTHS, 32           @ then the step of nearness
        .equ    LIGHT_STEPS, 40
        .equ    WRAP, 48                @ then the pitch
        .equ    TEXELS, 56

        .section .text.paintRun, "ax", %progbits
        .global paintRun
        .type   paintRun, %function
paintRun:                               @ r0 brush, r1 row, r2 left, r3 count
        push    {r4-r11, lr}
        mov     r12, r0
        ldmia   r0, {r4-r11}
        ldr     lr, [r12, #TO_DEPTHS + 4]
        mla     r4, r8, r1, r4
        mla     r5, r9, r1, r5
        ldrd    r8, r9, [r12, #LIGHT_STEPS]
        mla     r6, r10, r1, r6
        mla     r0, r11, r1, r7
        add     r10, sp, #36
        ldr     r7, [r12, #TEXELS]
        mla     r4, lr, r2, r4          @ nearness
        add     r0, r0, r2, lsl #2      @ the pixel's address
        mla     r5, r8, r2, r5          @ red and blue light
        mla     r6, r9, r2, r6          @ green light
        ldrd    r8, r9, [r12, #WRAP]
        ldmia   r10, {r1, r2, lr}       @ the place in the texture, its step, and the haze

1:      ldrd    r10, r11, [r12, #TO_DEPTHS]
        and     r8, r8, r1, lsr #8
        smuad   r8, r8, r9              @ v * pitch + u
        add     r1, r1, r2
        lsr     r9, r5, #24
        str     r4, [r0, r10]
        ldr     r8, [r7, r8, lsl #2]
        add     r4, r4, r11
        uxth    r10, r5
        subs    r3, r3, #1
        smulwb  r9, r8, r9              @ red needs no mask, as the channels below it add less than one shade
        uxtb    r11, r8
        uxtb    r8, r8, ror #8
        smlawb  r10, r10, r11, lr       @ blue, and the haze
        bic     r9, r9, #255
        smlawb  r11, r6, r8, r9         @ green, under red
        ldrd    r8, r9, [r12, #LIGHT_STEPS]
        add     r10, r10, r11, lsl #8
        str     r10, [r0], #4
        add     r5, r5, r8
        add     r6, r6, r9
        ldrd    r8, r9, [r12, #WRAP]
        bne     1b
        pop     {r4-r11, pc}
