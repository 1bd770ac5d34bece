@ The four functions that gcc expects even of a freestanding C program. A project may bring its own.
        .syntax unified

        .section .text.memmove, "ax"
        .weak   memcpy, memmove
memcpy:
memmove:
        cmp     r0, r1
        bhi     3f
        mov     ip, r0
        orr     r3, r0, r1
        tst     r3, #3
        bne     2f
1:      subs    r2, r2, #4              @ whole words, while both are aligned
        ldrhs   r3, [r1], #4
        strhs   r3, [ip], #4
        bhs     1b
        add     r2, r2, #4
2:      subs    r2, r2, #1
        ldrbhs  r3, [r1], #1
        strbhs  r3, [ip], #1
        bhs     2b
        bx      lr
3:      orr     r3, r0, r1              @ backwards, in case they overlap
        orr     r3, r3, r2
        tst     r3, #3
        bne     5f
4:      subs    r2, r2, #4
        ldrhs   r3, [r1, r2]
        strhs   r3, [r0, r2]
        bhs     4b
        bx      lr
5:      subs    r2, r2, #1
        ldrbhs  r3, [r1, r2]
        strbhs  r3, [r0, r2]
        bhs     5b
        bx      lr

        .section .text.memset, "ax"
        .weak   memset
memset:
1:      subs    r2, r2, #1
        strbhs  r1, [r0, r2]
        bhs     1b
        bx      lr

        .section .text.memcmp, "ax"
        .weak   memcmp
memcmp: mov     ip, r0
        mov     r0, #0
1:      subs    r2, r2, #1
        bxlo    lr
        ldrb    r0, [ip], #1
        ldrb    r3, [r1], #1
        subs    r0, r0, r3
        beq     1b
        bx      lr
