@ Repeats each pixel of a row two, three or four times. stretch.ts has the signature.
@
@ A turn loads a few pixels into registers that leave gaps, fills the gaps, and stores them all at once.

        .syntax unified
        .arm

        .macro  turn pixels, last
        stmia   r0!, {r3-\last}
        subs    r2, r2, #\pixels
        bgt     1b
        pop     {r4-r11, pc}
        .endm

        .section .text.repeatPixels, "ax", %progbits
        .global repeatPixels
        .type repeatPixels, %function
repeatPixels:                           @ r0 to, r1 from, r2 count, r3 times
        push    {r4-r11, lr}
        cmp     r3, #3
        beq     .Lthrice
        bhi     .Lfour_times
1:      ldmia   r1!, {r3, r5, r7, r9}
        mov     r4, r3
        mov     r6, r5
        mov     r8, r7
        mov     r10, r9
        turn    4, r10
.Lthrice:
1:      ldmia   r1!, {r3, r6, r9}
        mov     r4, r3
        mov     r5, r3
        mov     r7, r6
        mov     r8, r6
        mov     r10, r9
        mov     r11, r9
        turn    3, r11
.Lfour_times:
1:      ldmia   r1!, {r3, r7}
        mov     r4, r3
        mov     r5, r3
        mov     r6, r3
        mov     r8, r7
        mov     r9, r7
        mov     r10, r7
        turn    2, r10
