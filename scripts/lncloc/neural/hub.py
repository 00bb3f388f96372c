"""Loading a Hugging Face model by name or folder, with its own code if it brings any."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from huggingface_hub import snapshot_download
from transformers import (
    AutoModel,
    AutoTokenizer,
    BertConfig,
    PretrainedConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from lncloc.errors import InputError


def has_own_code(model: str) -> bool:
    return "auto_map" in PretrainedConfig.get_config_dict(model)[0]


def load(model: str, allow_model_code: bool) -> tuple[PreTrainedTokenizerBase, PreTrainedModel]:
    if not has_own_code(model):
        return (
            AutoTokenizer.from_pretrained(model, trust_remote_code=allow_model_code),
            AutoModel.from_pretrained(model, trust_remote_code=False),
        )
    if not allow_model_code:
        raise InputError(
            f"{model} runs its own Python code; if you trust it, set allow_model_code: true"
        )
    # Given a name, transformers demands every package that the code mentions, even Triton.
    folder = model if Path(model).is_dir() else snapshot_download(model)
    # DNABERT-2's layers accept only transformers' config class, not the one that comes with them.
    architectures = PretrainedConfig.get_config_dict(folder)[0].get("architectures")
    is_bert = architectures == ["BertForMaskedLM"]
    config = BertConfig.from_pretrained(folder) if is_bert else None
    with _without_triton():
        return (
            AutoTokenizer.from_pretrained(folder, trust_remote_code=True),
            AutoModel.from_pretrained(folder, config=config, trust_remote_code=True),
        )


@contextmanager
def _without_triton() -> Iterator[None]:
    """Make `import triton` fail, so that DNABERT-2 falls back to PyTorch's attention.

    Its Triton kernel runs neither on a CPU nor under the Triton that torch installs on Linux.
    """
    imported = sys.modules.get("triton")
    sys.modules["triton"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules["triton"]
        if imported:
            sys.modules["triton"] = imported
