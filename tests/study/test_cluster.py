import sys
from contextlib import ExitStack

import numpy as np
import psutil
import pytest

from semchange_core.corpus import tokenised
from semchange_core.progress import listening
from tests.browser.server import free_port, listening_process
from tests.sample import sample_table

pytest.importorskip("distributed")
DASK = [sys.executable, "-m", "dask"]


@pytest.fixture
def cluster():
    with ExitStack() as processes:

        def start(*arguments):
            port = free_port()
            option = "--port" if arguments[0] == "scheduler" else "--worker-port"
            command = [*DASK, *arguments, "--host", "127.0.0.1", option, port, "--no-dashboard"]
            quiet = ["--dashboard-address", "127.0.0.1:0"]
            return port, processes.enter_context(listening_process(command + quiet, port))[1]

        address = f"tcp://127.0.0.1:{start('scheduler')[0]}"
        yield address, [start("worker", address, "--no-nanny", "--nthreads", 1)[1] for _ in "ab"]


def test_a_cluster_gives_the_local_numbers_though_a_worker_dies(cluster, make_study, monkeypatch):
    address, workers = cluster
    monkeypatch.setattr(tokenised, "BATCH_CHARACTERS", 20_000)

    def kill_one_midway(progress):
        if progress.label.startswith("Training") and progress.share:
            workers[0].kill()

    options = {"only": ["corpus", "change", "vectors"]}
    with listening(kill_one_midway):
        remote = make_study(sample_table(), scheduler=address, **options)
    local = make_study(sample_table(), jobs=1, **options)

    assert workers[0].wait(5) != 0
    assert any("gensim" in part.path for part in psutil.Process(workers[1].pid).memory_maps())
    assert np.array_equal(remote.folder.corpus.tokens, local.folder.corpus.tokens)
    for method in ("context", "procrustes", "continuous"):
        assert remote.rank(method).table.equals(local.rank(method).table)
