"""The locks under which anything is lowered or compiled."""

import atexit
import os
import sys
import threading

COMPILING = threading.RLock()
ASSEMBLING = threading.RLock()
"""For making native code of finished functions, which can go on while another game is lowered.
Whoever holds it must not ask for the other."""

# LLVM's own clearing up at exit would crash a daemon thread that is inside it.
atexit.register(ASSEMBLING.acquire)

if sys.platform != "win32":
    # A fork waits for both, or the child would get half-made code and a lock that nobody frees.
    for _lock in (ASSEMBLING, COMPILING):
        os.register_at_fork(
            before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
        )
