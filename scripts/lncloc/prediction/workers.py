"""Scoring batches on several cores, in order and in bounded memory."""

import signal
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice

from threadpoolctl import threadpool_limits

from lncloc.formats.fasta import Record
from lncloc.prediction.predictor import Predictor, Table
from lncloc.prediction.tsv import tsv_rows

Scored = tuple[Table, bytes]
"""A batch's table, and its rows as TSV."""

_BATCHES_BEFORE_WORKERS = 3  # a small file is done before they would have started
_predictor: Predictor


def scored(
    predictor: Predictor, batches: Iterable[Sequence[Record]], processes: int
) -> Iterator[Scored]:
    remaining = iter(batches)
    with threadpool_limits(1):  # idle BLAS threads spin, and these products are small
        for batch in islice(remaining, _BATCHES_BEFORE_WORKERS if processes > 1 else None):
            yield _score(predictor, batch)
    following = next(remaining, None)
    if following is None:
        return
    pending: deque[Future[Scored]] = deque()
    with ProcessPoolExecutor(processes, initializer=_adopt, initargs=(predictor,)) as pool:
        for batch in chain([following], remaining):
            pending.append(pool.submit(_score_in_worker, batch))
            if len(pending) > 2 * processes:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


def _adopt(predictor: Predictor) -> None:
    global _predictor
    _predictor = predictor
    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C


def _score_in_worker(batch: Sequence[Record]) -> Scored:
    return _score(_predictor, batch)


def _score(predictor: Predictor, batch: Sequence[Record]) -> Scored:
    table = predictor.table(batch)
    return table, tsv_rows(table)
