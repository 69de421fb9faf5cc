import gzip
import zlib

from games.live.gzipped import Gzip


def test_each_event_can_be_read_as_it_arrives_and_all_make_one_whole_file():
    events = [b"data: <li>a card</li>" * 900 + b"\n\n", b": \n\n", "data: é\n\n".encode(), b""]
    stream, reader = Gzip(), zlib.decompressobj(wbits=31)
    packed = [stream.pack(event, is_last=not event) for event in events]
    assert [reader.decompress(piece) for piece in packed] == events
    assert gzip.decompress(b"".join(packed)) == b"".join(events)
    assert len(packed[0]) < len(events[0]) / 10
