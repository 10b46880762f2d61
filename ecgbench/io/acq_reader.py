"""BIOPAC AcqKnowledge files."""

import logging
from pathlib import Path

import bioread

from ecgbench.io.compression import check_streams
from ecgbench.io.loaded import Channel
from ecgbench.io.recording import DamagedFileError

logging.getLogger("bioread").setLevel(logging.CRITICAL)  # a damaged file gets one message, ours


def load(path: Path) -> list[Channel]:
    """Every channel, each at its own rate."""
    with path.open("rb") as stream:
        reader = bioread.reader.Reader.read_headers(stream)
        packed = []
        for header in reader.datafile.channel_compression_headers or []:
            stream.seek(header.compressed_data_offset)
            packed.append(stream.read(header.compressed_data_len))
        check_streams(packed)
        stored = sum(channel.data_length for channel in reader.datafile.channels)
        if not packed and reader.data_start_offset + stored > path.stat().st_size:
            raise DamagedFileError(f"{path} is truncated: too short for its header")
        stream.seek(0)
        return [
            Channel(channel.name, channel.samples_per_second, channel.units, channel.data)
            for channel in bioread.read(stream).channels
        ]
