"""What a sweep's function does, as digests of its code and of all the user's code and values that it reaches.

Code is compared as bytecode, since that is what runs: a source file may have been edited since it was
imported, and a function that was typed at a prompt has none. Comments, docstrings and layout do not count.
"""

from __future__ import annotations

import contextlib
import copyreg
import dis
import functools
import hashlib
import importlib.machinery
import importlib.util
import itertools
import sys
import sysconfig
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

_VARIABLE_LOADS = {"LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF"}
_ATTRIBUTE_LOADS = {"LOAD_ATTR", "LOAD_METHOD"}


def digest(content: object) -> str:
    return hashlib.sha256(content if isinstance(content, bytes) else str(content).encode()).hexdigest()[:24]


@dataclass(frozen=True, slots=True)
class Fingerprint:
    #: A digest for each function, class and global variable, by name.
    parts: dict[str, str]
    #: Those of the functions and numbers that a worker imports for itself, perhaps in another version.
    imported: dict[str, str]


@functools.cache
def _is_installed(file: str) -> bool:
    path = Path(file).resolve()
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    return bool({"site-packages", "dist-packages"} & set(path.parts)) or path.is_relative_to(standard)


def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [each for each in dis.get_instructions(code) if each.opname not in ("NOP", "EXTENDED_ARG")]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _constant(value: object) -> object:
    if isinstance(value, frozenset):
        return sorted(map(ascii, value))
    return _bytecode(value) if isinstance(value, CodeType) else ascii(value)


def _bytecode(code: CodeType) -> str:
    """Jumps are counted in instructions, since their offsets depend on the layout of the source."""
    instructions = _instructions(code)
    offsets = np.array([each.offset for each in instructions])
    steps: list[object] = [code.co_argcount, code.co_kwonlyargcount, code.co_varnames]
    for each, following in itertools.zip_longest(instructions, instructions[1:]):
        if each.opcode in dis.hasjrel or each.opcode in dis.hasjabs:
            steps.append((each.opname, int(offsets.searchsorted(each.argval))))
        elif following is None or following.argval not in ("__doc__", "__firstlineno__"):
            value = code.co_consts[each.arg or 0] if each.opcode in dis.hasconst else each.argval
            steps.append((each.opname, _constant(value)))
    for entry in getattr(dis.Bytecode(code), "exception_entries", ()):
        steps.append(offsets.searchsorted([entry.start, entry.end, entry.target]).tolist())
    return digest(steps)


def _cells(function: FunctionType) -> dict[str, object]:
    cells = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # Not yet assigned.
            cells[name] = cell.cell_contents
    return cells


class _Walk:
    """Follows the user's functions, classes and modules. Those of a library count by their names."""

    def __init__(self, package: str) -> None:
        self._package = package  # That of the swept function is the user's, wherever it is installed.
        self._seen: dict[int, tuple[object, str]] = {}  # Holding each object keeps its id unique.
        self.parts: dict[str, list[str]] = {}
        self.imported: dict[str, str] = {}
        self.assigned: set[str] = set()

    def _is_users(self, module: str | None) -> bool:
        package = (module or "__main__").partition(".")[0]
        if package == __package__:
            return False
        if package in ("__main__", self._package):
            return True
        try:
            spec = importlib.util.find_spec(package)
        except ValueError:  # It was made by hand.
            return True
        if spec is None:
            return True
        places = [spec.origin] if spec.has_location else spec.submodule_search_locations or []
        return not all(_is_installed(str(place)) for place in places)

    def _part(self, name: str, content: object) -> str:
        """Only the name goes into what refers to it, so that a change shows in that one part."""
        digests = self.parts.setdefault(name, [])
        if (new := digest(content)) not in digests:
            digests.append(new)
        return f"{name} {digests.index(new)}"

    def of(self, value: object) -> str:
        if value is None or type(value) in (bool, int, float, complex, str):
            return ascii(value)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, f"cycle {getattr(type(value), '__name__', '')}"
            self._seen[id(value)] = value, digest(self._content(value))
        return self._seen[id(value)][1]

    def _content(self, value: Any) -> object:
        kind = type(value)
        if kind in (bytes, bytearray):
            return bytes(value)
        if kind in (list, tuple):
            return kind.__name__, [self.of(item) for item in value]
        if kind in (set, frozenset):
            return sorted(self.of(item) for item in sorted(value, key=repr))
        if kind is dict:
            return [(self.of(key), self.of(item)) for key, item in value.items()]
        if (kind is np.ndarray or isinstance(value, np.generic)) and not value.dtype.hasobject:
            return str(value.dtype), value.shape, digest(value.tobytes())
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, ModuleType):
            return self._module(value)
        if isinstance(value, property):
            return self.of((value.fget, value.fset))
        if isinstance(value, (staticmethod, classmethod)):
            return self.of(value.__func__)
        if isinstance(value, functools.cached_property):
            return self.of(value.func)
        return self._object(value)

    def _object(self, value: Any) -> object:
        kind = type(value)
        wrapped = getattr(value, "__dict__", {}).get("__wrapped__")
        if wrapped and not self._is_users(kind.__module__):  # As by functools.cache or a JIT compiler.
            return self.of((kind, wrapped))
        try:
            reduce = copyreg.dispatch_table.get(kind)
            recipe = reduce(value) if reduce else value.__reduce_ex__(4)
        except Exception:  # A lock or an open file, say.
            return self.of(kind)
        if isinstance(recipe, str):
            return getattr(value, "__module__", None), recipe
        return [self.of(list(item) if isinstance(item, Iterator) else item) for item in recipe]

    def _class(self, kind: type) -> object:
        if not self._is_users(kind.__module__):
            return kind.__module__.partition(".")[0], kind.__qualname__
        members = {
            name: member
            for name, member in sorted(vars(kind).items())
            if not name.startswith(("__", "_abc_")) or isinstance(member, (FunctionType, staticmethod))
        }
        return self._part(kind.__qualname__, self.of((kind.__bases__, members)))

    def _module(self, module: ModuleType) -> object:
        if not self._is_users(module.__name__):
            return module.__name__
        space = vars(module)
        return [self._variable(space, name) for name in sorted(space) if not name.startswith("__")]

    def _note_imported(self, space: dict[str, Any], name: str, content: str) -> None:
        # Another loader, such as pytest's, may have changed the code on its way in.
        plain = type(space.get("__loader__")) is importlib.machinery.SourceFileLoader
        if plain and space["__name__"] != "__main__":
            self.imported[f"{space['__name__']}.{name}"] = content

    def _variable(self, space: dict[str, Any], name: str) -> str:
        value = space[name]
        content = self.of(value)
        if isinstance(value, FunctionType):
            self._note_imported(space, name, _bytecode(value.__code__) if self._is_own(value) else "")
        elif type(value) in (bool, int, float):
            self._note_imported(space, name, content)
        return self._part(name, content)

    def _is_own(self, function: FunctionType) -> bool:
        return self._is_users(function.__globals__.get("__name__"))

    def _function(self, function: FunctionType) -> object:
        code, space, cells = function.__code__, function.__globals__, _cells(function)
        if not self._is_own(function):
            # A library's decorator may hold the user's function.
            held = vars(function).get("__wrapped__") or cells
            return space["__name__"].partition(".")[0], function.__qualname__, self.of(held)
        bytecode = _bytecode(code)
        if space.get(code.co_name) is function:
            self._note_imported(space, code.co_name, bytecode)
        values = {name: cell for name, cell in cells.items() if not isinstance(cell, ModuleType)}
        held = function.__defaults__, function.__kwdefaults__, values, vars(function)
        reached = [each for inner in _nested(code) for each in self._reached(inner, space, cells)]
        return self._part(function.__qualname__, (bytecode, self.of(held), reached))

    def _reached(self, code: CodeType, space: dict[str, Any], cells: dict[str, object]) -> Iterator[str]:
        instructions = _instructions(code)
        for index, each in enumerate(instructions):
            name = each.argval
            if each.opname == "STORE_GLOBAL":
                self.assigned.add(f"{space.get('__name__')}.{name}")
            elif each.opname == "IMPORT_NAME":
                level, members = (before.argval for before in instructions[index - 2 : index])
                yield self._import("." * level + name, members or (), space)
            elif each.opname in _VARIABLE_LOADS:
                scope = cells if each.opname == "LOAD_DEREF" else space
                # Of `module.name`, only that member counts. A module that is used otherwise counts whole.
                for following in instructions[index + 1 :]:
                    module = scope.get(name)
                    if not isinstance(module, ModuleType) or following.opname not in _ATTRIBUTE_LOADS:
                        break
                    if following.argval not in vars(module) or not self._is_users(module.__name__):
                        break
                    scope, name = vars(module), following.argval
                if name in scope:
                    yield self.of(scope[name]) if scope is cells else self._variable(scope, name)

    def _import(self, name: str, members: tuple[str, ...], space: dict[str, Any]) -> str:
        """An import within a function. If it fails here, it may yet work on a cluster."""
        with contextlib.suppress(ImportError):
            name = importlib.util.resolve_name(name, space.get("__package__"))
            if self._is_users(name):
                __import__(name, fromlist=members)
                module = sys.modules[name]
                found = [self._variable(vars(module), each) for each in members if each in vars(module)]
                return digest(found) if members else self.of(module)
        return name


def fingerprint(function: Callable[..., object]) -> Fingerprint:
    inner = function
    while isinstance(inner, functools.partial):
        inner = inner.func
    walk = _Walk((getattr(inner, "__module__", None) or "").partition(".")[0])
    whole = walk.of(function)
    parts = {name: digest(digests) for name, digests in walk.parts.items()}
    parts |= {"its bound values": whole, "Python's version": str(sys.implementation.cache_tag)}
    imported = {name: content for name, content in walk.imported.items() if name not in walk.assigned}
    return Fingerprint(parts, imported)
