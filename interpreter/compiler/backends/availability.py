"""Whether the native back end can run in this process, and if not, why."""

from functools import cache

from rulelang.interpreter.compiler.locking import COMPILING


def has_native() -> bool:
    return why_no_native() is None


def why_no_native() -> str | None:
    """Asks the system each time, since a process can give up executable memory as it runs."""
    with COMPILING:
        if not _llvmlite_loads():
            return (
                "The native back end needs llvmlite, which is not installed or does not run here."
            )
        from llvmlite.binding import check_jit_execution

        try:
            check_jit_execution()
        except OSError:
            return "The native back end needs executable memory, which this system forbids."
    return None


@cache
def _llvmlite_loads() -> bool:
    try:
        import rulelang.interpreter.compiler.backends.native  # noqa: F401
    except (ImportError, OSError):
        return False
    return True
