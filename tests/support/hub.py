"""A Hugging Face cache that a test may damage, and a hub on loopback to mend it from."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from huggingface_hub import constants

from app.models.hub import ALL


class Hub(ThreadingHTTPServer):
    """Serves the published files, and points this process and those that it starts at itself and an empty cache."""

    def __init__(self, published, folder, monkeypatch):
        super().__init__(("127.0.0.1", 0), _Handler)
        self._published = dict(zip([(m.repository, file) for m in ALL for file in m.files], published, strict=True))
        self._cache, self._monkeypatch = folder / "hub", monkeypatch
        self.downloads = []
        self.sends = lambda content: content
        address = f"http://127.0.0.1:{self.server_port}"
        for name, value in {"HF_HUB_CACHE": self._cache, "HF_ASSETS_CACHE": folder / "assets"}.items():
            monkeypatch.setenv(name, str(value))
            monkeypatch.setattr(constants, name, str(value))
        for name, value in {"HF_HOME": str(folder), "HF_ENDPOINT": address, "NO_PROXY": "127.0.0.1"}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.delenv("HF_TOKEN", raising=False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}"
        )
        self.set_offline(False)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def set_offline(self, offline):
        self._monkeypatch.setenv("HF_HUB_OFFLINE", str(int(offline)))
        self._monkeypatch.setattr(constants, "HF_HUB_OFFLINE", offline)

    def original(self, model, file):
        return self._published[model.repository, file]

    def copy(self, model, file):
        """Puts a copy of a file in the cache, as a download would, and returns its link."""
        folder = self._cache / f"models--{model.repository.replace('/', '--')}"
        blob, link = folder / "blobs" / model.files[file].sha256, folder / "snapshots" / model.revision / file
        for path in (blob, link):
            path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self.original(model, file), blob)
        link.symlink_to(blob)
        return link

    def close(self):
        self.shutdown()
        self.server_close()
        shutil.rmtree(self._cache, ignore_errors=True)


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        repository, _, rest = self.path[1:].partition("/resolve/")
        [model], file = [one for one in ALL if one.repository == repository], rest.partition("/")[2]
        self.send_response(200)
        self.send_header("X-Repo-Commit", model.revision)
        self.send_header("ETag", model.files[file].sha256)
        self.send_header("Content-Length", model.files[file].size)
        self.end_headers()
        return model, file

    def do_GET(self):
        if "/resolve/" not in self.path:
            self.send_error(404)
            return
        model, file = self.do_HEAD()
        self.server.downloads.append((model.purpose, file))
        self.wfile.write(self.server.sends(self.server.original(model, file).read_bytes()))

    def log_message(self, *_):
        pass
