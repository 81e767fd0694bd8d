"""The operations of ir/bits.py in LLVM's language."""

from functools import cache

import llvmlite.binding as llvm

INSTRUCTIONS = {
    "xor": "xor i64 {}, {}",
    "up": "shl i64 {}, {}",
    "down": "lshr i64 {}, {}",
    "ones": "call i64 @llvm.ctpop.i64(i64 {})",
    "lowest": "call i64 @llvm.cttz.i64(i64 {}, i1 false)",
    "width": "call i64 @width(i64 {})",
    "under": "call i64 @under(i64 {})",
    "nth": "call i64 @nth(i64 {}, i64 {})",
}
_COMMON = """
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.cttz.i64(i64, i1)
declare i64 @llvm.ctlz.i64(i64, i1)
define internal i64 @width(i64 %word) alwaysinline nounwind {
  %zeros = call i64 @llvm.ctlz.i64(i64 %word, i1 false)
  %width = sub i64 64, %zeros
  ret i64 %width
}
define internal i64 @under(i64 %word) alwaysinline nounwind {
  %less = sub i64 %word, 1
  %zeros = xor i64 %word, -1
  %under = and i64 %less, %zeros
  ret i64 %under
}
"""
_NTH_BY_DEPOSIT = """
declare i64 @llvm.x86.bmi.pdep.64(i64, i64)
define internal i64 @nth(i64 %word, i64 %number) alwaysinline nounwind {
  %bit = shl i64 1, %number
  %alone = call i64 @llvm.x86.bmi.pdep.64(i64 %bit, i64 %word)
  %place = call i64 @llvm.cttz.i64(i64 %alone, i1 false)
  ret i64 %place
}
"""
_NTH_BY_LOOP = """
define internal i64 @nth(i64 %word, i64 %number) alwaysinline nounwind {
start:
  br label %round
round:
  %rest = phi i64 [%word, %start], [%fewer, %round]
  %left = phi i64 [%number, %start], [%next, %round]
  %less = sub i64 %rest, 1
  %fewer = and i64 %rest, %less
  %next = sub i64 %left, 1
  %more = icmp sgt i64 %left, 0
  br i1 %more, label %round, label %found
found:
  %place = call i64 @llvm.cttz.i64(i64 %rest, i1 false)
  ret i64 %place
}
"""


def definitions() -> str:
    return _COMMON + (_NTH_BY_DEPOSIT if _deposits_quickly() else _NTH_BY_LOOP)


@cache
def _deposits_quickly() -> bool:
    """AMD's processors before Zen 3 have the instruction, but take longer over it than a loop."""
    is_slow = llvm.get_host_cpu_name() in ("bdver4", "znver1", "znver2")
    return bool(llvm.get_host_cpu_features().get("bmi2")) and not is_slow
