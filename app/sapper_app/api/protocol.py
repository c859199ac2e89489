"""Uvicorn's fast HTTP protocol, with a limit on a request's head, which it would buffer without end."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 2**16


class BoundedHeadProtocol(HttpToolsProtocol):
    """Counts only reads that lie wholly inside a head, so a longer one can pass by up to two reads."""

    _head_bytes: int | None = None  # None outside a head

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > MAX_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The address and headers are over {MAX_HEAD_BYTES >> 10} KiB.")
