"""The jobs that cross-validate a method. Studies that ask for the same fit share it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from urllib.parse import quote

from lncloc.encodings.sets import reads_annotation
from lncloc.errors import InputError
from lncloc.models.catalogue import LEARNERS, SELECTORS, is_own_class
from lncloc.planning import checks, own_code, paths
from lncloc.planning.configuration import choose
from lncloc.planning.datasets import Data, first_alike, plan_encodings, plan_folds
from lncloc.planning.evidence import with_sources
from lncloc.planning.jobs import Cost, Job, Plan, made
from lncloc.specs.base import File
from lncloc.specs.evidence import EvidenceSpec
from lncloc.specs.methods import CommandSpec, MethodSpec
from lncloc.specs.protocols import Fitting, Protocol
from lncloc.specs.tasks import FitTask, LearningTask, Made, StoredFit


@dataclass(frozen=True)
class Learning:
    """A method on a data set: what its cross-validation and its final training share."""

    name: str
    spec: MethodSpec
    data: Data
    encodings: tuple[Made, ...]
    own_code: tuple[File, ...]
    environment: str

    def job(self, task: LearningTask, minutes: Cost) -> Job:
        names = [estimator.name for estimator in (*self.spec.selectors, *self.spec.learners)]
        return Job(
            task,
            Cost(2000, 50),
            minutes,
            self.environment,
            self.spec.threads,
            can_use_gpu=self.environment != "core",
            uses=frozenset([self.spec.kind, *names]),
        )


def plan_learning(plan: Plan, data: Data, name: str, spec: MethodSpec | None = None) -> Learning:
    """`spec` is for a method that the config does not list."""
    spec = plan.located(spec or choose(plan.config.methods, name, "method"))
    if isinstance(spec, EvidenceSpec):
        spec = with_sources(plan, data, name, spec)
    if reads_annotation(spec.needed_encodings) and not data.spec.annotation:
        raise InputError(f"config: {name} reads an annotation, but {data.name} names none")
    environment = "core"
    files = own_code.files_of_command(spec.command) if isinstance(spec, CommandSpec) else []
    for estimators, catalogue, role in (
        (spec.selectors, SELECTORS, "selector"),
        (spec.learners, LEARNERS, "learner"),
    ):
        for estimator in estimators:
            if is_own_class(estimator.name):
                files += own_code.files_of_class(estimator.name, plan.checks_machine)
            else:
                environment = choose(catalogue, estimator.name, role).extra or environment
    checks.check_extra(name, environment, plan.checks_machine)
    encodings = plan_encodings(plan, data, spec.needed_encodings)
    return Learning(name, spec, data, encodings, tuple(files), environment)


def plan_fits(
    plan: Plan,
    learning: Learning,
    protocol_name: str,
    targets: Sequence[str] = (),
    on_middle: bool = True,
) -> Iterator[StoredFit]:
    """One fit per job of the method. Without `targets`, they cover every target."""
    data, spec, protocol = learning.data, learning.spec, plan.config.protocols[protocol_name]
    if spec.fits_targets_together:
        targets = ()
    elif not targets and spec.jobs != "one":
        targets = data.spec.targets
    per_target: Sequence[str | None] = targets or (None,)
    splits = range(protocol.split_count) if spec.jobs == "per_fold" else (None,)
    # Protocols share a fit without the middle only if they also agree on the band.
    fitting = first_alike(plan, protocol, Fitting if on_middle else Protocol)
    for target, split in product(per_target, splits):
        at = {
            "dataset": data.name,
            "fitting": fitting if on_middle else f"{fitting}.without_middle",
            "method": learning.name,
            "target": "all" if target is None else quote(target, safe=""),
            "fold": "all" if split is None else str(split),
        }
        task = FitTask(
            dataset=data.file,
            encodings=learning.encodings,
            method=spec,
            fitting=protocol.part(Fitting),
            own_code=learning.own_code,
            folds=plan_folds(plan, data, protocol),
            train_without=None if on_middle else protocol.band,
            target=target,
            split=split,
            conda_prefix=_conda_prefix(plan, learning),
        )
        plan.add("fit", at, learning.job(task, Cost(30, 2)))
        yield StoredFit(
            protocol=protocol_name,
            method=learning.name,
            trained_on_middle=on_middle,
            predictions=made(f"{paths.FIT}.parquet", at),
            details=made(f"{paths.FIT}.details.parquet", at),
            versions=made(f"{paths.FIT}.versions.tsv", at),
        )


def _conda_prefix(plan: Plan, learning: Learning) -> Made | None:
    if not (isinstance(learning.spec, CommandSpec) and learning.spec.conda and plan.uses_conda):
        return None
    plan.own_environments[learning.name] = learning.spec.conda
    return made(paths.CONDA_PREFIX, {"method": learning.name})
