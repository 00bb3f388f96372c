"""Names that stand for several encodings. Free of dependencies, so the Snakefile can plan jobs."""

from collections.abc import Iterable

SEQUENCE = "sequence"
"""Not a vector: hands a network the transcripts themselves."""

LANGUAGE_MODULE = "lncloc.neural.language"
NEEDS_ANNOTATION = ("exons", "context")

_NUCLEOTIDE = ["skew", "ctd30", "psednc", "pseknc3", "pseknc4", "pseknc5", "kmer4"]
_COMPOSITION = [
    "dinucleotide_percent",
    "revcomp_dinucleotide_percent",
    "repeat_index",
    "entropy",
    "entropy_per_base",
    "distance_distribution",
    "psednc",
    "pseknc3_lambda1",
]
_CORRELATION = [
    *("tac", "tcc", "tacc", "dacc", "nmbac", "moran", "geary"),
    *("pc_psednc", "pc_psetnc", "sc_psednc", "sc_psetnc"),
]
SETS = {
    "kmers": ["kmer3", "kmer4", "kmer5"],
    "lncsl_nucleotide": _NUCLEOTIDE,
    "lncsl": [*_NUCLEOTIDE, "cksaap", "ctdt", "tpc"],
    "cytolncpred_composition": _COMPOSITION,
    "cytolncpred_correlation": _CORRELATION,
    "cytolncpred": _COMPOSITION + _CORRELATION,
}


def reads_annotation(encodings: Iterable[str]) -> bool:
    return any(name in NEEDS_ANNOTATION for name in encodings)


def expand(names: Iterable[str]) -> list[str]:
    """Replace sets by their members, each once."""
    return list(dict.fromkeys(member for name in names for member in SETS.get(name, [name])))
