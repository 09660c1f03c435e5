"""Runs Jinja templates with no way to reach files, code or anything but the data that they are given."""

import inspect
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from types import FrameType
from typing import Any
from urllib.parse import quote

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from cardgen import codes, files, limits
from cardgen.diagnostics import CardgenError, Diagnostic, Span, failure, make_diagnostic, suggest
from cardgen.render import template_paths, unclosed
from cardgen.render.worker_process import Limit, limited

_UNKNOWN = {"value": codes.UNKNOWN_VALUE, "term": codes.UNKNOWN_TERM, "icon": codes.UNKNOWN_ICON}
_note_undefined: ContextVar[Callable[[object, str], None] | None] = ContextVar("note_undefined", default=None)


class _Environment(ImmutableSandboxedEnvironment):
    """Jinja's sandbox, with our own lookup of names."""

    declared: dict[int, str]  # the game's maps of values, terms and icons, by identity

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Looks a name up. A field wins over a method of the same name, such as `items`."""
        if isinstance(obj, dict):
            if attribute in obj:
                return obj[attribute]
            return _Method(obj, attribute) if attribute in _Method.NAMES else self._missing(obj, attribute)
        return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(obj, dict) and isinstance(argument, str | int):
            return obj.get(argument, obj.get(str(argument), self._missing(obj, str(argument))))
        return super().getitem(obj, argument)

    def _missing(self, owner: dict[str, Any], name: str) -> jinja2.Undefined:
        noun = self.declared.get(id(owner))
        return _Unknown(noun, owner, name) if noun else self.undefined(None, owner, name)


class _Undefined(jinja2.ChainableUndefined):
    """Something that does not exist. It prints nothing, and the sandbox notes where that happens."""

    __slots__ = ()

    def __str__(self) -> str:
        if (note := _note_undefined.get()) and not self._undefined_hint:  # a macro's argument has a hint
            note(self._undefined_obj, str(self._undefined_name))
        return ""


class _Unknown(jinja2.ChainableUndefined):
    """A value, term or icon that the game lacks. A template may test for it, but not print it."""

    __slots__ = ()

    def __str__(self) -> str:
        noun, name = str(self._undefined_hint), str(self._undefined_name)
        hint = suggest(name, self._undefined_obj, f"Declare it under `{noun}s:`.")
        raise failure(_UNKNOWN[noun], f"There is no {noun} `{name}`.", None, hint)


class _Method(_Undefined):
    """A name that is a method of dicts, and might have been a field.

    `card.items` on a card with no such field: nothing when printed or tested, the method when called.
    """

    __slots__ = ()
    NAMES = ("items", "keys", "values", "get")

    def __init__(self, owner: dict[str, Any], name: str) -> None:
        super().__init__(None, owner, name)

    def __call__(self, *arguments: Any) -> Any:
        return getattr(self._undefined_obj, str(self._undefined_name))(*arguments)


def _plain(value: object) -> str:
    """The `plain` filter: a value without its formatting."""
    value = str(value) if isinstance(value, jinja2.Undefined) else _in_words(value)
    text = value.replace(Markup("<br>"), " ").striptags() if isinstance(value, Markup) else str(value or "")
    return text.replace("\xa0", " ")


def _left_open(error: jinja2.TemplateSyntaxError, loaded: set[str]) -> tuple[Span, str] | None:
    """The place and the description of an opening mark that is the cause of a syntax error."""
    file = str(error.filename or error.name)  # Jinja's lexer gives the file as the name
    source = template_paths.read_text(Path(file)) if file in loaded else ""
    if isinstance(error, jinja2.TemplateAssertionError) or not (found := unclosed.in_jinja(source)):
        return None
    span = found.span(source, file)
    is_cause = span.line <= error.lineno or str(error.message).startswith("Missing end of")
    return (span, found.message[0].lower() + found.message[1:]) if is_cause else None


def _printed(value: object) -> object:
    """What `{{ value }}` prints. A method that is not called would print Python's description of it."""
    if inspect.isroutine(value):
        name = getattr(value, "__name__", "")
        raise ValueError(f"`.{name}` is a method and not a value. To call it, write `.{name}()`.")
    return "" if value is None else _in_words(value)


def _in_words(value: object) -> object:
    """A list as `x, y`, and a map as `a: 1, b: 2`. One inside another stands in brackets."""

    def inner(item: object) -> Any:
        return Markup("({})").format(_printed(item)) if isinstance(item, dict | list) else _printed(item)

    if isinstance(value, dict):
        return Markup(", ").join(Markup("{}: {}").format(key, inner(item)) for key, item in value.items())
    return Markup(", ").join(map(inner, value)) if isinstance(value, list) else value


def _path_of(value: object, scope: Mapping[str, Any]) -> str:
    """The path of a value such as `card.text`, or nothing if that is in doubt."""
    maps = ((name, each) for name, each in scope.items() if isinstance(each, dict))
    paths = [f"{name}.{key}" for name, each in maps for key, item in each.items() if item is value]
    # A field has several names, but unrelated numbers and single letters can be one object too.
    return paths[0] if len(paths) == 1 or (paths and isinstance(value, str) and len(value) > 1) else ""


def _fixed_maps(scope: Mapping[str, Any]) -> dict[int, str]:
    """The path of each map whose keys are cardgen's own, by the map's identity."""
    paths = {id(value): f"{name}." for name, value in scope.items() if isinstance(value, dict)}
    for owner, group in (("game", "terms"), ("card", "clauses")):
        if isinstance(parent := scope.get(owner), dict) and isinstance(members := parent.get(group), dict):
            paths |= {id(member): f"{owner}.{group}.{name}." for name, member in members.items()}
    if isinstance(face := scope.get("face"), dict):
        paths |= {id(field): "field." for field in face["fields"]}
    return paths


@jinja2.pass_context
def _translate(context: jinja2.runtime.Context, words: str) -> str:
    """The `_` function: a template's own words, in the edition's language."""
    game = context.get("game") or {}
    return str(game.get("words", {}).get(words, words))


class Sandbox:
    """Runs templates in this process. `shared` is in scope in all of them.

    `card_fields` are the fields that some card has. Another card may lack one, and prints nothing for it.
    """

    def __init__(self, folder: Path, shared: Mapping[str, object], card_fields: Collection[str]) -> None:
        self._folder, self._card_fields = folder, card_fields
        self._files: set[str] = set()
        self._jinja = _Environment(
            loader=jinja2.FunctionLoader(self._source),
            autoescape=True,
            undefined=_Undefined,
            finalize=jinja2.pass_eval_context(lambda _, value: _printed(value)),
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,  # folding constants takes longer than it saves
        )
        self._jinja.filters |= {"plain": _plain, "url": lambda name: quote(_plain(name))}
        # The same files must give the same cards.
        del self._jinja.filters["random"], self._jinja.globals["lipsum"]
        self._jinja.globals |= {"_": _translate, **shared}

    def compile(self, limit: Limit, name: str) -> None:
        with self._explained(limit, name, ""):
            self._jinja.get_template(name)

    def render(
        self, limit: Limit, name: str, context: Mapping[str, object], subject: str
    ) -> tuple[str, list[Diagnostic]]:
        """Returns the filled template, and a warning for each thing that it printed but does not exist."""
        warnings: list[Diagnostic] = []
        _note_undefined.set(lambda owner, key: warnings.extend(self._about_undefined(context, owner, key)))
        game: Any = context.get("game") or self._jinja.globals.get("game") or {}
        self._jinja.declared = {id(game[f"{noun}s"]): noun for noun in _UNKNOWN if f"{noun}s" in game}
        with self._explained(limit, name, f" for {subject}"):
            text = self._jinja.get_template(name).render(context)
            if len(text) > limits.FILE_BYTES:
                raise MemoryError
            return text, list(dict.fromkeys(warnings))

    def _about_undefined(self, context: Mapping[str, Any], owner: object, name: str) -> Iterator[Diagnostic]:
        scope = {**self._jinja.globals, **context}
        if owner is jinja2.utils.missing:
            path, known = "", list(scope)
        elif isinstance(owner, dict):
            if not (path := _fixed_maps(scope).get(id(owner), "")):
                return  # a map in a card's field, whose keys may differ from card to card
            known = list(dict.fromkeys([*owner, *(self._card_fields if path == "card." else ())]))
        elif isinstance(owner, list):
            return
        else:
            path = f"{_path_of(owner, scope)}."
            known = [key for key in getattr(owner, "__dict__", ()) if not key.startswith("_")]
        frame = inspect.currentframe()
        span = self._locate(frame) if frame else None
        if name not in known and span and not Path(span.file).is_relative_to(files.BUNDLED_TEMPLATES):
            reason = "no card has such a field" if path == "card." else "there is no such thing"
            message = f"The template prints `{path}{name}`, but {reason}, so a gap is left."
            optional = f'If it may be missing, write `{name}|default("")`.'
            yield make_diagnostic(
                "warning", codes.UNKNOWN_ATTRIBUTE, message, span, suggest(name, known), optional
            )

    def loaded(self) -> set[Path]:
        return set(map(Path, self._files))

    def _source(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        if not (path := template_paths.find(self._folder, name)):
            if ".." in name or Path(name).is_absolute():  # it may appear, where nothing else would tell
                self._files.add(str(files.track_dependency(self._folder / "templates" / name)))
            return None
        self._files.add(str(path))
        return template_paths.read_text(path), str(path), lambda: True

    @contextmanager
    def _explained(self, limit: Limit, name: str, purpose: str) -> Iterator[None]:
        """Applies the limit, and turns any exception into a diagnostic at the template's line."""
        try:
            with limited(limit, self._locate):
                yield
        except Exception as error:
            places = list(self._places(traceback.walk_tb(error.__traceback__)))
            span = places[-1] if places else Span(str(self._folder / "templates" / name))
            if isinstance(error, CardgenError):
                found = error.diagnostics[0]
                if found.code == codes.OUTSIDE_FOLDER and not places:
                    span = Span(str(self._folder))  # a diagnostic quotes its line, which must not be read
                raise failure(found.code, found.message, found.span or span, *found.hints) from None
            code, reason, hint = self._reason(error)
            if isinstance(error, jinja2.TemplateSyntaxError) and (
                left_open := _left_open(error, self._files)
            ):
                span, reason = left_open
                hint = hint if "`{#`" in reason else "Close it."
            raise failure(code, f"The template `{name}` failed{purpose}: {reason}", span, hint) from None

    def _places(self, frames: Iterable[tuple[FrameType, int]]) -> Iterator[Span]:
        for frame, line in frames:
            if frame.f_code.co_filename in self._files:
                # In a traceback Jinja has turned Python's lines into the template's, but not in a live stack.
                compiled = frame.f_globals.get("__jinja_template__")
                yield Span(
                    frame.f_code.co_filename, compiled.get_corresponding_lineno(line) if compiled else line
                )

    def _locate(self, frame: FrameType) -> Span | None:
        return next(self._places(traceback.walk_stack(frame)), None)

    def _reason(self, error: BaseException) -> tuple[codes.Code, str, str | None]:
        match error:
            case MemoryError() | RecursionError():
                return (
                    codes.OVER_LIMIT,
                    "it needs too much memory, or calls itself without end.",
                    template_paths.TOO_SLOW,
                )
            case jinja2.TemplateNotFound():
                near = suggest(
                    str(error.name),
                    template_paths.own_templates(self._folder),
                    "Names start from templates/.",
                )
                return codes.UNKNOWN_TEMPLATE, f"there is no template `{error.name}`.", near
            case jinja2.TemplateSyntaxError():
                message = str(error.message).rstrip(".")
                hint = "In CSS, put a space between `{` and `#`." if "comment" in message else None
                return (
                    codes.TEMPLATE_ERROR,
                    f"{message}.",
                    hint or "Check the tags on this line and before it.",
                )
            case jinja2.exceptions.SecurityError():
                return (
                    codes.TEMPLATE_ERROR,
                    f"{str(error).rstrip('.')}.",
                    "A template can only read its data.",
                )
        hint = "Fields are text: write `card.cost|int` to reckon with one."
        return (
            codes.TEMPLATE_ERROR,
            f"{str(error).rstrip('.')}.",
            hint if isinstance(error, TypeError) else None,
        )
