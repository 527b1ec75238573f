"""Landlock hides the files, and seccomp refuses the system calls that computing does not need."""

import errno
import os
import site
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import autograder
import cardtable

SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo", "/usr/share/fonts")
DEVICES = ("/dev/null", "/dev/urandom", "/etc/ld.so.cache")

# No sockets, no new processes, no signals to others, and no changes to a file's owner, mode or times.
SYSTEM_CALLS = """
    read write readv writev pread64 pwrite64 close lseek stat lstat fstat newfstatat statx getdents64
    access faccessat faccessat2 readlink readlinkat getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    ftruncate fsync fdatasync dup dup2 dup3 pipe2 poll ppoll select pselect6 epoll_create1 umask
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield sched_getaffinity
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer exit exit_group
    getpid gettid getuid geteuid getgid getegid getrandom getrusage getrlimit times uname sysinfo
    clock_gettime clock_getres gettimeofday clock_nanosleep nanosleep
""".split()  # noqa: SIM905
CLONE_THREAD = 0x10000
HARMLESS_FCNTL = (0, 1, 2, 3, 1030)  # duplicate a descriptor, or read and set its own flags

NO_LANDLOCK = "read and change your files, the solutions and the records among them"
NO_SECCOMP = "use the network, start programs and end yours"
NO_TRUNCATE = "empty your files"
OPENS = {"open": 1, "openat": 2}  # each with the place of its flags


class Confinement:
    """Made once, by the fork server. `gaps` says what students' code could still do on this machine."""

    def __init__(self, hidden: Iterable[str]) -> None:
        secret = [Path(path).resolve() for path in (*hidden, *autograder.__path__, *cardtable.__path__)]
        libraries = {Path(path).resolve() for path in _libraries() if os.path.exists(path)}
        self._readable = [path for library in libraries for path in _without(library, secret)]
        self._readable += filter(Path.exists, map(Path, DEVICES))
        self._landlock, self._seccomp = _imported("py_landlock"), _imported("pyseccomp")
        self.gaps: list[str] = []
        version = self._landlock_version()
        if not (version and _works(lambda: self._hide_files(os.sep))):
            self._landlock = None
            self.gaps.append(f"{NO_LANDLOCK} (that needs Linux 5.13 or later, with Landlock on, and py-landlock)")
        if not (self._seccomp and _works(lambda: self._system_call_filter().load())):
            self._seccomp = None
            self.gaps.append(f"{NO_SECCOMP} (that needs libseccomp, pyseccomp and a kernel that loads its filter)")
        if self._landlock and not self._seccomp and version < 3:
            self.gaps.append(f"{NO_TRUNCATE} (without seccomp, that needs Linux 6.2 or later)")

    def apply(self, scratch: str) -> None:
        """Confine this process for good. It may write in `scratch` alone."""
        if self._landlock:
            self._hide_files(scratch)
        if self._seccomp:
            self._system_call_filter().load()

    def _landlock_version(self) -> int:
        """0 where the kernel has none. Asking also finds libc, by starting a program, which a child may not do."""
        try:
            return int(self._landlock.get_abi_version())
        except Exception:
            return 0

    def _hide_files(self, scratch: str) -> None:
        rules, access = self._landlock.Landlock(strict=False), self._landlock.AccessFs
        rules.allow_read(*filter(Path.is_dir, self._readable))
        rules.add_path_rule(*(path for path in self._readable if not path.is_dir()), access=access.READ_FILE)
        rules.add_path_rule(os.devnull, access=access.WRITE_FILE | access.TRUNCATE)
        rules.allow_read_write(scratch).apply()

    def _system_call_filter(self) -> Any:
        seccomp = self._seccomp
        rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

        def allow(name: str, *conditions: Any, action: int = seccomp.ALLOW) -> None:
            if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) >= 0:  # not every processor has every call
                rules.add_rule(action, name, *conditions)

        for name in SYSTEM_CALLS:
            allow(name)
        for name, flags in OPENS.items():  # before Linux 6.2, Landlock lets O_TRUNC by unless the call also writes
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_TRUNC, 0))
            for writes in (os.O_WRONLY, os.O_RDWR):
                allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, os.O_ACCMODE, writes))
        for command in HARMLESS_FCNTL:
            allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
        allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, CLONE_THREAD, CLONE_THREAD))
        allow("clone3", action=seccomp.ERRNO(errno.ENOSYS))  # its flags cannot be seen, so send glibc to `clone`
        allow("ioctl", action=seccomp.ERRNO(errno.ENOTTY))
        allow("tgkill", seccomp.Arg(0, seccomp.EQ, os.getpid()))
        allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))  # to read its own
        return rules


def _imported(name: str) -> Any:
    try:
        return import_module(name)
    except Exception:  # its C library may be missing
        return None


def _works(confine: Callable[[], None]) -> bool:
    """Try it in a process of its own, since it cannot be undone."""
    pid = os.fork()
    if not pid:
        try:
            confine()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(pid, 0)[1] == 0


def _libraries() -> list[str]:
    """Where Python and its packages live. Not `sys.path`, which holds the whole checkout."""
    python = [sysconfig.get_path("stdlib"), os.path.join(sys.base_prefix, "lib"), *site.getsitepackages()]
    return [*SYSTEM, *python, *([site.getusersitepackages()] if site.ENABLE_USER_SITE else [])]


def _without(path: Path, secret: list[Path]) -> Iterator[Path]:
    """Paths that cover all of `path` but the secrets. Landlock can only allow, never forbid."""
    if not any(each.is_relative_to(path) for each in secret):
        yield path
    elif path not in secret:
        for entry in path.iterdir():
            if not entry.is_symlink():
                yield from _without(entry, secret)
