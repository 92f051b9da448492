"""A visitor who speaks Streamlit's protocol to a real server, at a fraction of a browser's cost."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect


def play(visit):
    """Run a coroutine on a thread of its own, since Playwright may hold this one's event loop."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, visit).result()


class Visitor:
    def __init__(self, address):
        self.address, self.page, self.session_id = address, "", ""
        self.hashes = {}  # by which the server knows its pages
        self.crashes, self.refusals = [], []
        # Of the last run:
        self.elements = []  # (kind, message)
        self.heard = b""

    async def arrive(self, query=""):
        self.http = requests.Session()
        self.http.trust_env = False
        await asyncio.to_thread(self.http.get, f"{self.address}/_stcore/health")
        stream = f"{self.address.replace('http', 'ws')}/_stcore/stream"
        self.socket = await connect(
            stream, subprotocols=["streamlit"], max_size=None, proxy=None, ping_interval=None
        )
        await self.run(query=query)

    async def run(self, change=None, query=""):
        """Seconds until the whole page has been sent."""
        message, start = BackMsg(), time.perf_counter()
        message.rerun_script.page_script_hash = self.hashes.get(self.page, "")
        message.rerun_script.query_string = query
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

    def widget(self, label):
        return next(widget for _, widget in self.elements if getattr(widget, "label", None) == label)

    async def slide(self, label, value):
        kind = "string_array_value" if isinstance(value, str) else "double_array_value"
        return await self.run(WidgetState(id=self.widget(label).id, **{kind: {"data": [value]}}))

    async def upload(self, name, content, uploader=None):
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
        change = WidgetState(id=(uploader or self.widget("Upload your own file")).id)
        change.file_uploader_state_value.uploaded_file_info.add(
            file_id=urls.file_id, name=name, size=len(content), file_urls=urls
        )
        await self.run(change)

    async def _hear(self):
        raw = await self.socket.recv(decode=False)
        self.heard += raw
        answer = ForwardMsg.FromString(raw)
        if answer.HasField("new_session"):  # sent as each run starts
            self.session_id, self.elements = answer.new_session.initialize.session_id, []
        for page in answer.navigation.app_pages:
            self.hashes[page.url_pathname] = page.page_script_hash
            if page.page_script_hash == answer.navigation.page_script_hash:
                self.page = page.url_pathname
        for part in (answer.delta.new_element, answer.delta.add_block):
            if kind := part.WhichOneof("type"):
                self.elements.append((kind, element := getattr(part, kind)))
                if kind == "exception":
                    self.crashes.append(element.type)
                elif kind == "alert" and element.format == element.ERROR:
                    self.refusals.append(element.body)
        return answer
