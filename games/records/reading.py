"""From a file to a record, however the file was saved."""

import json
from typing import BinaryIO

import msgspec

from games.records.format import FORMAT, Record, WrongRecord

# Room for the longest match, indented and in UTF-16.
LARGEST_MB = 64


def read_record(file: BinaryIO) -> Record:
    data = file.read(LARGEST_MB * 2**20 + 1)
    if len(data) > LARGEST_MB * 2**20:
        raise WrongRecord(f"The file is over {LARGEST_MB} MB, and no record is that large.")
    fields = _parse(_text_of(data))
    if not isinstance(fields, dict) or type(fields.get("format")) is not int:
        raise WrongRecord("This is JSON, but no match's record: it has no format number.")
    if fields["format"] > FORMAT:
        raise WrongRecord(f"The record has a newer format than {FORMAT}. Upgrade Tablée to check it.")
    if fields["format"] < 1:
        raise WrongRecord("The record's format number is one that never existed.")
    try:
        return msgspec.convert(fields, Record)
    except msgspec.ValidationError as error:
        raise WrongRecord(f"This is no match's record, or it was altered: {error}.") from error


def _text_of(data: bytes) -> str:
    # Only names and reasons can be other than ASCII, and neither is checked: any encoding will do.
    text = data.decode(json.detect_encoding(data), errors="ignore")
    return text.strip("\ufeff\x1a\0 \t\r\n")


def _parse(text: str) -> object:
    if not text:
        raise WrongRecord("The file is empty.")
    try:
        return msgspec.json.Decoder(float_hook=_number).decode(text)
    except RecursionError as error:
        raise WrongRecord("This is no match's record: it is nested too deeply.") from error
    except msgspec.DecodeError as error:
        if not text.startswith(("{", "[")):
            raise WrongRecord("This is no match's record: it is not JSON.") from error
        if "truncated" in str(error):
            raise WrongRecord("The file is cut short. Download it again.") from error
        raise WrongRecord(f"The file is damaged: {error}.") from error


def _number(written: str) -> float:
    """Some tools write every whole number as 17.0."""
    return int(number) if (number := float(written)).is_integer() else number
