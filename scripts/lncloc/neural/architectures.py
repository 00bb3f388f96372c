"""The networks, each built from its published description. None is its authors' code."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_FILTERS = 32


def dense_head(width: int, layers: Sequence[int], outputs: int) -> nn.Sequential:
    head = nn.Sequential()
    for size in layers:
        head.extend([nn.Linear(width, size), nn.ReLU(), nn.Dropout(0.3)])
        width = size
    return head.append(nn.Linear(width, outputs))


class MultiScaleConvolution(nn.Module):
    """Convolutions of width 1, 3 and 5 along the segments, side by side."""

    width = 3 * _FILTERS

    def __init__(self, dimensions: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.2)
        self.scales = nn.ModuleList(
            nn.Conv1d(dimensions, _FILTERS, size, padding=size // 2) for size in (1, 3, 5)
        )

    def forward(self, segments: Tensor) -> Tensor:
        channels = self.dropout(segments).transpose(1, 2)
        return torch.cat([scale(channels) for scale in self.scales], dim=1).relu().transpose(1, 2)


class PreSubLncR(nn.Module):
    """Convolutions, attention over segments, a two-layer BiLSTM of 6 units, and dense layers."""

    def __init__(self, vectors: Tensor, outputs: int, attention: bool, bilstm: bool) -> None:
        super().__init__()
        self.convolution = MultiScaleConvolution(vectors.shape[1])
        width = self.convolution.width
        self.attention = nn.Linear(width, 1) if attention else None
        self.bilstm = nn.LSTM(width, 6, 2, batch_first=True, bidirectional=True) if bilstm else None
        self.head = dense_head(12 if bilstm else width, (128, 64), outputs)

    def forward(self, segments: Tensor) -> Tensor:
        hidden = self.convolution(segments)
        if self.attention is not None:
            hidden = hidden * self.attention(hidden).softmax(dim=1) * hidden.shape[1]
        if self.bilstm is not None:
            hidden = self.bilstm(hidden)[0]
        return self.head(hidden.mean(dim=1))


class TextCNN(nn.Module):
    """After DeepLncLoc: convolutions over segment embeddings, and the maximum of each filter."""

    def __init__(self, vectors: Tensor, outputs: int) -> None:
        super().__init__()
        self.convolution = MultiScaleConvolution(vectors.shape[1])
        self.head = nn.Sequential(nn.Dropout(0.3), nn.Linear(self.convolution.width, outputs))

    def forward(self, segments: Tensor) -> Tensor:
        return self.head(self.convolution(segments).amax(dim=1))


class ConvolutionalBiLSTM(nn.Module):
    """After lncLocator 2.0: embeddings, a convolution, a BiLSTM and a perceptron."""

    def __init__(self, vectors: Tensor, outputs: int) -> None:
        super().__init__()
        self.convolution = nn.Sequential(
            nn.Dropout(0.2), nn.Conv1d(vectors.shape[1], _FILTERS, 3), nn.ReLU(), nn.MaxPool1d(2)
        )
        self.bilstm = nn.LSTM(_FILTERS, 16, batch_first=True, bidirectional=True)
        self.head = dense_head(32, (64,), outputs)

    def forward(self, segments: Tensor) -> Tensor:
        hidden = self.convolution(segments.transpose(1, 2)).transpose(1, 2)
        return self.head(self.bilstm(hidden)[0].mean(dim=1))


class DeBruijnGCN(nn.Module):
    """After GraphLncLoc: two graph convolutions over k-mer nodes that start as word vectors."""

    vectors: Tensor

    def __init__(self, vectors: Tensor, outputs: int) -> None:
        super().__init__()
        self.register_buffer("vectors", vectors)
        self.layers = nn.ModuleList(nn.Linear(n, _FILTERS) for n in (vectors.shape[1], _FILTERS))
        self.head = nn.Sequential(nn.LayerNorm(_FILTERS), dense_head(_FILTERS, (64,), outputs))

    def forward(self, weights: Tensor) -> Tensor:
        # The edge a+overlap+b runs from node a+overlap to node overlap+b.
        count = len(weights)
        edges = weights.view(count, 4, -1, 4)
        degrees = edges.sum(dim=3, keepdim=True) * edges.sum(dim=1, keepdim=True)
        # Normalised by the fourth root only: the full root would erase how common a k-mer is.
        edges = edges / (degrees + 1).pow(0.25) / 2
        hidden = self.vectors[None]
        for layer in self.layers:
            sources = layer(hidden).view(len(hidden), 4, -1, _FILTERS).expand(count, -1, -1, -1)
            hidden = torch.einsum("naob,naof->nobf", edges, sources).relu().flatten(1, 2)
        return self.head(hidden.mean(dim=1))
