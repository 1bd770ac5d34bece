@ For mark.ts: the machine's stack and registers, and the loop that decides how long a pause is.
        .syntax unified

@ saveRegisters(address): stores the eight callee-saved registers there, and gives the stack pointer.
        .section .text.saveRegisters, "ax"
        .global saveRegisters
        .type   saveRegisters, %function
saveRegisters:
        stmia   r0, {r4-r11}
        mov     r0, sp
        bx      lr

@ stackBase(): the address that the program's stack grows down from.
        .section .text.stackBase, "ax"
        .global stackBase
        .type   stackBase, %function
stackBase:
        ldr     r0, =__stack_end
        bx      lr
        .ltorg

@ Takes the field at an offset into the block r8. If it points to an unmarked block, marks and pushes that.
@ Rotating sends a tagged integer far past the heap's size, so one comparison finds the pointers that count.
        .macro  markField field
        ldr     \field, [r8, \field]
        sub     r12, \field, r2
        cmp     r3, r12, ror #3
        bls     9f
        ldrb    lr, [r4, \field, lsr #6]
        and     r12, r6, \field, lsr #3
        tst     lr, r7, lsl r12
        orreq   lr, lr, r7, lsl r12
        strbeq  lr, [r4, \field, lsr #6]
        streq   \field, [r0], #4
9:
        .endm

@ traceObjects(top, context): traces blocks off the mark stack while they are objects or functions, and gives
@ its new top. The context is five words: fuel, which falls by one for each two fields and ends the loop when
@ it is spent; the heap's address; its size over 8; where the mark of address 0 would be; and the shape table.
        .section .text.traceObjects, "ax"
        .global traceObjects
        .type   traceObjects, %function
traceObjects:
        push    {r1, r4-r11, lr}
        ldmia   r1, {r1-r5}
        mov     r6, #7
        mov     r7, #1
1:      ldr     r8, [r0, #-4]!
        ldr     r9, [r8]
        tst     r9, #6
        bne     5f
        ldr     r9, [r5, r9, lsr #1]
        ldmia   r9!, {r10, r11}
        cmp     r10, #0
        beq     3f
2:      markField r10
        markField r11                   @ an offset of 0 reads the header, which is too small to be a pointer
        ldmia   r9!, {r10, r11}
        cmp     r10, #0
        bne     4f
3:      subs    r1, r1, #1
        bgt     1b
        b       6f
4:      sub     r1, r1, #1
        b       2b
5:      add     r0, r0, #4
6:      ldr     r2, [sp]
        str     r1, [r2]
        pop     {r1, r4-r11, pc}
