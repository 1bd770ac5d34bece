@ Copies the opaque runs of an image. runs.ts describes them.

        .syntax unified
        .arm

@ Reads the next run and jumps to the case for its length. Each case ends with its own copy of this, since in a
@ ragged sprite a branch back would be one instruction in nine.
        .macro  next_run
        ldrh    r4, [r2], #2            @ transparent pixels to skip
        ldrh    r12, [r2], #2           @ opaque pixels to copy
        add     r0, r0, r4, lsl #2
        add     r1, r1, r4, lsl #2
        cmp     r12, #8
        addls   pc, lr, r12, lsl #6
        b       .Llong
        .endm

        .macro  copy_through last
        .balign 64
        ldmia   r1!, {r4-\last}
        stmia   r0!, {r4-\last}
        next_run
        .endm

        .section .text.copyRuns, "ax", %progbits
        .global copyRuns
        .type copyRuns, %function
copyRuns:                               @ r0 to, r1 from, r2 runs, r3 rows, [sp] toGap, [sp, #4] fromGap
        push    {r4-r11, lr}
        adr     lr, .Lcases
        next_run

.Llong:
        ldmia   r1!, {r4-r11}
        stmia   r0!, {r4-r11}
        sub     r12, r12, #8
        cmp     r12, #8
        bhi     .Llong
        add     pc, lr, r12, lsl #6

        .balign 64
.Lcases:
        ldrd    r4, r5, [sp, #36]       @ a length of 0 ends the row
        add     r0, r0, r4
        add     r1, r1, r5
        subs    r3, r3, #1
        popeq   {r4-r11, pc}
        next_run

        .balign 64
        ldr     r4, [r1], #4
        str     r4, [r0], #4
        next_run

        copy_through r5
        copy_through r6
        copy_through r7
        copy_through r8
        copy_through r9
        copy_through r10
        copy_through r11
