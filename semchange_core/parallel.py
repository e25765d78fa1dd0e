"""Where independent jobs run: threads, local processes or a Dask cluster.

Jobs are cut without regard to the number of workers and their results come back in order, so
the numbers are the same wherever they run.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from itertools import chain, islice
from threading import Thread
from typing import Any, TypeVar

from semchange_core.errors import SettingError

T = TypeVar("T")
R = TypeVar("R")

_jobs: ContextVar[int | None] = ContextVar("jobs", default=None)
_cluster: ContextVar[Any] = ContextVar("cluster", default=None)


@contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Inside this block, use this many cores, or the Dask cluster at this address."""
    if jobs is not None and jobs < 1:
        raise SettingError(f"The number of jobs must be 1 or more, not {jobs}.")
    with ExitStack() as stack:
        if jobs:
            stack.callback(_jobs.reset, _jobs.set(jobs))
        if scheduler:
            stack.callback(_cluster.reset, _cluster.set(stack.enter_context(_connect(scheduler))))
        yield


def job_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _jobs.get() or usable or 1


def in_threads(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """For array work, which releases the interpreter's lock and shares its inputs."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"), ThreadPoolExecutor(job_count()) as pool:
        yield from _in_order(lambda item: pool.submit(work, item), items, job_count() + 1)


def on_cluster_or_threads(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """For array work whose inputs are small enough to send."""
    if cluster := _cluster.get():
        ahead = 2 * max(1, sum(cluster.nthreads().values()))
        return _in_order(partial(cluster.submit, work, pure=False), items, ahead)
    return in_threads(work, items)


def in_processes(work: Callable[[T], R], items: Iterable[T], worth_it: int = 2) -> Iterator[R]:
    """For work in Python or gensim. Fewer than `worth_it` jobs do not repay starting processes."""
    if _cluster.get():
        return on_cluster_or_threads(work, items)
    remaining = iter(items)
    first = list(islice(remaining, worth_it))
    if job_count() == 1 or len(first) < worth_it:
        return map(work, chain(first, remaining))
    from joblib.externals.loky import get_reusable_executor

    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    pool = get_reusable_executor(
        job_count(), timeout=2, env=one_thread, initializer=_end_with, initargs=(os.getpid(),)
    )
    return _in_order(partial(pool.submit, work), chain(first, remaining), 2 * job_count())


@contextmanager
def head_start(work: Callable[[], object]) -> Iterator[None]:
    """Do work beside this block that the caller will ask for afterwards, and then find stored.

    Its failure is left for that second call to meet.
    """
    from threadpoolctl import threadpool_limits

    def quietly() -> None:
        with suppress(Exception), workers(1):
            work()

    beside = Thread(target=quietly, daemon=True)
    # The limit is the whole process's, so neither thread may lift it under the other.
    with threadpool_limits(1):
        beside.start()
        try:
            yield
        except Exception:  # but Ctrl+C does not wait
            beside.join()
            raise
        beside.join()


def _end_with(owner: int) -> None:
    """A process that is killed cannot stop its workers, so each one watches for that."""
    import psutil

    def watch() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(owner)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.3)
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _in_order(submit: Callable[[T], Any], items: Iterable[T], ahead: int) -> Iterator[Any]:
    """Keep only a few jobs in flight, so that a stream of inputs is never held whole."""
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(item))
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SettingError(
            "A cluster needs Dask. In the project's folder, run: pip install '.[cluster]'"
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
        client.wait_for_workers(1, timeout=30)
    except (OSError, ValueError) as error:
        raise SettingError(
            f"No Dask scheduler with a worker answers at {address} ({error}). "
            "Check the address, or leave it out to work on this machine.",
            "--scheduler",
        ) from None
    return client
