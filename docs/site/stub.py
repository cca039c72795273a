"""Helps Griffe, which reads the source for the API index, with two forms in swept/_core.pyi."""

import griffe


class StubForms(griffe.Extension):
    def on_members(self, *, obj: griffe.Module | griffe.Class, **_: object) -> None:
        # It would leave out a function whose overloads have no implementation.
        for name, overloads in obj.overloads.items():
            if overloads and name not in obj.members:
                obj.set_member(name, overloads[0])
        # It takes a class's signature only from __init__.
        if "__new__" in obj.members and "__init__" not in obj.members:
            parameters = obj["__new__"].parameters
            obj.set_member("__init__", griffe.Function("__init__", parameters=parameters))
