import subprocess
import sys

import pytest
import yaml

from lncloc.errors import InputError
from lncloc.planning import checks, configuration
from lncloc.planning.jobs import Plan
from lncloc.planning.run import plan_run
from lncloc.planning.schema import schema_text
from lncloc.planning.studies import config_of_study
from support import CONFIG, ROOT

PAPERS = yaml.safe_load((ROOT / "config" / "papers.yaml").read_text())


def planned(overlay, uses_conda=False):
    return plan_run(Plan(configuration.load(ROOT / "config", overlay), ROOT, uses_conda))


def demo(**comparison):
    return {"designs": {"demo": {"comparisons": {"mean": comparison}}}}


def reading(**source):
    return {"datasets": {"x": {"inputs": [{"reader": "class_fasta", "fasta": "a"} | source]}}}


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"studys": ["demo"]}, "unknown key 'studys' in the top level; did you mean 'studies'"),
        ({"datasets": {"simulated": {"isoform": "all"}}}, "simulated; did you mean 'isoforms'"),
        ({"datasets": {"simulated": {"redundancy": {"engin": 1}}}}, "did you mean 'engine'"),
        (reading(clas="nucleus"), r"in datasets.x.inputs.0; did you mean 'class'"),
        (reading(), "in datasets.x.inputs.0, 'class' is required"),
        (reading(reader="fasta"), "class_fasta"),
        ({"studies": ["Demo"]}, "no study 'Demo'; did you mean 'demo'"),
        ({"datasets": {"x": {"extends": "x"}}}, "extends itself"),
        ({"datasets": {"x": None}}, "check the indentation"),
        ({"datasets": {"my data": {}}}, "'my data' cannot be a name"),
        (
            {"protocols": {"standard": {"folds": 1}}},
            "standard.folds, .* greater than or equal to 2",
        ),
        ({"datasets": {"simulated": {"annotation": []}}}, "lncloc_annotated reads an annotation"),
        ({"datasets": {"x": {"extends": "simulated"}}} | demo(dataset="x"), "reads simulated data"),
        ({"methods": {"kmer_lightgbm": {"encodings": ["kmer9"]}}}, "no encoding 'kmer9'"),
        ({"methods": {"x": {"encodings": "kmers"}}}, "methods.x.encodings, give a list"),
        ({"methods": {"x": {"encodings": ["kmers"]}}}, "in methods.x, give a `learner`"),
        ({"methods": {"lncsl": {"learner": {"name": "absent:Class"}}}}, "cannot find the module"),
        (demo(protocols=["leaky_selection"]), "leaks"),
        (demo(protocols=["published_split"]), "test_inputs"),
        (demo(versus=["kmer_svm"]), "under `versus` but not"),
        (demo(models=["nowhere"]), "not `shipped`, under `train`, or a folder"),
    ],
)
def test_mistakes_stop_the_run_with_their_cause(overlay, message):
    with pytest.raises(InputError, match=message):
        planned(overlay)


def test_a_missing_extra_or_tool_gives_the_fix(monkeypatch):
    monkeypatch.setattr(checks, "find_spec", lambda name: None)
    monkeypatch.setattr(checks.shutil, "which", lambda name: None)
    with pytest.raises(InputError, match=r"pip install '\.\[neural\]'"):
        planned(demo(methods=["presublncr"], versus=[]))
    with pytest.raises(InputError, match="cd-hit-est, which is not installed"):
        planned({"datasets": {"simulated": {"groups": {"engine": "cdhit"}}}})


def test_defaults_and_numbers_typed_as_text_apply():
    overlay = {
        "defaults": {"protocols": {"folds": 3}, "comparisons": {"metric": "mcc"}},
        "datasets": {
            "simulated_mine": {
                "inputs": [reading(**{"class": "nucleus"})["datasets"]["x"]["inputs"][0]]
            }
        },
        "simulator": {"genes": "100"},  # as --config gives nested numbers
    }
    config = configuration.load(ROOT / "config", overlay)
    comparison = config.designs["demo"].comparisons["mean"]
    assert comparison.metric == "mcc"
    assert (config.protocols["at_half"].folds, config.simulator.genes) == (3, 100)
    assert config.datasets["simulated_mine"].simulated


def test_every_real_study_is_valid_and_they_share_fits(tmp_path):
    everything = {"studies": list(PAPERS["designs"]), "data_dir": str(tmp_path)}
    plan = planned(PAPERS | everything, uses_conda=True)

    def fits(study, comparison):
        task = plan.job("score", {"study": study, "comparison": comparison}).task
        return {fit.predictions for fit in task.fits}

    assert fits("exclusion", "sweep") < fits("main", "mean") < fits("comparators", "mean")
    assert all("/holdout_balanced/" in path for path in fits("ablation", "like_s1"))
    at = {"dataset": "lncatlas", "method": "kmer_svm", "target": "mean", "fold": "all"}
    task = plan.job("fit", at | {"fitting": "band_minus2_to_0.without_middle"}).task
    assert (task.train_without, task.folds) == (
        (-2, 0),
        "results/datasets/lncatlas/folds/standard.parquet",
    )


@pytest.mark.parametrize("study", ["demo", "demo_full"])
def test_a_studys_saved_config_repeats_it(study):
    saved = yaml.safe_load(config_of_study(CONFIG, study))
    assert configuration.load(ROOT / "config", saved).methods == CONFIG.methods
    assert planned(saved, True).jobs == planned({"studies": [study]}, True).jobs


def test_the_schema_is_generated_from_the_specs():
    assert (ROOT / "config" / "schema.yaml").read_text() == schema_text()


def test_a_host_without_numpy_can_plan():
    """As for `--unlock` or a dry run, which users give without `--sdm conda`."""
    code = (
        "import sys; sys.modules.update(numpy=None, xopen=None); from pathlib import Path;"
        "from lncloc.planning import configuration, jobs, run;"
        "plan = run.plan_run(jobs.Plan(configuration.load(Path('config'), {}), Path()));"
        "print(len({job.digest(Path('scripts/fit.py')) for job in plan.jobs['fit'].values()}))"
    )
    fits = len(planned({}).jobs["fit"])
    assert int(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT)) == fits
