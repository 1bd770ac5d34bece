@ Copies the opaque runs of an image. runs.ts describes them.

        .syntax unified
        .arm

        .section .text.copyRuns, "ax", %progbits
        .global copyRuns
        .type copyRuns, %function
copyRuns:                               @ r0 to, r1 from, r2 runs, r3 rows, [sp] toGap, [sp, #4] fromGap
        push    {r4-r11, lr}
.Lrun:
        ldrh    r4, [r2], #2            @ transparent pixels to skip
        ldrh    r12, [r2], #2           @ opaque pixels to copy
        add     r0, r0, r4, lsl #2
        add     r1, r1, r4, lsl #2
.Lrest:
        cmp     r12, #8
        addls   pc, pc, r12, lsl #4     @ to the case for this count: each is four words long
        b       .Llong

        ldr     r4, [sp, #36]           @ a count of 0 ends the row
        ldr     r5, [sp, #40]
        b       .Lnext_row
        nop

        ldr     r4, [r1], #4
        str     r4, [r0], #4
        b       .Lrun
        nop

        ldmia   r1!, {r4-r5}
        stmia   r0!, {r4-r5}
        b       .Lrun
        nop

        ldmia   r1!, {r4-r6}
        stmia   r0!, {r4-r6}
        b       .Lrun
        nop

        ldmia   r1!, {r4-r7}
        stmia   r0!, {r4-r7}
        b       .Lrun
        nop

        ldmia   r1!, {r4-r8}
        stmia   r0!, {r4-r8}
        b       .Lrun
        nop

        ldmia   r1!, {r4-r9}
        stmia   r0!, {r4-r9}
        b       .Lrun
        nop

        ldmia   r1!, {r4-r10}
        stmia   r0!, {r4-r10}
        b       .Lrun
        nop

        ldmia   r1!, {r4-r11}
        stmia   r0!, {r4-r11}
        b       .Lrun

.Llong:
        sub     r12, r12, #8
.Leight:
        ldmia   r1!, {r4-r11}
        stmia   r0!, {r4-r11}
        subs    r12, r12, #8
        bgt     .Leight
        add     r12, r12, #8            @ from 1 to 8 are left
        b       .Lrest

.Lnext_row:
        add     r0, r0, r4
        add     r1, r1, r5
        subs    r3, r3, #1
        bne     .Lrun
        pop     {r4-r11, pc}
