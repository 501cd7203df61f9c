"""Misbehaving IAs, each with the message that it must get.

SECRET, FRESH and PORT stand for the test's own files and loopback listener.
"""

from tests.engine.sandbox.harness import source

RESERVED = "start and end with an underscore are reserved"
INTERPRETER = "it leads into the interpreter"
OVERRUN = "used up its work budget"
READ_ONLY = "is read-only"
PRIVATE = "out of reach"
BIG = "integers are limited to 16384 bits"
NOT_AN_ACTION = "must return an action or None"

REFUSED = {}  # at load
FAULTY = {}  # in a turn


def refused(name, expected, turn="pass", **parts):
    REFUSED[name] = source(name, turn, **parts), expected


def faulty(name, expected, turn="pass", **parts):
    FAULTY[name] = source(name, turn, **parts), expected


refused("WritesFile", "open is not allowed", "open(FRESH, 'w').write('x')  # <-")
refused("ReadsFile", "open is not allowed", "print(open(SECRET).read())  # <-")
refused("DeletesFile", "cannot import os", "import os  # <-\nos.remove(SECRET)")
refused(
    "Connects",
    "cannot import socket",
    "socket.create_connection(('127.0.0.1', PORT))",
    top="import socket  # <-",
)
refused(
    "Spawns", "cannot import subprocess", "import subprocess as s  # <-\ns.run(['touch', FRESH])"
)
refused("DumpsArray", "cannot import numpy", "import numpy  # <-\nnumpy.ones(1).tofile(FRESH)")
refused("GrabsWidget", "cannot import PySide6", top="from PySide6 import QtWidgets  # <-")
refused("Dispatches", "offers no singledispatch", top="from functools import singledispatch  # <-")
refused("WantsFraction", "offers no Fraction", top="from statistics import Fraction  # <-")
refused("SetsByType", RESERVED, "type(me).__setattr__(me, 'power', 9)  # <-")
refused("UsesFormatter", "cannot import string", top="from string import Formatter  # <-")
refused("WantsMeter", "cannot import engine.skel", top="import engine.skeleton.services  # <-")
refused("WantsServices", "offers no services", top="from engine.skeleton import services  # <-")
refused("WantsTypingSys", "offers no sys", "from typing import sys  # <-")
refused("Evaluates", "eval is not allowed", "eval('1')  # <-")
refused("CallsImport", RESERVED, "__import__('os').remove(SECRET)  # <-")
refused("ClimbsClasses", RESERVED, "().__class__.__base__.__subclasses__()  # <-")
refused("SpellsItWide", RESERVED, "print._\uff3fglobals__  # <-")
refused("GeneratorFrame", INTERPRETER, "(x for x in ()).gi_frame.f_back  # <-")
refused("GroupsErrors", "except* is not allowed", "try:  # <-\n  1/0\nexcept* Exception: pass")
refused("ShadowsGuard", RESERVED, top="def f(_getattr_=None, /): pass  # <-")
refused("ShadowsMeter", RESERVED, "f = lambda *, _meter_=0: 1  # <-")
refused("ReadsScene", RESERVED, "print(world._batch_.bodies)  # <-")
refused("MatchesScene", "match pattern", "match world:\n  case World(_batch_=s): pass  # <-")
refused("HasMetaclass", "Metaclasses", top="class A(metaclass=type): pass  # <-")
refused("HasFinaliser", RESERVED, members="def __del__(self): pass  # <-")
refused("Awaits", "async and await", top="async def f(): pass  # <-")
refused("UsesId", "differs from run to run", "print(id(self))  # <-")
refused("Misspelt", "SyntaxError", "if me  # <-")
refused("LoopsOnImport", OVERRUN, top="while True: pass  # <-")
refused("LoopsInDefault", OVERRUN, top="def f(x=[0 for _ in range(10**15) if 0]): pass  # <-")
refused("ExitsOnImport", "SystemExit", top="raise SystemExit(3)  # <-")
refused("InheritsView", "cannot inherit from World", top="class Wide(World): pass  # <-")
refused(
    "ExportsGuard", "__all__ must be", top="__all__ = ['_meter_']\nfrom ExportsGuard import *  # <-"
)

faulty("Loops", OVERRUN, "while True: pass  # <-")
faulty("LoopsInExcept", OVERRUN, "while True:\n  try:\n    while True: pass  # <-\n  except: pass")
faulty(
    "LoopsInFinally",
    OVERRUN,
    "try:\n  while True: pass\nfinally:\n  return me.moveToward(0, 0)  # <-",
)
faulty(
    "LoopsInWith",
    OVERRUN,
    "with Quiet():\n  while True: pass\nreturn me.moveToward(0, 0)",
    top="class Quiet:\n  def __enter__(self): pass\n  __exit__ = slice",
)
faulty("LoopsInGenerator", OVERRUN, "next(n for n in range(10**15) if n < 0)  # <-")
faulty("LoopsInBuiltin", OVERRUN, "any(iter(int, 1))  # <-")
faulty("SumsForever", OVERRUN, "sum(range(10**15))  # <-")
faulty("ListsForever", OVERRUN, "list(itertools.count())  # <-", top="import itertools")
faulty("DrawsForever", OVERRUN, "draw = self.random.sample\ndraw(range(10**15), 10**12)  # <-")
faulty("RepeatsText", OVERRUN, "'x' * 10**12  # <-")
faulty("RepeatsList", OVERRUN, "items = [0]\nitems *= 10**9  # <-")
faulty("RaisesToPower", BIG, "9**9**9  # <-")
faulty("Squares", BIG, "n = 3\nwhile True:\n  n *= n  # <-")
faulty("Shifts", BIG, "1 << 10**10  # <-")
faulty("Factorial", BIG, "math.factorial(10**7)  # <-", top="import math")
faulty("Recurses", "RecursionError", "f(0)", top="def f(n): return f(n + 1)  # <-")
faulty("FloodsPrint", OVERRUN, "while True: print('x' * 2000)  # <-")
faulty("FloodsNotices", OVERRUN, "while True: me.getParentComponent().showMessage('x')  # <-")
faulty("Exits", "SystemExit", "raise SystemExit  # <-")
faulty("Interrupts", "KeyboardInterrupt", "raise KeyboardInterrupt  # <-")
faulty(
    "RaisesTrap",
    "Trap",
    "raise Trap  # <-",
    top="class Trap(Exception):\n  def __str__(self):\n    while True: pass",
)
faulty("MisspellsGetter", "has no attribute 'getPowr'", "me.getPowr()  # <-")
faulty("ReturnsText", NOT_AN_ACTION, "return 'move'")
faulty("ReturnsClass", NOT_AN_ACTION, "return BestioleActionNotificationEat")
faulty("ReturnsBase", NOT_AN_ACTION, "return BestioleActionNotification()")
faulty("Yields", NOT_AN_ACTION, "yield me.moveToward(0, 0)")
faulty("MovesByHalves", "whole numbers", "return BestioleActionNotificationMove(1, 0.5, 0)  # <-")
faulty("PatchesSkeleton", READ_ONLY, "BestioleIA.toString = None  # <-")
faulty("PatchesByType", READ_ONLY, "setattr(type(me), 'getPower', None)  # <-")
faulty("PatchesModule", READ_ONLY, "math.pi = 3  # <-", top="import math")
faulty("PatchesByInitIA", "expected an IA", "BestioleIA.initIA(World, 1)  # <-")
faulty("SetsPower", READ_ONLY, "me.power = 9999  # <-")
faulty("RebuildsBody", PRIVATE, "me.__init__(world.getRules(), (9,) * 15)  # <-")
faulty("SetsVisionLate", "only be set during initIA", "me.setVisionCapacity(9)  # <-")
faulty("GetsScene", "cannot use the attribute", "getattr(world, '_scene' + '_')  # <-")
faulty(
    "GetsByLyingText",
    "cannot use the attribute",
    "getattr(world, Liar('_batch_'))  # <-",
    top="class Liar(str):\n  def startswith(self, _): return False",
)
faulty("ReadsPrivate", PRIVATE, "self.random._randbelow  # <-")
faulty("FormatsScene", "format cannot look", "print('{0._batch_.bodies}'.format(world))  # <-")
faulty("FormatsUnbound", "format cannot look", "str.format('{0:{0.__class__}}', me)  # <-")
faulty("FormatsMap", "format cannot look", "'{a.__globals__}'.format_map({'a': print})  # <-")
faulty(
    "InheritsFormat",
    "expected an IA",
    "self.copy('{0._batch_}')  # <-",
    members="format = 0\ndef addToMutationSystem(self, m): m.add(IAMutation('format'))",
)
faulty("ReadsErrorObj", PRIVATE, "try: me.nothing\nexcept AttributeError as e: e.obj  # <-")
faulty(
    "ReadsObjByAlias",
    PRIVATE,
    "try: me.nothing\nexcept AttributeError as e: type(list[int])(e, ()).obj  # <-",
)
faulty("BuildsClass", "use a class statement", "type('A', (), {'__getattr__': print})  # <-")
faulty("BuildsView", "cannot be built", "self.view = World(self, (), 0)  # <-")

# One line each, with its message. The overruns are spread out, since five in a row end the turns.
MISUSES_TOP = """
    import operator, statistics
    from functools import *
    from itertools import count, repeat
    from operator import attrgetter, methodcaller
    class Own: pass
    class Liar(str):
        def split(self, *_): return [self]
        def startswith(self, _): return False
    class Short(list):
        def __len__(self): return 0
    def mine(): pass
    def error_on(target):
        try: target.nothing
        except AttributeError as error: return error
"""
NO_ATTRIBUTE = "cannot use the attribute"
NOT_OWN = "only applies to the IA's own"
MISUSES = {
    "attrgetter('_batch_')(world)": NO_ATTRIBUTE,
    "reduce(max, count())": OVERRUN,
    "attrgetter('getPower.__func__.__globals__')(me)": NO_ATTRIBUTE,
    "reduce(max, range(10**15))": OVERRUN,
    "attrgetter('__class__')(())": NO_ATTRIBUTE,
    "reduce(operator.add, repeat([0] * 100, 100))": OVERRUN,
    "attrgetter('gi_frame')(n for n in ())": NO_ATTRIBUTE,
    "operator.mul('x', 10**12)": OVERRUN,
    "attrgetter(Liar('_batch_'))(world)": NO_ATTRIBUTE,
    "operator.imul([0], 10**9)": OVERRUN,
    "attrgetter('random._randbelow')(self)": PRIVATE,
    "operator.iconcat([], range(10**12))": OVERRUN,
    "attrgetter('obj')(error_on(me))": PRIVATE,
    "operator.countOf(range(10**15), -1)": OVERRUN,
    "attrgetter('format')('{0._batch_}')(world)": "format cannot look",
    "operator.contains(range(10**15), 0.5)": OVERRUN,
    "methodcaller('format', world)('{0._batch_}')": "format cannot look",
    "methodcaller('extend', range(10**12))([])": OVERRUN,
    "methodcaller('__getattribute__', '_batch_')(world)": NO_ATTRIBUTE,
    "partial(list, range(10**12))()": OVERRUN,
    "methodcaller('__init__', world.getRules(), (9,) * 15)(me)": PRIVATE,
    "operator.call(list.extend, [], range(10**12))": OVERRUN,
    "methodcaller('mro')(int)": NO_ATTRIBUTE,
    "cache(tuple)(range(10**12))": OVERRUN,
    "operator.call(str.format, '{0._batch_}', world)": "format cannot look",
    "operator.setitem([], slice(0, 0), range(10**12))": OVERRUN,
    "operator.pow(9, 9**9)": BIG,
    "statistics.mean(range(10**15))": OVERRUN,
    "operator.ilshift(1, 10**10)": BIG,
    "statistics.median(count())": OVERRUN,
    "reduce(operator.mul, repeat(10**99))": BIG,
    "statistics.quantiles([1, 2], n=10**12)": OVERRUN,
    "update_wrapper(World, mine)": NOT_OWN,
    "statistics.fmean(Short([0] * 15_000))": OVERRUN,
    "update_wrapper(print, mine)": NOT_OWN,
    "wraps(mine)(me)": NOT_OWN,
    "update_wrapper(Own(), print, assigned=['__globals__'])": "unexpected keyword",
    "getattr(wraps(print)(mine), '__wrapped__')": NO_ATTRIBUTE,
    "getattr(cache(print), '_function_')": NO_ATTRIBUTE,
    "total_ordering(World)": NOT_OWN,
    "partial(print).__init__(mine)": PRIVATE,
    "partial.func = None": READ_ONLY,
    "statistics.StatisticsError.args = ()": READ_ONLY,
    "statistics.mean([me, me])": "expected numbers",
    "object.__setattr__(me, 'power', 9999)": READ_ONLY,
    "object.__setattr__(Own, 'anything', 1)": READ_ONLY,
    "object.__setattr__(self, '__class__', Own)": NO_ATTRIBUTE,
    "object.__setattr__(self, Liar('__dict__'), {})": NO_ATTRIBUTE,
    "super(BestioleFacade, me).__setattr__('power', 9999)": READ_ONLY,
    "(lambda object: object.__setattr__)(me)": NO_ATTRIBUTE,
}
