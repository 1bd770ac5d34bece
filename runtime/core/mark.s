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

@ Marks the block that a tagged value points to, or else jumps. Rotating sends an integer far past the heap, and
@ all that lies below the heap is marked already. The difference also turns the pattern's bit to the block's.
        .macro  mark value, otherwise
        subs    r12, r2, \value, ror #3
        blo     \otherwise
        ldrb    lr, [r4, \value, lsr #6]
        tst     lr, r6, ror r12
        bne     \otherwise
        orr     lr, lr, r6, ror r12
        strb    lr, [r4, \value, lsr #6]
        strb    lr, [r4, -\value, lsr #layout.pageShift]
        .endm

        .macro  markAndPush value
        mark    \value, 9f
        str     \value, [r0], #4
9:
        .endm

@ A group in the shape table is a count and three offsets, in r8 to r11.
        .macro  jumpByCount condition
        ldr\condition pc, [pc, r8, lsl #2]
        b       .Lother
        .word   .Lpop, .Lone_field, .Ltwo_fields, .Lthree_fields, .Lmore_fields
        .endm

@ Goes to the code for the block r7, whose header is in lr.
        .macro  dispatch
        subs    r1, r1, #1
        tstpl   lr, #6                  @ an object or a function?
        ldreq   r12, [r5, lr, lsr #1]
        ldmiaeq r12, {r8-r11}
        jumpByCount eq
        .endm

@ traceBlocks(top, context): marks a range of values, and then traces blocks off the mark stack until its fuel is
@ spent or it comes to a block of bytes. Gives the stack's new top. mark.ts describes the context.
@
@ r0 top           r2 the heap's last address over 8    r4 the marks          r6 0x80808080
@ r1 fuel          r3 the heap's first address          r5 the shape table    r7 the block being traced
        .section .text.traceBlocks, "ax"
        .global traceBlocks
        .type   traceBlocks, %function
traceBlocks:
        push    {r1, r4-r11, lr}
        ldmia   r1, {r1-r9}
        b       .Lvalues

@ The first field of an object's last group is followed at once, without the stack.
.Lmore_fields:
        add     r8, r12, #16
        ldr     r9, [r7, r9]
        markAndPush r9
        ldr     r10, [r7, r10]
        markAndPush r10
        ldr     r11, [r7, r11]
        markAndPush r11
        sub     r1, r1, #1
        mov     r12, r8
        b       .Lgroup
.Lthree_fields:
        ldr     r11, [r7, r11]
        markAndPush r11
.Ltwo_fields:
        ldr     r10, [r7, r10]
        markAndPush r10
        ldr     r7, [r7, r9]
        mark    r7, .Lpop
        ldr     lr, [r7]
.Lvisit:
        dispatch

@ The smallest objects are links. A list of like ones needs no look at the table.
.Lone_field:
        ldr     r8, [r7]
1:      ldr     r7, [r7, r9]
        mark    r7, .Lpop
        ldr     lr, [r7]
        subs    r1, r1, #1
        cmppl   lr, r8
        beq     1b
        b       .Lvisit

.Lstring:
        ldr     r11, [r7, #layout.stringUnits]
        sub     r12, r11, r7
        cmp     r12, #layout.stringSize
        blne    .Lmark_around
.Lpop:
        ldr     r7, [r0, #-4]!
        ldr     lr, [r7]
        dispatch

.Lother:
        bmi     .Lstop
        cmp     lr, #layout.tagString
        beq     .Lstring
        cmp     lr, #layout.tagNumber
        beq     .Lpop
        cmp     lr, #layout.tagBytes
        beq     .Lstop
        ldr     r11, [r7, #layout.arrayPresence]
        cmp     r11, #0
        blne    .Lmark_around
        ldr     r8, [r7, #layout.arrayStore]
        add     r10, r7, #layout.arraySize
        cmp     r8, r10
        beq     1f
        ldmib   r7, {r9, r11}           @ length, store
        cmp     r9, #0                  @ a store with nothing in it and no room may point just past its block
        ldreq   r9, [r7, #layout.arrayCapacity]
        cmpeq   r9, #0
        blgt    .Lmark_around
1:      ldmia   r7, {r10, r11}          @ header, length
        tst     r10, #4                 @ of the arrays' tags, only that of tagged values has this bit
        beq     .Lfields
        add     r9, r8, r11, lsl #2
        subs    r1, r1, r11, lsr #1
        bmi     .Lleave_values
.Lvalues:                               @ from r8 to r9
        sub     r12, r9, r8
        tst     r12, #4
        beq     3f
        ldr     r11, [r8], #4
        b       2f
1:      ldmia   r8!, {r10, r11}
        markAndPush r10
2:      markAndPush r11
3:      cmp     r8, r9
        bne     1b
.Lfields:
        ldr     lr, [r7]
        bic     lr, lr, #7
        ldr     r12, [r5, lr, lsr #1]
.Lgroup:
        ldmia   r12, {r8-r11}
        jumpByCount al

.Lleave_values:                         @ they might overflow the mark stack
        ldr     r12, [sp]
        strd    r8, r9, [r12, #layout.markValuesStart]
        b       .Lfields

.Lstop:
        str     r7, [r0], #4
        ldr     r12, [sp]
        str     r1, [r12]
        pop     {r1, r4-r11, pc}

@ Marks the block around r11, as blockAround finds it. That holds only text or elements, so it needs no tracing.
.Lmark_around:
        subs    r9, r11, r3
        bxlo    lr
        ldr     r10, [sp]
        ldr     r10, [r10, #layout.markPageEntries]
        mov     r9, r9, lsr #layout.pageShift
        add     r9, r10, r9, lsl #layout.pageEntryShift
        ldmia   r9, {r9, r10, r12}      @ block size, first block, reciprocal
        sub     r11, r11, r10
        umull   r12, r11, r11, r12
        mla     r11, r9, r11, r10
        sub     r12, r2, r11, lsr #3
        ldrb    r9, [r4, r11, lsr #6]
        orr     r9, r9, r6, ror r12
        strb    r9, [r4, r11, lsr #6]
        strb    r9, [r4, -r11, lsr #layout.pageShift]
        bx      lr
