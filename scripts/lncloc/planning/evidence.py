"""The jobs that read a data set's evidence, and the choice among it for a method."""

from typing import TYPE_CHECKING

from lncloc.errors import InputError
from lncloc.planning import paths
from lncloc.planning.jobs import Cost, Job, Plan, made
from lncloc.specs.evidence import OTHER_LINES, OTHER_LINES_BLOCK, TIERS, EvidenceSpec
from lncloc.specs.tasks import EvidenceTask, Made

if TYPE_CHECKING:
    from lncloc.planning.datasets import Data


def plan_evidence(plan: Plan, data: "Data", name: str) -> Made:
    at = {"dataset": data.name, "source": name}
    task = EvidenceTask(dataset=data.file, source=data.spec.evidence.get(name))
    plan.add("read_evidence", at, Job(task, Cost(2000, 30), Cost(10, 0.1)))
    return made(paths.EVIDENCE, at)


def with_sources(plan: Plan, data: "Data", name: str, spec: EvidenceSpec) -> EvidenceSpec:
    evidence = data.spec.evidence
    taken = {*spec.given({}).needed_encodings, *plan.config.encodings, OTHER_LINES_BLOCK}
    if clashing := taken & set(evidence):
        raise InputError(
            f"config: {min(clashing)} names an encoding, so give the evidence another name"
        )
    if unknown := set(spec.without) - set(evidence):
        raise InputError(
            f"config: {name} leaves out {min(unknown)}, which is no evidence of {data.name}"
        )
    spec = spec.given(evidence)
    # Weaker tiers may be absent, but a method is named after its strongest.
    strongest = max(spec.tiers, key=TIERS.index)
    if strongest not in (OTHER_LINES, *spec.sources.values()):
        raise InputError(
            f"config: {name} reads {strongest}, but {data.name} lists none under `evidence`"
        )
    return spec
