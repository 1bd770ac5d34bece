;; passes: drop-comparisons, schedule
;; $a is only kept for the collector, so nothing reads its register. Still no load may borrow that before the call.
(module
  (import "arm" "keep" (func $keep (param i32)))
  (import "env" "collect" (func $collect))
  (memory 1)
  (func $main (export "main") (param $a i32) (param $b i32) (param $c i32) (param $d i32)
    (call $collect)
    (i32.store (local.get $b)
      (i32.add (i32.add (i32.add (i32.add (i32.add (i32.add (i32.add
        (i32.load (local.get $b)) (i32.load offset=8 (local.get $b))) (i32.load offset=16 (local.get $b)))
        (i32.load offset=24 (local.get $b))) (i32.load offset=32 (local.get $b))) (i32.load offset=40 (local.get $b)))
        (i32.load offset=48 (local.get $b))) (i32.load offset=56 (local.get $b))))
    (call $collect)
    (call $keep (local.get $a))))

;; becomes
;; after drop-comparisons
b0:
  push    {r4, r5, ip, lr}
  mov     r4, r0
  mov     r5, r1
  bl collect
  ldr     r3, [r5]
  ldr     r2, [r5, #8]
  add     r3, r3, r2
  ldr     r2, [r5, #16]
  add     r3, r3, r2
  ldr     r2, [r5, #24]
  add     r3, r3, r2
  ldr     r2, [r5, #32]
  add     r3, r3, r2
  ldr     r2, [r5, #40]
  add     r3, r3, r2
  ldr     r2, [r5, #48]
  add     r3, r3, r2
  ldr     r2, [r5, #56]
  add     r3, r3, r2
  str     r3, [r5]
  bl collect
  pop     {r4, r5, ip, pc}
;; after schedule
b0:
  push    {r4, r5, ip, lr}
  mov     r5, r1
  mov     r4, r0
  bl collect
  ldr     r3, [r5]
  ldr     r2, [r5, #8]
  ldr     ip, [r5, #16]
  ldr     r1, [r5, #24]
  add     r3, r3, r2
  ldr     r2, [r5, #32]
  add     r3, r3, ip
  ldr     ip, [r5, #40]
  add     r3, r3, r1
  ldr     r1, [r5, #48]
  add     r3, r3, r2
  ldr     r2, [r5, #56]
  add     r3, r3, ip
  add     r3, r3, r1
  add     r3, r3, r2
  str     r3, [r5]
  bl collect
  pop     {r4, r5, ip, pc}
