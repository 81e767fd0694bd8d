"""Has another process make machine code.

In a thread, LLVM would hold llvmlite's one lock for seconds, and could not be stopped at exit.
The process ends when its input is closed, so with this one, however that ends.
"""

import hashlib
import subprocess
import sys
from contextlib import suppress

from rulelang.interpreter.compiler.backends import assembling

_CHECKSUM_SIZE = hashlib.sha256().digest_size


def assemble_elsewhere(source: str, level: int) -> bytes | None:
    """None if the process cannot start, or dies."""
    if not sys.executable or getattr(sys, "frozen", False):
        return None
    text = source.encode()
    with (
        suppress(OSError, RuntimeError),
        subprocess.Popen(
            [sys.executable, "-P", assembling.__file__, str(level), str(len(text))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ) as process,
    ):
        assert process.stdin and process.stdout
        process.stdin.write(text)
        process.stdin.flush()
        checksum, code = process.stdout.read(_CHECKSUM_SIZE), process.stdout.read()
        if checksum == hashlib.sha256(text + code).digest():
            return code
    return None
