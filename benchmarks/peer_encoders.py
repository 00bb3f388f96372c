"""Runs in the peers' environment: prints the CPU seconds of each peer encoder on a FASTA file."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cytolncpred
import iFeatureOmegaCLI
from seekr.kmer_counts import BasicCounter

# Our name for each of theirs. iFeatureOmega runs with its defaults, which compute fewer columns.
IFEATURE_DNA = {
    "Kmer type 1": "kmer3",
    "PseDNC": "psednc",
    "PseKNC": "pseknc3",
    "PCPseDNC": "pc_psednc",
    "PCPseTNC": "pc_psetnc",
    "SCPseDNC": "sc_psednc_per_property",
    "SCPseTNC": "sc_psetnc_per_property",
    "TAC": "tac",
    "NMBroto": "nmbac",
    "Moran": "moran",
    "Geary": "geary",
}
IFEATURE_PEPTIDE = {"CKSAAP type 1": "cksaap", "CTDT": "ctdt", "TPC type 1": "tpc"}
NFEATURE = {
    "PDNC": "psednc",
    "PKNC": "pseknc3_lambda1",
    "PC_PDNC": "pc_psednc",
    "PC_PTNC": "pc_psetnc",
    "SC_PDNC": "sc_psednc",
    "SC_PTNC": "sc_psetnc",
    "MAC": "moran",
    "TAC": "tac",
    "DACC": "dacc",
}


def seconds(function: Callable[[], object]) -> float:
    started = time.process_time()
    function()
    return time.process_time() - started


def seekr(fasta: str, sizes: tuple[int, ...]) -> None:
    for k in sizes:
        BasicCounter(fasta, k=k, mean=False, std=False, log2="Log2.none", silent=True).get_counts()


def nfeature(fasta: str, descriptor: str) -> float:
    program = Path(cytolncpred.__path__[0], "nfeature", "Nfeature_DNA.py")
    options = ["-i", fasta, "-ft", descriptor, "-o", "out.csv", "-path", sys.executable]
    properties = [f"p{number}" for number in range(1, 13)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    subprocess.run(
        [sys.executable, program, *options, "-p", *properties], check=True, capture_output=True
    )
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before


def main(fasta: str, peptides: str, tiny: str) -> None:
    found = [("seekr", "kmers", seconds(partial(seekr, fasta, (3, 4, 5))))]
    found += [("seekr", f"kmer{k}", seconds(partial(seekr, fasta, (k,)))) for k in (3, 4, 5, 6)]
    for encoder, names in (
        (iFeatureOmegaCLI.iDNA(fasta), IFEATURE_DNA),
        (iFeatureOmegaCLI.iProtein(peptides), IFEATURE_PEPTIDE),
    ):
        for theirs, ours in names.items():
            encoder.encodings = None
            cost = seconds(partial(encoder.get_descriptor, theirs))
            if encoder.encodings is None:
                raise RuntimeError(f"iFeatureOmega gave nothing for {theirs}")
            found.append(("iFeatureOmega", ours, cost))
    start_up = nfeature(tiny, "PDNC")
    found += [
        ("Nfeature", ours, nfeature(fasta, theirs) - start_up) for theirs, ours in NFEATURE.items()
    ]
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
