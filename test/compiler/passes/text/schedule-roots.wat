;; passes: schedule
;; $a is only kept for the collector, so nothing reads its register. The loads stall, as all the others are in use,
;; but still none may borrow that one before the call.
(module
  (import "arm" "keep" (func $keep (param i32)))
  (import "arm" "read_word" (func $read (param i32) (result i32)))
  (import "env" "collect" (func $collect))
  (memory 1)
  (func $main (export "main") (param $a i32) (param $b i32)
    (call $collect)
    (local.get $b)
    (call $read (local.get $b)) (call $read (local.get $b)) (call $read (local.get $b)) (call $read (local.get $b))
    (i32.load (local.get $b))
    (i32.add (i32.load offset=8 (local.get $b))) (i32.add (i32.load offset=16 (local.get $b)))
    (i32.add (i32.load offset=24 (local.get $b))) (i32.add (i32.load offset=32 (local.get $b)))
    (i32.xor) (i32.xor) (i32.xor) (i32.xor)
    (i32.store)
    (call $collect)
    (call $keep (local.get $a))))

;; becomes
;; after schedule
b0:
  push    {r4, r5, ip, lr}
  mov     r5, r1
  mov     r4, r0
  bl collect
  ldr     r3, [r5]
  ldr     r2, [r5]
  ldr     ip, [r5]
  ldr     r1, [r5]
  ldr     r0, [r5]
  ldr     lr, [r5, #8]
  add     r0, r0, lr
  ldr     lr, [r5, #16]
  add     r0, r0, lr
  ldr     lr, [r5, #24]
  add     r0, r0, lr
  ldr     lr, [r5, #32]
  add     r0, r0, lr
  eor     r1, r1, r0
  eor     ip, ip, r1
  eor     r2, r2, ip
  eor     r3, r3, r2
  str     r3, [r5]
  bl collect
  pop     {r4, r5, ip, pc}
