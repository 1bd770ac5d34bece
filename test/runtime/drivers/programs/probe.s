    .text
    .global systemControl
systemControl:
    mrc p15, 0, r0, c1, c0, 0
    bx lr

    .global zeroedData
zeroedData:
    ldr r0, =zeroed
    ldm r0, {r0, r1}
    orr r0, r0, r1
    bx lr
    .ltorg

@ passThroughRegisters(from, to, turns) copies 27 doubles by way of every register that a function may change,
@ and waits with them there. An ARM1176 has no d16 to d31, and leaves their part out.
    .global passThroughRegisters
passThroughRegisters:
    push {r4-r8, lr}
    mov r4, r0
    mov r5, r1
    mov r6, r2
    mrc p15, 0, r7, c0, c0, 0
    ands r7, r7, #1 << 14               @ set on a Cortex
    ldm r4!, {r0-r3, r12, lr}
    vldm r4!, {d0-d7}
    vldmne r4!, {d16-d31}
    vcmp.f64 d0, d1
1:  subs r6, r6, #1
    bgt 1b
    vmrs APSR_nzcv, fpscr
    vmovgt.f64 d0, d1                   @ so the flags of the comparison matter too
    cmp r7, #0
    stm r5!, {r0-r3, r12, lr}
    vstm r5!, {d0-d7}
    vstmne r5!, {d16-d31}
    pop {r4-r8, pc}

    .section .bss.zeroed, "aw", %nobits
    .balign 4
zeroed:
    .space 8
