import subprocess
import sys

import pytest
import yaml

from lncloc.errors import InputError
from lncloc.planning import checks, configuration, plan
from support import CONFIG, ROOT

PAPERS = yaml.safe_load((ROOT / "config" / "papers.yaml").read_text())


def checked(overlay, uses_conda=False):
    config = configuration.load(ROOT / "config", overlay)
    checks.check(config, uses_conda)
    return config


def demo(**comparison):
    return {"designs": {"demo": {"comparisons": {"mean": comparison}}}}


@pytest.mark.parametrize(
    ("overlay", "message"),
    [
        ({"studys": ["demo"]}, "unknown key 'studys' in the top level; did you mean 'studies'"),
        (
            {"datasets": {"simulated": {"isoform": "all"}}},
            "in datasets.simulated; did you mean 'isoforms'",
        ),
        ({"studies": ["Demo"]}, "no study 'Demo'; did you mean 'demo'"),
        ({"datasets": {"x": {"extends": "x"}}}, "extends itself"),
        ({"datasets": {"x": None}}, "check the indentation"),
        (
            {"datasets": {"x": {"inputs": [{"reader": "class_fasta", "fasta": "a"}]}}},
            "'class' is a required",
        ),
        ({"datasets": {"simulated": {"annotation": []}}}, "lncloc_annotated reads an annotation"),
        (
            {"datasets": {"real": {"extends": "simulated"}}} | demo(dataset="real"),
            "reads simulated data",
        ),
        ({"simulator": {"genes": "100"}}, "--config makes nested values text"),
        ({"methods": {"kmer_lightgbm": {"encodings": ["kmer9"]}}}, "no encoding 'kmer9'"),
        (demo(protocols=["leaky_selection"]), "leaks"),
        (demo(protocols=["published_split"]), "test_inputs"),
        (demo(versus=["kmer_svm"]), "under `versus` but not"),
    ],
)
def test_mistakes_stop_the_run_with_their_cause(overlay, message):
    with pytest.raises(InputError, match=message):
        checked(overlay)


def test_a_missing_extra_or_tool_gives_the_fix(monkeypatch):
    monkeypatch.setattr(checks, "find_spec", lambda name: None)
    monkeypatch.setattr(checks.shutil, "which", lambda name: None)
    with pytest.raises(InputError, match=r"pip install '\.\[neural\]'"):
        checked(demo(methods=["presublncr"], versus=[]))
    with pytest.raises(InputError, match="cd-hit-est, which is not installed"):
        checked({"datasets": {"simulated": {"groups": {"engine": "cdhit"}}}})


def test_every_real_study_is_valid_and_they_share_fits():
    config = checked(PAPERS | {"studies": list(PAPERS["designs"])}, uses_conda=True)

    def fits(study, name):
        return {fit for _, fit in plan.fits(config, config["designs"][study]["comparisons"][name])}

    assert fits("exclusion", "sweep") < fits("main", "mean") < fits("comparators", "mean")
    assert {fit.training for fit in fits("ablation", "like_s1")} == {"holdout_balanced"}
    assert plan.fold_scheme(config, "band_minus2_to_0.without_middle") == "standard"


def test_a_studys_saved_config_repeats_it():
    saved = plan.config_of_study(CONFIG, "demo")
    assert plan.config_of_study(checked(saved), "demo") == saved


def test_planning_needs_no_scientific_library():
    code = "import sys, lncloc.planning.checks; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_host_without_numpy_can_check_the_config():
    """As for `--unlock` or a dry run, which users give without `--sdm conda`."""
    code = (
        "import sys; sys.modules['numpy'] = None; from pathlib import Path;"
        "from lncloc.planning import checks, configuration;"
        "print(*checks.check(configuration.load(Path('config'), {}), False)['datasets'])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).strip() == b"simulated"
