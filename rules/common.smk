# The plan, and the one way in which a rule looks its jobs up.

import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).resolve().parent
sys.path.insert(0, str(ROOT / "scripts"))

from lncloc.errors import InputError
from lncloc.planning import configuration, paths
from lncloc.planning.jobs import Plan
from lncloc.planning.run import plan_run
from lncloc.specs.tasks import Made

USES_CONDA = "conda" in map(str, workflow.deployment_settings.deployment_method)

try:
    CONFIG = configuration.load(ROOT / "config", config)
    PLAN = plan_run(Plan(CONFIG, ROOT, USES_CONDA, on_node=not workflow.is_main_process))
except InputError as error:
    raise WorkflowError(str(error)) from None


wildcard_constraints:
    study=r"(?!published/)[\w-]+",
    comparison=r"[\w.-]+",
    dataset=r"[\w.-]+",
    second=r"[\w-]+",
    encoding=r"[\w-]+",
    method=r"[\w-]+",
    model=r"[^/]+",
    analysis=r"\w+",
    fitting=r"[^/]+",
    target=r"[^/]+",
    fold=r"\w+",


class Jobs:
    """The planned jobs of the rule that runs scripts/<name>.py."""

    def __init__(self, name):
        self.name = name

    def _job(self, wildcards):
        return PLAN.job(self.name, wildcards)

    def inputs(self, wildcards):
        # The digest holds the content of the user's files, so their dates do not matter.
        files = self._job(wildcards).inputs
        return [str(file) if isinstance(file, Made) else ancient(str(file)) for file in files]

    def task(self, wildcards):
        return self._job(wildcards).task

    def digest(self, wildcards):
        return self._job(wildcards).digest(ROOT / "scripts" / f"{self.name}.py")

    def environment(self, wildcards):
        return str(ROOT / "envs" / f"{self._job(wildcards).environment}.yaml")

    def threads(self, wildcards):
        return self._job(wildcards).threads

    def megabytes(self, wildcards, input, attempt):
        return self._job(wildcards).megabytes.of(input.size_mb, attempt)

    def minutes(self, wildcards, input, attempt):
        return self._job(wildcards).minutes.of(input.size_mb, attempt)

    def gpus(self, wildcards):
        return CONFIG.gpus if self._job(wildcards).can_use_gpu else 0


onstart:
    # Snakemake's limit on submissions gains a timer with each job, and every tick checks the inputs
    # of all waiting jobs. Over the real studies that takes a fifth of two cores.
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None
