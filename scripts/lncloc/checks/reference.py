"""What is already known of a data set's genes: measured in the atlas, or else predicted."""

import numpy as np
import pandas as pd

from lncloc.atlas.genes import NO_GENE
from lncloc.atlas.recognition import recognise
from lncloc.atlas.store import Atlas
from lncloc.datasets.dataset import as_records
from lncloc.names import MEAN
from lncloc.prediction.predictor import Predictor


def measured_cnrci(transcripts: pd.DataFrame, atlas: Atlas) -> pd.DataFrame:
    """By transcript and target of the atlas; NaN where the gene is unknown or was not measured."""
    rows = recognise(atlas, as_records(transcripts)).rows
    # An Ensembl id is beyond doubt. A symbol is not, since mouse genes bear the same ones.
    genes = transcripts["gene"]
    by_id = atlas.names.rows(genes.where(genes.str.startswith("ENS"), ""))
    rows = np.where((by_id != NO_GENE) & (by_id < atlas.size), by_id, rows)
    cnrci = atlas.estimates.measured_cnrci[rows]
    cnrci[rows == NO_GENE] = np.nan
    return pd.DataFrame(cnrci, transcripts.index, atlas.targets)


def coding_cnrci(names: pd.Index, atlas: Atlas) -> pd.Series:
    """For the names of measured human coding genes or a transcript of each; NaN for the rest."""
    rows = atlas.names.rows(names)
    is_human = names.str.startswith("ENS") | (atlas.genes.symbols[rows] == names)
    genes = np.where(is_human & (rows != NO_GENE), atlas.genes.ids[rows], "")
    genes[pd.Index(genes).duplicated()] = ""  # a gene counts once
    known = pd.Series(atlas.anchors.coding_cnrci, atlas.anchors.coding_ids)
    return known.reindex(genes).set_axis(names)


def predicted_cnrci(transcripts: pd.DataFrame) -> pd.Series:
    """The shipped model's `mean`, from the sequence alone."""
    tables = Predictor(targets=[MEAN], atlas=False).tables(as_records(transcripts))
    return pd.Series(np.concatenate([table["cnrci"] for table in tables]), transcripts.index)
