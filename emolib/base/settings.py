"""The base of every typed setting, and plain words for what it refuses."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from emolib.base.errors import EmolibError

NONE = "none"
"""What an unused slot names, since DVC needs every dependency to exist."""

NO_PATH = f"data/raw/{NONE}"

Name = Annotated[str, Field(pattern=r"^[a-z0-9_][a-z0-9_-]*$")]
"""Names reach a shell and a file system."""

Share = Annotated[float, Field(ge=0, le=1)]


class Settings(BaseModel):
    """Frozen values that refuse unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True, validate_by_name=True)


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
        case "extra_forbidden":
            return f"{key} is not a known key. Check its spelling against docs/params.md."
        case "missing":
            return f"{key} is missing."
        case "value_error":
            return f"{key}: {problem['ctx']['error']}" if key else str(problem["ctx"]["error"])
        case _:
            return f"{key} is {problem['input']!r}. {problem['msg']}."
