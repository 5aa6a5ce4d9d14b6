"""The sweep file: a Parquet table whose metadata holds the format version and the provenance."""

import json
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pydantic import ConfigDict

from _semlenia_shared.files import Place, replacing

from .request import Checked

FORMAT_VERSION = 2
_KEY = b"semlenia"
_SCHEMA = pa.schema(
    {
        "mu": pa.float64(),
        "sigma": pa.float64(),
        "alpha": pa.float64(),
        "seed": pa.int64(),
        "text": pa.large_string(),
        "token_ids": pa.list_(pa.int32()),
        "tokens": pa.list_(pa.string()),
        "potential": pa.list_(pa.float32()),
        "growth": pa.list_(pa.float32()),
        "perplexity": pa.list_(pa.float32()),
        "stress": pa.list_(pa.float32()),
        "loss": pa.list_(pa.float32()),
    }
)

# Version 2 adds these, each only where a sweep has it.
_OPTIONAL = {
    "prompt": pa.int32(),
    "strength": pa.float64(),
    "temperature": pa.float64(),
    "others": pa.list_(pa.float32()),
}


class _Loose(Checked):
    model_config = ConfigDict(extra="allow")


class _Settings(_Loose):
    rule: str
    max_new_tokens: int
    mu: list[float] | None
    sigma: list[float] | None
    alpha: list[float] | None


class _Provenance(_Loose):
    """What a sweep needs in order to show itself."""

    model: str
    quantization: str | None
    prompt: str | list[dict[str, Any]]
    prompt_ids: list[int]
    words: list[str]
    geometry: str
    settings: _Settings


class _Header(_Loose):
    version: int
    provenance: _Provenance


def write(path: Place, cells: pd.DataFrame, provenance: dict[str, Any]) -> None:
    header = json.dumps({"format": "sweep", "version": FORMAT_VERSION, "provenance": provenance})
    schema = pa.schema([*_SCHEMA, *(pa.field(name, kind) for name, kind in _OPTIONAL.items() if name in cells)])
    table = pa.Table.from_pandas(cells, schema, preserve_index=False).replace_schema_metadata({_KEY: header})
    with replacing(path) as scratch:
        pq.write_table(table, scratch, compression="zstd", write_page_checksum=True)


def read(path: Place) -> tuple[pd.DataFrame, dict[str, Any]]:
    if not (path := Path(path).expanduser()).is_file():
        raise FileNotFoundError(f"There is no sweep file at {path}.")
    try:
        table = pq.ParquetFile(path, page_checksum_verification=True).read()
        header = json.loads((table.schema.metadata or {}).get(_KEY, "{}"))
    except (pa.ArrowException, OSError, ValueError) as error:
        raise ValueError(f"{path} is damaged, or is not a Parquet file: {error}") from None
    if not isinstance(header, dict) or header.get("format") != "sweep":
        raise ValueError(f"{path} is a Parquet file, but not a sweep written by Sweep.save.")
    if isinstance(header.get("version"), int) and header["version"] > FORMAT_VERSION:
        raise ValueError(
            f"{path} has format version {header['version']}, and this release reads up to {FORMAT_VERSION}: "
            "upgrade semlenia."
        )
    try:
        _Header.of(header)
    except ValueError as error:
        raise ValueError(f"{path} has damaged provenance: {error}.") from None
    if missing := [name for name in _SCHEMA.names if name not in table.column_names]:
        raise ValueError(f"{path} lacks the columns {missing}.")
    lists = {name: table[name].to_pylist() for name in ("token_ids", "tokens")}
    names = [*_SCHEMA.names, *(name for name in _OPTIONAL if name in table.column_names)]
    return table.drop_columns(list(lists)).to_pandas().assign(**lists)[names], header["provenance"]
