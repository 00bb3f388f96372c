"""Two sequences of each gene, such as its spliced and its unspliced one, under the same labels."""

from lncloc.datasets.dataset import Dataset


def paired(first: Dataset, second: Dataset) -> tuple[Dataset, Dataset]:
    """The rows of `first` with either sequence, labelled only where both data sets are."""
    lines = first.several_lines("`unspliced`")
    genes, second_genes = first.transcripts["gene"], second.transcripts["gene"]
    listed = second.table.groupby(second_genes).first().reindex(genes, columns=lines.columns)
    table = lines.mask(listed.isna().to_numpy())
    sequences = genes.map(second.transcripts["sequence"].groupby(second_genes).first()).fillna("")
    return (
        Dataset(first.transcripts, table),
        Dataset(first.transcripts.assign(sequence=sequences), table),
    )
