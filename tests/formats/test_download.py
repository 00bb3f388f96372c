import hashlib

import pytest

from lncloc.errors import InputError
from lncloc.formats.download import download

BODY = b">a\nACGT\n"


def test_download_with_checksum(server, tmp_path):
    (server.folder / "a.fa").write_bytes(BODY)
    download(f"{server.url}/a.fa", tmp_path / "new" / "a.fa", hashlib.sha256(BODY).hexdigest())
    assert (tmp_path / "new" / "a.fa").read_bytes() == BODY


@pytest.mark.parametrize(
    ("name", "sha256", "cause"),
    [("absent.fa", None, "404"), ("a.fa", "0" * 64, "SHA-256"), ("cut.fa", None, "cut short")],
)
def test_a_failure_leaves_nothing_and_says_what_to_do(server, tmp_path, name, sha256, cause):
    (server.folder / "a.fa").write_bytes(BODY)
    with pytest.raises(InputError, match=f"{name}.*{cause}.*save it as .*here.fa"):
        download(f"{server.url}/{name}", tmp_path / "here.fa", sha256)
    assert not list(tmp_path.iterdir())
