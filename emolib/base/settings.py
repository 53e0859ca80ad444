"""The base of every typed setting, and plain words for what it refuses."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, ValidationError, model_validator
from pydantic_core import InitErrorDetails, PydanticCustomError

from emolib.base.errors import EmolibError

NONE = "none"
"""What an unused slot names, since DVC needs every dependency to exist."""

NO_PATH = f"data/raw/{NONE}"

Name = Annotated[str, Field(pattern=r"^[a-z0-9_][a-z0-9_-]*$")]
"""Names reach a shell and a file system."""

Share = Annotated[float, Field(ge=0, le=1)]


def _none_for(placeholder: str) -> BeforeValidator:
    def read(value: Any) -> Any:
        if value is None:  # DVC would look for a file named "None"
            raise ValueError(f"write {placeholder} if it is not used.")
        return None if value == placeholder else value

    return BeforeValidator(read)


Slot = Annotated[Name | None, _none_for(NONE), PlainSerializer(lambda name: name or NONE)]
"""It names another entry. Files say `none` where code sees None."""

PathSlot = Annotated[
    Path | None, _none_for(NO_PATH), PlainSerializer(lambda path: path.as_posix() if path else NO_PATH)
]
"""It names a file or a folder. Files say `data/raw/none` where code sees None."""


class Settings(BaseModel):
    """Frozen values that refuse unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True, validate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _keys_are_known(cls, values: Any) -> Any:
        """Pydantic's own error for an unknown key does not say which keys there are."""
        if not isinstance(values, dict) or values.keys() <= cls.model_fields.keys():
            return values
        known = [field.alias or name for name, field in cls.model_fields.items()]
        unknown = [str(key) for key in values if key not in known and key not in cls.model_fields]
        if unknown:
            raise ValidationError.from_exception_data(cls.__name__, [_unknown_key(key, known) for key in unknown])
        return values


def _unknown_key(key: str, known: list[str]) -> InitErrorDetails:
    advice = f"The keys there are {', '.join(known)}." if known else "No keys are taken there."
    if nearest := get_close_matches(key, known, n=1, cutoff=0.75):
        advice = f"Did you mean {nearest[0]}?"
    return InitErrorDetails(
        type=PydanticCustomError("unknown_key", "{advice}", {"advice": advice}), loc=(key,), input=key
    )


S = TypeVar("S", bound=BaseModel)


def parse(model: type[S], values: Any, where: str) -> S:
    """Validate `values`, or raise one message that names each bad key."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise EmolibError("\n".join(f"{where}: {_explain(problem)}" for problem in error.errors())) from None


def _explain(problem: Any) -> str:
    key = ".".join(str(part) for part in problem["loc"] if part != "[key]")
    match problem["type"]:
        case "unknown_key":
            return f"{key} is not a known key. {problem['msg']}"
        case "missing":
            return f"{key} is missing."
        case "value_error":
            return f"{key}: {problem['ctx']['error']}" if key else str(problem["ctx"]["error"])
        case _:
            return f"{key} is {problem['input']!r}. {problem['msg']}."
