"""The API reference: the public names and the classes that they return, from their docstrings, as reStructuredText."""

import dataclasses
import inspect
import re
import textwrap
import typing
from collections.abc import Iterator
from functools import cached_property
from types import ModuleType
from typing import Any

import classifierlab
from classifierlab.language import _

PACKAGE = classifierlab.__name__
OPTION = re.compile(r"^([a-z_]\w*(?:, \w+)*): +", re.MULTILINE)
RESULTS = "The calls on the other pages return these. You need not import or build them yourself."


def _public(module: ModuleType) -> dict[str, Any]:
    return {name: getattr(module, name) for name in sorted(module.__all__, key=str.lower)}


def _is_ours(thing: Any) -> bool:
    return inspect.isclass(thing) and thing.__module__.startswith(PACKAGE) and not thing.__name__.startswith("_")


def _function_of(member: Any) -> Any:
    return member.func if isinstance(member, cached_property) else getattr(member, "fget", member)


def _members(kind: type) -> dict[str, Any]:
    """The public methods and properties that this package wrote: not those inherited from pandas or scikit-learn."""
    found = {name: member for base in reversed(kind.__mro__) if _is_ours(base) for name, member in vars(base).items()}
    functions = {name: _function_of(member) for name, member in found.items() if not name.startswith("_")}
    return {name: found[name] for name, function in functions.items() if inspect.isfunction(function)}


def _fields(kind: type) -> dict[str, Any]:
    """A dataclass's or a named tuple's public fields, and their types."""
    if dataclasses.is_dataclass(kind):
        return {field.name: field.type for field in dataclasses.fields(kind) if not field.name.startswith("_")}
    return dict(kind.__annotations__) if hasattr(kind, "_fields") else {}


def _classes_in(annotation: Any) -> Iterator[type]:
    if _is_ours(annotation):
        yield annotation
    for part in typing.get_args(annotation):
        yield from _classes_in(part)


def _returns(function: Any) -> Any:
    return _function_of(function).__annotations__.get("return")


def _returned(things: list[Any]) -> list[type]:
    """The classes that these functions and classes return, those that they return in turn, and so on."""
    known = list(things)
    for thing in known:
        is_class = inspect.isclass(thing)
        given = [*map(_returns, _members(thing).values()), *_fields(thing).values()] if is_class else [_returns(thing)]
        for annotation in given:
            known += [kind for kind in _classes_in(annotation) if kind not in known]
    return sorted(known[len(things) :], key=lambda kind: kind.__name__)


def _signature(thing: Any) -> str:
    """Names and defaults, and the class of the result. The arguments' types are aliases that would say little."""
    parameters = inspect.signature(thing).parameters.values()
    shown = [each.replace(annotation=each.empty) for each in parameters if each.name != "self" and each.name[0] != "_"]
    result = None if inspect.isclass(thing) else _returns(thing)
    arrow = f" -> {result.__name__}" if inspect.isclass(result) and result.__name__ != "Any" else ""
    return str(inspect.Signature(shown)) + arrow


def _with_lists(docstring: str) -> str:
    """Docstrings list options a line each, as "name:  meaning". Such a paragraph becomes a list of definitions."""
    paragraphs = docstring.split("\n\n")
    for place, paragraph in enumerate(paragraphs):
        if len(OPTION.findall(paragraph)) > 1:
            paragraphs[place] = ".. rst-class:: options\n\n" + OPTION.sub(r"`\1`\n   ", re.sub(r"\n +", " ", paragraph))
    return "\n\n".join(paragraphs)


def _entry(directive: str, heading: str, thing: Any = None, inside: str = "") -> str:
    words = inspect.cleandoc(thing.__doc__ or "") if thing else ""
    # A dataclass with no docstring is given its own signature as one.
    words = "" if words.startswith(f"{getattr(thing, '__name__', '')}(") else words
    return f".. py:{directive}:: {heading}\n\n" + textwrap.indent(f"{_with_lists(words)}\n\n{inside}", "   ")


def _class_entry(kind: type, *, built_by_users: bool) -> str:
    fields = ", ".join(f"`{name}`" for name in _fields(kind))
    entries = [f"Attributes: {fields}.\n\n"] if fields else []
    for name, member in _members(kind).items():
        if inspect.isfunction(member):
            entries.append(_entry("method", name + _signature(member), member))
        else:
            entries.append(_entry("property", name, _function_of(member)))
    is_result = issubclass(kind, Exception) or (kind.__doc__ or "").startswith("The result of")
    arguments = _signature(kind) if built_by_users and not is_result else ""
    return _entry("class", kind.__name__ + arguments, kind, "".join(entries))


def _page(title: str, module: str, lead: str, entries: list[str]) -> str:
    return "\n\n".join([f"{title}\n{'=' * 2 * len(title)}", f".. py:currentmodule:: {module}", lead, *entries])


def _page_name(module: ModuleType) -> str:
    return f"api-{module.__name__.rpartition('.')[2]}"


def _module_page(module: ModuleType) -> str:
    entries = [
        _class_entry(thing, built_by_users=True)
        if inspect.isclass(thing)
        else _entry("function", name + _signature(thing), thing)
        for name, thing in _public(module).items()
        if not inspect.ismodule(thing)
    ]
    return _page(module.__name__, module.__name__, inspect.cleandoc(module.__doc__ or ""), entries)


def _summary(module: ModuleType) -> str:
    """A module's names, each a link to its entry."""
    names = [name for name, thing in _public(module).items() if not inspect.ismodule(thing)]
    links = " ".join(f":py:obj:`~{module.__name__}.{name}`" for name in names)
    return f".. rubric:: :doc:`{_page_name(module)}`\n\n.. rst-class:: names\n\n{links}"


def pages() -> dict[str, str]:
    """The reference's pages by file name. Those named "api-…" are in English in every edition."""
    modules = [classifierlab, *filter(inspect.ismodule, _public(classifierlab).values())]
    texts = {_page_name(module): _module_page(module) for module in modules}
    things = [thing for module in modules for thing in _public(module).values() if not inspect.ismodule(thing)]
    results = [_class_entry(kind, built_by_users=False) for kind in _returned(things)]
    texts["api-results"] = _page("Results", "None", RESULTS, results)
    lead = _("Every public name of the package. The lessons import it as `cl`. These pages are in English.")
    menu = ".. toctree::\n   :hidden:\n\n" + "".join(f"   {name}\n" for name in texts)
    texts["api"] = _page(_("API reference"), "None", lead, [menu, *map(_summary, modules)])
    return {f"{name}.rst": text for name, text in texts.items()}
