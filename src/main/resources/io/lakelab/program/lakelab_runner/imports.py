"""Adapts a library when the learner's code imports it, so that no other code pays for it."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import FileFinder, ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

Setup = Callable[[Any], None]


class _Provided:
    """Loads a module that has no file."""

    def __init__(self, setup: Setup) -> None:
        self.exec_module = setup

    def create_module(self, spec: ModuleSpec) -> None:
        return None


class Imports:
    """The first finder of modules."""

    def __init__(self) -> None:
        self._after: dict[str, list[Setup]] = {}
        self._provided: dict[str, Setup] = {}
        self._namespaces: set[str] = set()
        sys.meta_path.insert(0, self)

    def after(self, name: str, setup: Setup) -> None:
        if name in sys.modules:
            setup(sys.modules[name])
        else:
            self._after.setdefault(name, []).append(setup)

    def provide(self, name: str, setup: Setup) -> None:
        """Stands in for a module, whether or not it is installed."""
        self._provided[name] = setup

    def provide_namespace(self, name: str) -> None:
        """Stands in for a package that only holds others, unless it is installed."""
        self._namespaces.add(name)

    def compile_within(self, folder: Path, compiler: Callable[[bytes, str], CodeType]) -> None:
        """Has the modules in a folder compiled in another way."""

        class Loader(SourceFileLoader):
            def get_code(self, name: str) -> CodeType:
                return compiler(self.get_data(self.path), str(Path(self.path).relative_to(folder)))

        def finder(entry: str) -> FileFinder:
            path = Path(entry).resolve()
            if not (path.is_relative_to(folder) and path.is_dir()):
                raise ImportError(entry)
            return FileFinder(str(path), (Loader, [".py"]))

        sys.path_hooks.insert(0, finder)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self._provided:
            return self._package(name, self._provided[name])
        if name in self._namespaces:
            return PathFinder.find_spec(name, path) or self._package(name, lambda module: None)
        spec = PathFinder.find_spec(name, path) if name in self._after else None
        if spec is not None and spec.loader is not None:
            loader: Any = spec.loader
            execute = loader.exec_module

            def execute_and_adapt(module: ModuleType) -> None:
                execute(module)
                for setup in self._after[name]:
                    setup(module)

            loader.exec_module = execute_and_adapt
        return spec

    @staticmethod
    def _package(name: str, setup: Setup) -> ModuleSpec:
        loader: Any = _Provided(setup)
        return ModuleSpec(name, loader, is_package=True)
