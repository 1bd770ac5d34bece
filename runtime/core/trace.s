@ What trace.ts cannot say in TypeScript.
        .syntax unified

        .section .text.trace_from_here, "ax"
        .global trace_from_here
trace_from_here:
        push    {r4, lr}
        adr     r0, 1f
        mov     r1, sp
        mov     r2, #0
1:      bl      captureTraceAt
        pop     {r4, pc}

@ The word at r0 if that lies in a stack, and otherwise 0: a damaged stack must not abort the panic.
        .section .text.trace_stack_word, "ax"
        .global trace_stack_word
trace_stack_word:
        adr     r1, 1f
        ldm     r1, {r1, r2, r3, ip}
        cmp     r0, r1
        cmphs   r2, r0
        bhi     2f
        cmp     r0, r3
        cmphs   ip, r0
2:      bichi   r0, r0, #3
        ldrhi   r0, [r0]
        movls   r0, #0
        bx      lr
1:      .word   __stack_start, __stack_end, __irq_stack_start, __abort_stack_end

        .section .text.trace_table, "ax"
        .global trace_table
trace_table:
        ldr     r0, =__trace_table
        bx      lr

        .section .text.trace_buffer, "ax"
        .global trace_buffer
trace_buffer:
        ldr     r0, =buffer
        bx      lr

@ 2,304 bytes, and then 32 lines, each with two names of up to 120 four-byte characters.
        .section .bss.trace_buffer, "aw", %nobits
        .balign 4
buffer: .space  34816
