@ What the collector needs to know of the machine's stack and registers.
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
