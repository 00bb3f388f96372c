import json
import shutil
from itertools import product

import numpy as np
import pytest

from lncloc.encodings.custom import custom_encoder
from lncloc.errors import InputError
from lncloc.formats.fasta import Record
from support import CONFIG, auroc, dna, held_out

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def tiny_bert(tmp_path_factory):
    """An untrained BERT whose tokens are consecutive 4-mers."""
    from tokenizers import Regex, Tokenizer, models, pre_tokenizers

    words = ["[PAD]", "[UNK]", *map("".join, product("ACGT", repeat=4))]
    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(words)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex("...."), "isolated")
    folder = tmp_path_factory.mktemp("bert")
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]")
    wrapped.save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "max_position_embeddings": 64}
    config = transformers.BertConfig(
        vocab_size=len(words), num_hidden_layers=1, num_attention_heads=2, **sizes
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def embed(folder, sequences, **options):
    spec = {"language_model": {"model": str(folder)} | options}
    return custom_encoder(spec)([Record("", sequence, "") for sequence in sequences]).values


def test_embeddings_are_the_maximum_over_all_windows(tiny_bert):
    short, long = dna(100), dna(600, 1)
    tokens = transformers.AutoTokenizer.from_pretrained(tiny_bert)(short, return_tensors="pt")
    hidden = transformers.AutoModel.from_pretrained(tiny_bert)(tokens["input_ids"])[0]
    together = embed(tiny_bert, [long, short])
    np.testing.assert_allclose(together[1], hidden[0].amax(0).detach(), atol=1e-5)
    windows = embed(tiny_bert, [long[:256], long[256:512], long[512:]])
    np.testing.assert_allclose(together[0], windows.max(axis=0), atol=1e-5)


def test_a_models_own_code_runs_only_when_allowed(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path / "modules")
    )
    folder, witness = shutil.copytree(tiny_bert, tmp_path / "model"), tmp_path / "ran"
    (folder / "layers.py").write_text(
        f"from transformers import BertModel\nopen({str(witness)!r}, 'w').close()\n"
        "class Own(BertModel):\n    pass\n"
    )
    config = json.loads((folder / "config.json").read_text())
    config |= {"auto_map": {"AutoModel": "layers.Own"}, "architectures": ["BertForMaskedLM"]}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(InputError, match="allow_model_code"):
        embed(folder, ["ACGT"])
    assert not witness.exists()
    assert embed(folder, ["ACGT"], allow_model_code=True).shape == (1, 32)
    assert witness.exists()


@pytest.mark.parametrize("role", ["learner", "selector"])
def test_fine_tuning_inside_the_fold_learns(tiny_bert, genes, role):
    planted = np.where(genes.table["mean"] > 0, "CGCG", "ATAT")
    sequences = [word + dna(40, i) for i, word in enumerate(planted)]
    dataset = type(genes)(genes.transcripts.assign(sequence=sequences), genes.table)
    tuned = {"name": "language_model", "model": str(tiny_bert), "learning_rate": 0.003, "epochs": 1}
    method = CONFIG["methods"]["kmer_svm"] | {"encodings": ["sequence"], role: tuned}
    assert auroc(held_out(method, dataset)[0]) > 0.9
