@ Rounding, minimum and maximum of doubles, for which VFPv2 has no instructions. All are exact.
@
@ The arguments are in d0 and d1, and the result is in d0. They change only d0-d2 (min and max: d0), ip and
@ the flags.
@
@ From 2^52 up, every double is a whole number. So adding 2^52 to a smaller one, and taking it away again,
@ rounds it to the nearest whole number, with ties to even.

    .syntax unified
    .section .text.rounding, "ax"

@ Returns at once with a large number, an infinity or NaN. Otherwise leaves the high word of d0 in ip, its
@ magnitude in d0, and the whole number nearest to that in d1.
.macro round_magnitude
    vmov    ip, s1
    vabs.f64 d1, d0
    vldr    d2, .Ltwo_to_52
    vcmp.f64 d1, d2
    vmrs    APSR_nzcv, fpscr
    bpl     .Lalready_whole
    vabs.f64 d0, d0
    vadd.f64 d1, d1, d2
    vsub.f64 d1, d1, d2
.endm

    .global __drupe_nearest
    .type __drupe_nearest, %function
__drupe_nearest:
    round_magnitude
    b       .Lwith_sign

    .global __drupe_ceil
    .type __drupe_ceil, %function
__drupe_ceil:
    round_magnitude
    cmp     ip, #0
    bmi     .Ltowards_zero
.Laway_from_zero:
    vcmp.f64 d1, d0
    vmrs    APSR_nzcv, fpscr
    vldrmi  d2, .Lone
    vaddmi.f64 d1, d1, d2
    b       .Lwith_sign

    .global __drupe_trunc
    .type __drupe_trunc, %function
__drupe_trunc:
    round_magnitude
    b       .Ltowards_zero

    .global __drupe_floor
    .type __drupe_floor, %function
__drupe_floor:
    @ Most arguments are from 0 to 2^17, where a conversion does it.
    vmov    ip, s1
    cmp     ip, #0x41000000
    vcvtcc.s32.f64 s0, d0
    vcvtcc.f64.s32 d0, s0
    bxcc    lr
    round_magnitude
    cmp     ip, #0
    bmi     .Laway_from_zero
.Ltowards_zero:
    vcmp.f64 d1, d0
    vmrs    APSR_nzcv, fpscr
    vldrgt  d2, .Lone
    vsubgt.f64 d1, d1, d2
.Lwith_sign:
    cmp     ip, #0
    vmovpl.f64 d0, d1
    vnegmi.f64 d0, d1
    bx      lr
.Lalready_whole:
    vaddvs.f64 d0, d0, d0           @ makes a signalling NaN quiet
    bx      lr

.Ltwo_to_52:
    .word   0, 0x43300000
.Lone:
    .word   0, 0x3ff00000

    .section .text.extremes, "ax"

@ Keeps d0 if `keep` holds of it against d1. Of two equal numbers, which may be 0 and -0, takes d1 if
@ `sign` holds of its sign bit.
.macro extreme keep, sign
    vcmp.f64 d0, d1
    vmrs    APSR_nzcv, fpscr
    bx\keep lr
    vaddvs.f64 d0, d0, d1           @ NaN
    bxvs    lr
    vmovne.f64 d0, d1
    bxne    lr
    vmov    ip, s3
    cmp     ip, #0
    vmov\sign\().f64 d0, d1
    bx      lr
.endm

    .global __drupe_min
    .type __drupe_min, %function
__drupe_min:
    extreme mi, mi

    .global __drupe_max
    .type __drupe_max, %function
__drupe_max:
    extreme gt, pl
