"""The dataclasses that calls return, made from the library's tables of fields."""

from . import _core, _declarations

# Their source is also their stub, so the two cannot differ.
exec(_declarations.of_records(_core._RECORDS))
