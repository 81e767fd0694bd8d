"""The IR as machine code, by way of LLVM. This back end does the bulk work."""

import ctypes
from array import array
from collections.abc import Callable, Sequence
from typing import Any

import llvmlite.binding as llvm

from rulelang.interpreter.compiler.backends.llvm_text import FAULT, llvm_text
from rulelang.interpreter.compiler.backends.machine import Fault, zeros
from rulelang.interpreter.compiler.ir.statements import Detail, Function
from rulelang.interpreter.compiler.locking import ASSEMBLING


class NativeCode:
    def __init__(
        self, roots: Sequence[Function], tables: list[int], detail: Detail, level: int = 2
    ) -> None:
        """LLVM optimises to `level` 1 in a third of the time of 2, and that runs a fifth longer."""
        source = llvm_text(roots, tables, detail)
        with ASSEMBLING:
            self._engine = _compile(source, level)
        self.functions: dict[Function, Callable[..., int]] = {}
        for n, function in enumerate(dict.fromkeys(roots)):
            parameters = [ctypes.c_void_p] * 3 + [ctypes.c_int64] * function.parameters
            signature = ctypes.CFUNCTYPE(ctypes.c_int64, *parameters)
            self.functions[function] = signature(self._engine.get_function_address(f"f{n}"))

    def machine(self, state: int, work: int, heap: int) -> "NativeMachine":
        return NativeMachine(self, state, work, heap)


class NativeMachine:
    def __init__(self, code: NativeCode, state: int, work: int, heap: int) -> None:
        self._code = code
        self._fault = zeros(work + 2)
        self.state: Any = zeros(state)
        self.work: Any = self._fault[2:]
        self.heap: Any = zeros(max(heap, 1))
        views = (self.state, self.work, self.heap)
        self._addresses = [ctypes.addressof(ctypes.c_int64.from_buffer(view)) for view in views]

    def put(self, state: Sequence[int]) -> None:
        self.state[:] = array("q", state)

    def call(self, function: Function, *args: int) -> int:
        result = self._code.functions[function](*self._addresses, *args)
        if result == FAULT:
            raise Fault(self._fault[0], self._fault[1])
        return result


def _compile(source: str, level: int) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_default_triple().create_target_machine(
        cpu=llvm.get_host_cpu_name(),
        features=llvm.get_host_cpu_features().flatten(),
        opt=level,
        jit=True,
    )
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = target.triple, str(target.target_data)
    module.verify()
    if level:
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        # These cost compile time, and gain nothing on loops as short as a game's.
        options.loop_unrolling = options.loop_vectorization = options.slp_vectorization = False
        passes = llvm.create_pass_builder(target, options)
        manager = passes.getModulePassManager() if level > 1 else _light_passes()
        manager.run(module, passes)
    engine = llvm.create_mcjit_compiler(module, target)
    engine.finalize_object()
    return engine


def _light_passes() -> Any:
    manager = llvm.create_new_module_pass_manager()
    manager.add_sroa_pass()
    manager.add_simplify_cfg_pass()
    return manager
