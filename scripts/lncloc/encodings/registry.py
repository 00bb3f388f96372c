"""Every encoding by name. To add one, write a function of a `Batch` and list it here."""

from collections.abc import Callable, Iterable
from functools import partial

from lncloc.encodings import composition, correlation, genomic, peptides, traits
from lncloc.encodings.batch import Batch, Columns
from lncloc.encodings.sets import SETS, expand
from lncloc.errors import InputError
from lncloc.specs.base import Registry

Encoding = Callable[[Batch], Columns]


def _pseudo(k: int, table: str, lags: int, weight: float, form: correlation.Form) -> Encoding:
    return lambda batch: correlation.pseudo_composition(batch, k, table, lags, weight, form)


ENCODINGS: Registry[Encoding] = {
    **{f"kmer{k}": partial(composition.kmers, k=k) for k in range(1, 8)},
    "gapped_dinucleotides": partial(composition.gapped_pairs, k=2, gaps=range(1, 7)),
    "gapped_bases": partial(composition.gapped_pairs, k=1, gaps=range(1, 11)),
    # LncSL
    "skew": composition.skew,
    "ctd30": composition.ctd,
    "psednc": _pseudo(2, "structural", 3, 0.05, "parallel"),
    "pseknc3": _pseudo(3, "structural", 3, 0.5, "parallel"),
    "pseknc4": _pseudo(4, "structural", 3, 0.5, "parallel"),
    "pseknc5": _pseudo(5, "structural", 3, 0.5, "parallel"),
    "orf_longest": traits.orf_longest,
    "aac": peptides.aac,
    "gaac": peptides.gaac,
    "cksaap": peptides.cksaap,
    "ctdt": peptides.ctdt,
    "tpc": peptides.tpc,
    "peptide_geary": peptides.geary,
    "sequence_order_coupling": peptides.sequence_order_coupling,
    "zscale": peptides.zscale,
    # CytoLNCpred
    "dinucleotide_percent": composition.dinucleotide_percent,
    "revcomp_dinucleotide_percent": composition.revcomp_dinucleotide_percent,
    "repeat_index": composition.repeat_index,
    "entropy": composition.entropy,
    "entropy_per_base": composition.entropy_per_base,
    "distance_distribution": composition.distance_distribution,
    "pseknc3_lambda1": _pseudo(3, "structural", 1, 0.5, "parallel"),
    "tac": partial(correlation.covariances, table="trinucleotide", cross=False),
    "tcc": partial(correlation.covariances, table="trinucleotide", auto=False),
    "tacc": partial(correlation.covariances, table="trinucleotide"),
    "dacc": partial(correlation.covariances, table="dinucleotide"),
    "nmbac": correlation.moreau_broto,
    "moran": correlation.moran,
    "geary": correlation.geary,
    "pc_psednc": _pseudo(2, "dinucleotide", 1, 0.05, "parallel"),
    "pc_psetnc": _pseudo(3, "trinucleotide", 1, 0.05, "parallel"),
    "sc_psednc": _pseudo(2, "dinucleotide", 1, 0.05, "series"),
    "sc_psetnc": _pseudo(3, "trinucleotide", 1, 0.05, "series"),
    "sc_psednc_per_property": _pseudo(2, "dinucleotide", 1, 0.05, "series_per_property"),
    "sc_psetnc_per_property": _pseudo(3, "trinucleotide", 1, 0.05, "series_per_property"),
    # lncloc. Saved models name these, so give a changed definition a new name.
    "composition": traits.composition,
    "ends": traits.ends,
    "orf": traits.orf,
    "motifs": traits.motifs,
    "exons": genomic.exons,
    "context": genomic.context,
}
SPARSE = ("cksaap", "tpc", "kmer7")


def lookup(names: Iterable[str]) -> dict[str, Encoding]:
    members = expand(names)
    for name in members:
        if name not in ENCODINGS:
            known = ", ".join([*SETS, *ENCODINGS])
            raise InputError(f"there is no encoding {name!r}; choose from {known}")
    return {name: ENCODINGS[name] for name in members}
