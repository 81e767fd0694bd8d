"""The one lock under which anything is lowered or compiled."""

import os
import sys
import threading

COMPILING = threading.RLock()

if sys.platform != "win32":
    # A fork waits for it, or the child would get half-made code and a lock that nobody frees.
    os.register_at_fork(
        before=COMPILING.acquire,
        after_in_parent=COMPILING.release,
        after_in_child=COMPILING.release,
    )
