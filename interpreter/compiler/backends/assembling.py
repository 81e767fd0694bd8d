"""Makes machine code of LLVM's text.

It also runs as a program, for `background.py`. So it imports nothing of rulelang, to start quickly.
"""

import hashlib
import os
import sys
import threading
from typing import Any

import llvmlite
import llvmlite.binding as llvm


def assemble(source: str, level: int) -> bytes:
    """Gives an object file."""
    target = _target(level)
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
    return bytes(target.emit_object(module))


def link(code: bytes) -> Any:
    """The code stays in memory for as long as the engine that this gives."""
    target, empty = _target(0), llvm.parse_assembly("")
    empty.triple = target.triple
    engine = llvm.create_mcjit_compiler(empty, target)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


def toolchain() -> bytes:
    """All that machine code depends on, apart from its source and its level."""
    versions = llvmlite.__version__, llvm.llvm_version_info
    this_file: bytes = __spec__.loader.get_data(__file__)  # type: ignore[union-attr]
    return repr((versions, llvm.get_default_triple(), _processor())).encode() + this_file


def _processor() -> tuple[str, str]:
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def _target(level: int) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = _processor()
    return llvm.Target.from_default_triple().create_target_machine(
        cpu=cpu, features=features, opt=level, jit=True
    )


def _light_passes() -> Any:
    manager = llvm.create_new_module_pass_manager()
    manager.add_sroa_pass()
    manager.add_simplify_cfg_pass()
    return manager


def _serve(level: int, length: int) -> None:
    """From the source on its input, to a checksum and the code on its output."""

    def end_with_parent() -> None:
        os.read(0, 1)
        os._exit(1)

    if sys.platform != "win32":
        os.nice(5)
    source = sys.stdin.buffer.read(length)
    threading.Thread(target=end_with_parent, daemon=True).start()
    code = assemble(source.decode(), level)
    sys.stdout.buffer.write(hashlib.sha256(source + code).digest() + code)
    sys.stdout.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve(*map(int, sys.argv[1:]))
