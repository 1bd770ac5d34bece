;; passes: drop-comparisons, schedule
;; Loads fill stalls, in registers of their own. One passes a branch only beside a load that has already been made
;; from $a, so the one from $b stays. The load after the store may be of the same word, and stays too.
(module
  (memory 1)
  (func $main (export "main") (param $a i32) (param $b i32) (result f64)
    (if (f64.lt (f64.add (f64.load (local.get $a)) (f64.load offset=8 (local.get $a))) (f64.const 0))
      (then
        (f64.store (local.get $b) (f64.add (f64.load offset=16 (local.get $a)) (f64.load (local.get $b))))
        (return (f64.load offset=24 (local.get $a)))))
    (f64.const 1)))

;; becomes
;; after drop-comparisons
b0:
  vldr    d6, [r0]
  vldr    d5, [r0, #8]
  vadd.f64 d6, d6, d5
  vcmp.f64 d6, #0
  vmrs    APSR_nzcv, fpscr
  vldrpl  d0 =1
  bxpl    lr
  vldr    d6, [r0, #16]
  vldr    d5, [r1]
  vadd.f64 d6, d6, d5
  vstr    d6, [r1]
  vldr    d0, [r0, #24]
  bx      lr
;; after schedule
b0:
  vldr    d6, [r0]
  vldr    d5, [r0, #8]
  vldr    d7, [r0, #16]
  vadd.f64 d6, d6, d5
  vcmp.f64 d6, #0
  vmrs    APSR_nzcv, fpscr
  vldrpl  d0 =1
  bxpl    lr
  vldr    d5, [r1]
  vadd.f64 d6, d7, d5
  vstr    d6, [r1]
  vldr    d0, [r0, #24]
  bx      lr
