# The packaged app: pyinstaller --noconfirm build.spec. docs/desktop.md has the whole procedure.

import plistlib
import runpy
import sys
from importlib.metadata import distribution, version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH)
ICON = None if sys.platform == "linux" else str(ROOT / "resources" / "icons" / "app.png")
OPTIONS = [("X utf8", None, "OPTION")]
# What Python itself is linked with. GTK and WebKit have to match each other, so both come from the user's system.
OWN_LIBRARIES = ["libpython*", "libssl*", "libcrypto*", "libsqlite3*", "libffi*", "libbz2*", "liblzma*", "libexpat*"]

# All of ours, since the children and some services are named only in strings.
modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in (ROOT / "app").rglob("*.py")]
modules = [name.removesuffix(".__init__") for name in modules if ".migrations." not in name]
modules += ["alembic.context", "alembic.op", "chromadb.api.rust", "chromadb.telemetry.product.posthog"]
modules += ["desktop_notifier.resources", "wsgiref.headers", "dulwich.porcelain"]
modules += collect_submodules("keyring.backends") + (collect_submodules("dbus_fast") if sys.platform == "linux" else [])

app = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=modules,
    datas=[
        (ROOT / "ui", "ui"),
        (ROOT / "resources", "resources"),
        (ROOT / "app" / "store" / "migrations" / "env.py", "app/store/migrations"),
        (ROOT / "app" / "store" / "migrations" / "versions" / "*.py", "app/store/migrations/versions"),
        # Litestar needs this module, and another package's folder of the same name would hide it.
        (distribution("multipart").locate_file("multipart.py"), "."),
        *collect_data_files("desktop_notifier"),
        *collect_data_files("py3langid"),
        *copy_metadata("dormouse"),
        *copy_metadata("keyring"),
    ],
    excludes=["multipart", "tkinter", "qtpy", "PySide6", "torch", "onnx", "onnxscript", "mypy", "pytest", "_pytest", "hypothesis"],
    hooksconfig={"gi": {"icons": [], "themes": [], "languages": []}},
    # Under the LGPL, so they stay source files that anyone can replace.
    module_collection_mode={"pystray": "py", "Xlib": "py", "gi": "py"},
)
# That file says where the checkout was.
app.datas = [entry for entry in app.datas if not entry[0].endswith("direct_url.json")]

hook = Analysis([str(ROOT / "app" / "cli" / "dormouse_hook.py")])
# Each run-time hook costs time before every prompt, and the hook needs none.
hook.scripts = [entry for entry in hook.scripts if not entry[0].startswith("pyi_rth_")]

if sys.platform == "linux":
    app.exclude_system_libraries(OWN_LIBRARIES)
    hook.exclude_system_libraries(OWN_LIBRARIES)
    app.datas = [entry for entry in app.datas if not entry[0].startswith(("gi_typelibs", "gio_modules", "share/", "lib/"))]
    app.scripts = [entry for entry in app.scripts if not entry[0].startswith("pyi_rth_g")]


def program(analysis, archive, name, console):
    return EXE(archive, analysis.scripts, OPTIONS, name=name, console=console, icon=ICON, exclude_binaries=True)


archive, in_console = PYZ(app.pure), sys.platform != "darwin"
programs = [program(app, archive, "dormouse", in_console), program(hook, PYZ(hook.pure), "dormouse_hook", in_console)]
if sys.platform == "win32":
    programs.append(program(app, archive, "dormousew", console=False))

notices = Path(workpath, "NOTICES.txt")
sources = [source for _, source, _ in app.pure + app.binaries + app.datas]
notices.write_text(runpy.run_path(ROOT / "packaging" / "notices.py")["notices"](sources), encoding="utf-8")

folder = COLLECT(
    *programs, app.binaries, app.datas, hook.binaries, [("NOTICES.txt", str(notices), "DATA")], name="dormouse"
)

if sys.platform == "darwin":
    settings = plistlib.loads((ROOT / "packaging" / "macos" / "Info.plist").read_bytes())
    BUNDLE(
        folder,
        name="Dormouse.app",
        icon=ICON,
        version=version("dormouse"),
        bundle_identifier=settings["CFBundleIdentifier"],
        info_plist=settings,
    )
