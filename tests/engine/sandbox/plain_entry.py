"""An IA process that runs plain CPython: no policy, no counters, the real modules."""

import builtins
import sys

from engine.sandbox.guest import server
from engine.sandbox.guest.language import importer, library, namespace

for name in ("os", "socket", "subprocess", "encodings.idna"):
    __import__(name)  # before confinement
curated_import = importer.Importer._import


def plain_import(self, name, scope=None, local=None, members=(), level=0):
    # "random" stays the run's seeded one, and the IA's own files are not on the disk.
    if level or name == "random" or name not in sys.modules:
        return curated_import(self, name, scope, local, members, level)
    return builtins.__import__(name, scope, local, members)


assert "random" in library.MODULES
importer.Importer._import = plain_import
importer.compile_module = lambda text, file: (compile(text, file, "exec"), [])
namespace.PUBLIC = {**vars(builtins), "print": namespace.PUBLIC["print"]}
namespace.INTERNAL = {}
server.serve()
