"""A visitor who speaks Streamlit's protocol, since thirty browsers would take the cores from the server."""

import asyncio
import time
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect


class Visitor:
    def __init__(self, address: str) -> None:
        self.address, self.page, self.session_id = address, "", ""
        self.widgets: dict[str, str] = {}  # ids by label
        self.errors: list[str] = []
        self.heard = b""  # during the last run

    async def arrive(self, query: str = "") -> None:
        self.http = requests.Session()
        self.http.trust_env = False
        await asyncio.to_thread(self.http.get, f"{self.address}/_stcore/health")
        stream = f"{self.address.replace('http', 'ws')}/_stcore/stream"
        self.socket = await connect(
            stream, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
        )
        await self.run(query=query)

    async def run(self, change: WidgetState | None = None, query: str = "") -> float:
        """Seconds until the whole page has been sent."""
        message, start = BackMsg(), time.perf_counter()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, query
        message.rerun_script.widget_states.widgets.extend([change] if change else [])
        await self.socket.send(message.SerializeToString())
        self.heard = b""
        while True:
            answer = await self._hear()
            if (
                answer.HasField("script_finished")
                and answer.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            ):
                return time.perf_counter() - start

    async def slide(self, label: str, value: float | str) -> float:
        change = WidgetState(id=self.widgets[label])
        if isinstance(value, str):  # a select_slider's option
            change.string_array_value.data.append(value)
        else:
            change.double_array_value.data.append(value)
        return await self.run(change)

    async def upload(self, name: str, content: bytes) -> None:
        message = BackMsg()
        message.file_urls_request.session_id = self.session_id
        message.file_urls_request.file_names.append(name)
        await self.socket.send(message.SerializeToString())
        while not (answer := await self._hear()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        token = {"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]}
        sent = await asyncio.to_thread(
            self.http.put, self.address + urls.upload_url, files={"file": (name, content)}, headers=token
        )
        sent.raise_for_status()
        change = WidgetState(id=self.widgets["Upload your own file"])
        change.file_uploader_state_value.uploaded_file_info.add(
            file_id=urls.file_id, name=name, size=len(content), file_urls=urls
        )
        await self.run(change)

    async def _hear(self) -> Any:
        raw = await self.socket.recv(decode=False)
        self.heard += raw
        answer = ForwardMsg.FromString(raw)
        self.session_id = answer.new_session.initialize.session_id or self.session_id
        element = answer.delta.new_element
        kind = element.WhichOneof("type")
        if kind == "exception" or (kind == "alert" and element.alert.format == element.alert.ERROR):
            self.errors.append(str(element))
        elif kind in ("slider", "file_uploader"):
            self.widgets[getattr(element, kind).label] = getattr(element, kind).id
        return answer
