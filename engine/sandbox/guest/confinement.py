"""What the operating system denies an IA process, whatever its code manages to do."""

import errno
import os
import signal
import sys
from contextlib import suppress

MEMORY_LIMIT = 1 << 30
# Enough to compute, and to talk on the pipes that are already open.
_SYSTEM_CALLS = (
    "brk clock_gettime close exit exit_group futex getpid gettimeofday madvise mmap mprotect "
    "mremap munmap read restart_syscall rt_sigaction rt_sigprocmask rt_sigreturn setitimer "
    "sigaltstack write"
)
_ORPHAN_SECONDS = 15


def confine() -> list[str]:
    """Apply the layers that this system has, and name them. Nothing can be imported afterwards."""
    layers = []
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # macOS refuses it
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
            layers.append("memory")
    if sys.platform == "linux":
        with suppress(OSError):  # else waking an IA stalls the host, which has others to feed
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
        with suppress(ImportError, RuntimeError, OSError):  # no libseccomp, or no kernel support
            import pyseccomp

            calls = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
            for name in _SYSTEM_CALLS.split():
                calls.add_rule(pyseccomp.ALLOW, name)
            calls.load()
            layers.append("kernel")
    return layers


def postpone_self_destruction(seconds: float = _ORPHAN_SECONDS) -> None:
    """A process that hangs after its host was killed has no watchdog: its CPU time ends it."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
