@ The exception vectors. An interrupt goes to handleInterrupt, a data abort first to copyOnWrite, and anything
@ else to handleFault.

    .syntax unified

    .equ MODE_MASK, 0x1f
    .equ MODE_ABORT, 0x17
    .equ MASK_INTERRUPTS, 0xc0
    .equ MIDR_CORTEX, 1 << 14           @ set in the part numbers 0xc07, 0xd03 and 0xd08, clear in 0xb76

    @ As in core/panic.ts.
    .equ FAULT_UNDEFINED, 0
    .equ FAULT_UNEXPECTED, 1
    .equ FAULT_PREFETCH, 2
    .equ FAULT_DATA, 3

@ Saves all that the procedure call standard lets a function change, and keeps the stack 8-aligned. It leaves the
@ core registers on the stack.
    .macro save_and_call function
    push {r0-r5, r12, lr}
    vpush {d0-d7}
    vmrs r4, fpscr
    mrc p15, 0, r5, c0, c0, 0
    tst r5, #MIDR_CORTEX
    .inst 0x1d6d0b20                    @ vpushne {d16-d31}
    bl \function
    tst r5, #MIDR_CORTEX
    .inst 0x1cfd0b20                    @ vpopne {d16-d31}
    vmsr fpscr, r4
    vpop {d0-d7}
    .endm

    .section .text.vectors, "ax"
    .balign 32
    .global vectors
vectors:
    b unexpected                        @ reset
    b undefined_instruction
    b unexpected                        @ supervisor call
    b prefetch_abort
    b data_abort
    b unexpected
    b interrupt
    b unexpected                        @ FIQ

undefined_instruction:
    mov r0, #FAULT_UNDEFINED
    sub r1, lr, #4
    b fault
unexpected:
    mov r0, #FAULT_UNEXPECTED
    sub r1, lr, #4
    b fault
prefetch_abort:
    mov r0, #FAULT_PREFETCH
    sub r1, lr, #4
    b fault
data_abort:
    ldr sp, =__abort_stack_end
    save_and_call copyOnWrite
    cmp r0, #0
    pop {r0-r5, r12, lr}
    subsne pc, lr, #8
    adr r0, probed + 4
    cmp r0, lr
    moveq r0, r1
    subseq pc, lr, #4                   @ a probe goes on, with its second argument
    mov r0, #FAULT_DATA
    sub r1, lr, #8

@ handleFault(kind, pc, sp, lr) runs on a stack of its own, as the program's may be what overflowed.
fault:
    mrs r2, spsr
    and r2, r2, #MODE_MASK
    orr r2, r2, #MASK_INTERRUPTS
    msr cpsr_c, r2                      @ visit the faulting mode for its sp and lr
    mov r2, sp
    mov r3, lr
    cps #MODE_ABORT
    ldr sp, =__abort_stack_end
    bl handleFault

interrupt:
    sub lr, lr, #4
    save_and_call handleInterrupt
    ldm sp!, {r0-r5, r12, pc}^

    .global probeRegister
probeRegister:
    mov r2, #0
    mcr p15, 0, r2, c7, c10, 4          @ DSB
    ldr r0, [r0]
probed:
    mcr p15, 0, r2, c7, c10, 4          @ DSB
    bx lr

    .ltorg
