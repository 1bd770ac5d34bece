;; passes: drop-comparisons, schedule
;; The load from $b is made on both paths, so it may fill the stall before the branch. Its use waits for the arm.
(module
  (memory 1)
  (func $main (export "main") (param $a i32) (param $b i32) (param $x f64) (result f64)
    (if (f64.lt (f64.load (local.get $a)) (local.get $x))
      (then (local.set $x (f64.sqrt (f64.neg (f64.sqrt (f64.abs (local.get $x))))))))
    (f64.add (local.get $x) (f64.load (local.get $b)))))

;; becomes
;; after drop-comparisons
b0:
  vldr    d6, [r0]
  vcmp.f64 d6, d0
  vmrs    APSR_nzcv, fpscr
  mi -> b1, b2
b1:
  vabs.f64 d6, d0
  vsqrt.f64 d6, d6
  vneg.f64 d6, d6
  vsqrt.f64 d0, d6
  -> b2
b2:
  vldr    d6, [r1]
  vadd.f64 d0, d0, d6
  bx      lr
;; after schedule
b0:
  vldr    d6, [r0]
  vabs.f64 d7, d0
  vldr    d5, [r1]
  vcmp.f64 d6, d0
  vmrs    APSR_nzcv, fpscr
  mi -> b1, b2
b1:
  vsqrt.f64 d6, d7
  vneg.f64 d6, d6
  vsqrt.f64 d0, d6
  -> b2
b2:
  vadd.f64 d0, d0, d5
  bx      lr
