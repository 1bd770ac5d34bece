@ The few things that TypeScript cannot say. cpu.ts declares and describes them.

    .syntax unified

    .equ MIDR_CORTEX, 1 << 14           @ set in the part numbers 0xc07, 0xd03 and 0xd08, clear in 0xb76
    .equ MIDR_A72, 1 << 7               @ set in 0xd08 alone
    .equ SHORTEST_CACHE_LINE, 32
    .equ SCTLR_MMU_AND_CACHES, 0x1805   @ MMU, data cache, branch prediction, instruction cache

    .macro function name
    .section .text.\name, "ax"
    .global \name
\name:
    .endm

    function isCortex
    mrc p15, 0, r0, c0, c0, 0
    tst r0, #MIDR_CORTEX
    moveq r0, #0
    movne r0, #1
    bx lr

    function isPi4
    mrc p15, 0, r0, c0, c0, 0
    ands r0, r0, #MIDR_A72
    movne r0, #1
    bx lr

    function memoryBarrier
    mov r0, #0
    mcr p15, 0, r0, c7, c10, 4          @ DSB, in the form that every board knows
    bx lr

    function disableInterrupts
    mrs r0, cpsr
    cpsid i
    bx lr

    function restoreInterrupts
    tst r0, #0x80
    bxne lr
    cpsie i
    bx lr

    function enableInterrupts
    cpsie i
    bx lr

    function waitForInterrupt
    mov r0, #0
    mcr p15, 0, r0, c7, c10, 4          @ DSB
    mrc p15, 0, r1, c0, c0, 0
    tst r1, #MIDR_CORTEX
    bne 1f
    mcr p15, 0, r0, c7, c0, 4           @ an ARM1176 takes the wfi instruction for a no-op
    bx lr
1:  wfi
    bx lr

    function spin
1:  .rept 28                            @ an emulator pays for each turn, and nothing for these
    nop
    .endr
    subs r0, r0, #30
    bgt 1b
    bx lr

    function faultAddress
    mrc p15, 0, r0, c6, c0, 0           @ DFAR
    bx lr

    function faultStatus
    mrc p15, 0, r0, c5, c0, 0           @ DFSR
    bx lr

    function addressOfBytes
    bx lr

    .macro for_each_line operation
    add r1, r0, r1
    bic r0, r0, #SHORTEST_CACHE_LINE - 1
    mov r2, #0
    mcr p15, 0, r2, c7, c10, 4          @ DSB
1:  cmp r0, r1
    mcrlo p15, 0, r0, c7, \operation, 1
    addlo r0, r0, #SHORTEST_CACHE_LINE
    blo 1b
    mcr p15, 0, r2, c7, c10, 4          @ DSB
    bx lr
    .endm

    function cleanDataCache
    .global cleanTable
cleanTable:
    for_each_line c10

    function invalidateDataCache
    for_each_line c6

    function enableMmu
    mov r3, #0
    mcr p15, 0, r3, c2, c0, 2           @ TTBCR: one table for all addresses
    mcr p15, 0, r0, c2, c0, 0           @ TTBR0
    mov r0, #1
    mcr p15, 0, r0, c3, c0, 0           @ domain 0 obeys the table's permissions
    mrc p15, 0, r0, c0, c0, 0
    tst r0, #MIDR_CORTEX
    bne 1f
    mcr p15, 0, r3, c7, c6, 0           @ invalidate the whole data cache: ARMv6 only
    b 3f
1:  mov r0, #0                          @ by set and way: 128 sets of 64 bytes, 4 ways
2:  mcr p15, 0, r0, c7, c6, 2
    adds r0, r0, #1 << 30
    bcc 2b
    add r0, r0, #64
    cmp r0, #128 * 64
    blo 2b
3:  mcr p15, 0, r3, c7, c5, 0           @ invalidate the instruction cache,
    mcr p15, 0, r3, c7, c5, 6           @ the branch predictor
    mcr p15, 0, r3, c8, c7, 0           @ and the TLB
    mcr p15, 0, r3, c7, c10, 4          @ DSB
    mcr p15, 0, r3, c7, c5, 4           @ ISB
    mrc p15, 0, r0, c1, c0, 0
    ldr r1, =SCTLR_MMU_AND_CACHES
    orr r0, r0, r1
    mcr p15, 0, r0, c1, c0, 0
    mcr p15, 0, r3, c7, c5, 4           @ ISB
    bx lr
    .ltorg

    function usePageTable
    mov r3, #0
    mcr p15, 0, r0, c2, c0, 0           @ TTBR0
    mcr p15, 0, r3, c7, c5, 4           @ ISB
    mcr p15, 0, r3, c8, c7, 0           @ invalidate the TLB
    mcr p15, 0, r3, c7, c10, 4          @ DSB
    mcr p15, 0, r3, c7, c5, 4           @ ISB
    bx lr

@ Places in the linker's memory map.

    .macro address name, symbol
    function \name
    ldr r0, =\symbol
    bx lr
    .ltorg
    .endm

    address pageTableStart, __page_table_start
    address mailboxStart, __mailbox_start
    address guardStart, __guard_start
    address heapStart, __heap_start
    address statusStart, __status
