@ Filling and copying words with stm and ldm. words.ts has the signatures.
@
@ A row goes 32 words to a turn. What is left is the low five bits of the count, which are shifted into the
@ carry and sign flags two at a time.
@
@ A long row first takes single words up to a 32-byte boundary of its destination, so that each stm is one burst
@ to one cache line. A long copy also asks for its source ahead, as the ARM1176 prefetches no data by itself.
@ Both would cost a short row more than they save.

        .syntax unified
        .arm

        .equ    LONG_ROW, 128                   @ words
        .equ    AHEAD, 96                       @ bytes: three lines

@ Fills r12 words. Then it goes on to the next row at a label, or returns.
        .macro  fill_row next
1:      subs    r12, r12, #32
        stmiahs r0!, {r2, r4-r10}
        stmiahs r0!, {r2, r4-r10}
        stmiahs r0!, {r2, r4-r10}
        stmiahs r0!, {r2, r4-r10}
        bhi     1b
        beq     2f
        movs    r12, r12, lsl #28
        stmiacs r0!, {r2, r4-r10}
        stmiacs r0!, {r2, r4-r10}
        stmiami r0!, {r2, r4-r10}
        movs    r12, r12, lsl #2
        stmiacs r0!, {r4-r7}
        stmiami r0!, {r4, r5}
        movs    r12, r12, lsl #2
        strcs   r2, [r0], #4
2:      add     r0, r0, lr
        subs    r3, r3, #1
        movne   r12, r1
        bne     \next
        pop     {r4-r10, pc}
        .endm

        .section .text.fillWords, "ax", %progbits
        .global fillWords
        .type fillWords, %function
fillWords:                              @ r0 address, r1 count, r2 value
        mov     r3, #1
        b       .Lfill

        .global fillRows
        .type fillRows, %function
fillRows:                               @ r3 rows, [sp] pitch
        ldr     r12, [sp]
.Lfill:
        rsbs    r1, r1, #7
        blo     .Lfill_wide
        add     r1, pc, r1, lsl #2      @ a narrow row starts part of the way down these stores
        bx      r1
        str     r2, [r0, #24]
        str     r2, [r0, #20]
        str     r2, [r0, #16]
        str     r2, [r0, #12]
        str     r2, [r0, #8]
        str     r2, [r0, #4]
        str     r2, [r0]
        add     r0, r0, r12
        subs    r3, r3, #1
        bxne    r1
        bx      lr
.Lfill_wide:
        rsb     r1, r1, #7
        push    {r4-r10, lr}
        sub     lr, r12, r1, lsl #2     @ from the end of a row to the start of the next
        mov     r4, r2
        mov     r5, r2
        mov     r6, r2
        mov     r7, r2
        mov     r8, r2
        mov     r9, r2
        mov     r10, r2
        mov     r12, r1
        cmp     r1, #LONG_ROW
        bhs     .Lfill_long
.Lfill_short:
        fill_row .Lfill_short
.Lfill_long:
        tst     r0, #31
        strne   r2, [r0], #4
        subne   r12, r12, #1
        bne     .Lfill_long
        fill_row .Lfill_long

@ Copies 16 words, if the condition holds.
        .macro  copy_16 condition
        ldmia\condition r1!, {r4-r11}
        stmia\condition r0!, {r4-r11}
        ldmia\condition r1!, {r4-r11}
        stmia\condition r0!, {r4-r11}
        .endm

        .macro  copy_rest
        movs    r12, r12, lsl #28
        copy_16 cs
        ldmiami r1!, {r4-r11}
        stmiami r0!, {r4-r11}
        movs    r12, r12, lsl #2
        ldmiacs r1!, {r4-r7}
        stmiacs r0!, {r4-r7}
        ldmiami r1!, {r4, r5}
        stmiami r0!, {r4, r5}
        movs    r12, r12, lsl #2
        ldrcs   r4, [r1], #4
        strcs   r4, [r0], #4
        .endm

@ Goes on to the next row at a label, or returns.
        .macro  copy_next row
        add     r0, r0, lr
        add     r1, r1, r2
        subs    r3, r3, #1
        ldrne   r12, [sp]
        bne     \row
        pop     {r2, r4-r11, pc}
        .endm

        .section .text.copyWords, "ax", %progbits
        .global copyWords
        .type copyWords, %function
copyWords:                              @ r0 to, r1 from, r2 count
        cmp     r2, #8
        bhs     .Lcopy_one_row
        movs    r2, r2, lsl #30
        ldmiacs r1!, {r3, r12}
        stmiacs r0!, {r3, r12}
        ldmiacs r1!, {r3, r12}
        stmiacs r0!, {r3, r12}
        ldmiami r1!, {r3, r12}
        stmiami r0!, {r3, r12}
        movs    r2, r2, lsl #2
        ldrcs   r3, [r1]
        strcs   r3, [r0]
        bx      lr
.Lcopy_one_row:
        push    {r2, r4-r11, lr}
        mov     r3, #1
        b       .Lcopy_row

        .global copyRows
        .type copyRows, %function
copyRows:                               @ r3 rows, [sp] toPitch, [sp, #4] fromPitch
        push    {r2, r4-r11, lr}
        ldr     lr, [sp, #40]
        ldr     r12, [sp, #44]
        sub     lr, lr, r2, lsl #2      @ the gaps between rows
        sub     r2, r12, r2, lsl #2
.Lcopy_row:
        ldr     r12, [sp]               @ the count, for which no register is left
        cmp     r12, #LONG_ROW
        bhs     .Lcopy_long
.Lcopy_32:
        subs    r12, r12, #32
        blo     .Lcopy_rest
        copy_16 al
        copy_16 al
        bne     .Lcopy_32
        copy_next .Lcopy_32
.Lcopy_rest:
        copy_rest
        copy_next .Lcopy_32
.Lcopy_long:
        pld     [r1, #32]
        pld     [r1, #64]
.Lcopy_align:
        tst     r0, #31
        ldrne   r4, [r1], #4
        subne   r12, r12, #1
        strne   r4, [r0], #4
        bne     .Lcopy_align
        sub     r12, r12, #32
.Lcopy_ahead:
        .rept   4
        ldmia   r1!, {r4-r11}
        pld     [r1, #AHEAD - 32]
        stmia   r0!, {r4-r11}
        .endr
        subs    r12, r12, #32
        bhs     .Lcopy_ahead
        copy_rest
        copy_next .Lcopy_long
