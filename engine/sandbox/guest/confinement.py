"""What the operating system denies an IA process, whatever its code manages to do."""

import errno
import faulthandler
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
    layers: list[str] = []
    if sys.platform == "win32":
        with suppress(ImportError, OSError):
            layers += ["memory"] if _join_job() else []
    else:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
            if sys.platform != "darwin":  # which refuses it, or may not enforce it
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


if sys.platform == "win32":

    def _join_job() -> bool:
        """Windows limits memory through a job object."""
        import ctypes
        import struct

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        process = ctypes.c_void_p(kernel.GetCurrentProcess())
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only LimitFlags and ProcessMemoryLimit set.
        information_class, limit_process_memory = 9, 0x100
        limits = struct.pack(
            "2qI2NIN2I6Q4N", 0, 0, limit_process_memory, *[0] * 12, MEMORY_LIMIT, 0, 0, 0
        )
        return bool(
            kernel.SetInformationJobObject(job, information_class, limits, len(limits))
            and kernel.AssignProcessToJobObject(job, process)
        )


def postpone_self_destruction(seconds: float = _ORPHAN_SECONDS) -> None:
    """A process that hangs after its host was killed has no watchdog: its CPU time ends it."""
    if sys.platform == "win32":  # wall time: there is no timer for CPU time
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        signal.setitimer(signal.ITIMER_PROF, seconds)


def go_idle() -> None:
    """Waiting for the host is no hang."""
    if sys.platform == "win32":
        faulthandler.cancel_dump_traceback_later()
