from dataclasses import replace

import pytest

from lncloc.encodings.features import Block
from lncloc.evidence.sources import Sources
from lncloc.specs.base import with_files
from support import CONFIG, examples_for


@pytest.fixture(scope="session")
def sources(simulation):
    evidence = CONFIG.datasets["simulated"].evidence
    return with_files(evidence, lambda path: simulation / path.rpartition("/")[2])


@pytest.fixture(scope="session")
def specs(sources):
    """By tier, with short words only, for speed."""
    return {
        tier: replace(CONFIG.methods[f"lncloc_{tier}"], words=("kmer3",)).given(sources)
        for tier in ("expression", "assays", "measured")
    }


@pytest.fixture(scope="session")
def examples(genes, sources, simulation):
    plain = replace(CONFIG.methods["lncloc_annotated"], words=("kmer3",))
    found = examples_for(plain, genes, None, simulation / "annotation.gtf")
    reader = Sources(genes.transcripts["gene"].tolist(), genes.transcripts.index.tolist())
    blocks = {name: reader.block(source) for name, source in sources.items()}
    blocks["other_lines"] = Block(list(genes.lines), genes.lines.to_numpy(float))
    return found._replace(features=replace(found.features, blocks=found.features.blocks | blocks))
