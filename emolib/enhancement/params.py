"""An entry under `targets` in params.yaml."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, field_validator, model_validator

from emolib.base.settings import Name, Settings, Share, Slot


class Enhancer(Settings):
    uses_lexicon: ClassVar[bool] = False

    @property
    def fitted(self) -> bool:
        """A fitted enhancer learns from training rows, and so differs from fold to fold."""
        return False


class OneHot(Enhancer):
    kind: Literal["onehot"] = "onehot"


class Given(Enhancer):
    """This enhancer passes on the corpus's own distributions."""

    kind: Literal["given"] = "given"


class Smoothing(Enhancer):
    """This is plain label smoothing, which knows nothing of emotions or of the text."""

    kind: Literal["smoothing"] = "smoothing"
    epsilon: Share = 0.1
    """This share is spread evenly over all labels."""


class Mwle(Enhancer):
    kind: Literal["mwle"] = "mwle"
    sigma: float = Field(1.0, gt=0)
    floor: Share = 0.0
    """ε: ε / C is added to every label before normalising."""


class Lle(Enhancer):
    uses_lexicon = True

    kind: Literal["lle"] = "lle"
    epsilon: Share = 0.8
    """The true label's share."""


class Ewlle(Enhancer):
    uses_lexicon = True

    kind: Literal["ewlle"] = "ewlle"
    weight: Share = Field(0.8, alias="lambda")
    """λ: the weight of the true label's Gaussian against the affective words'."""
    sigma: float = Field(1.0, gt=0)
    balance: bool = False
    """Divide each emotion's votes by its share of all votes on the training texts."""

    @property
    def fitted(self) -> bool:
        return self.balance


class Distilled(Enhancer):
    kind: Literal["distilled"] = "distilled"
    weight: Share = Field(0.3, alias="lambda")
    """The weight of the true label against the teacher's prediction."""
    inner_folds: int = Field(5, ge=2)

    @property
    def fitted(self) -> bool:
        return True


class Ready(Enhancer):
    """This enhancer mixes the true label with the scores of a ready model."""

    kind: Literal["ready"] = "ready"
    model: Name = "emotions-en"
    weight: Share = Field(0.3, alias="lambda")
    """The weight of the true label against the model's scores."""
    temperature: float = Field(2.0, gt=0)
    """The scores are raised to the power 1 / this, since a classifier is surer of one emotion than readers are."""
    adapt: bool = False
    """The scores are those of a head on the model's vectors, which is cross-validated inside the training rows."""
    inner_folds: int = Field(5, ge=2)

    @property
    def fitted(self) -> bool:
        return self.adapt


AnyEnhancer = Annotated[
    OneHot | Given | Smoothing | Mwle | Lle | Ewlle | Distilled | Ready, Field(discriminator="kind")
]


class TargetParams(Settings):
    corpus: Name
    lexicon: Slot
    enhancers: dict[Name, AnyEnhancer] = {}
    """By variant name, which is also the `kind` unless one is given."""
    lambda_sweep: tuple[Share, ...] = ()
    """One more EWLLE variant for each value, named `lambda=<value>`."""
    epsilon_sweep: tuple[Share, ...] = ()
    """One more variant of smoothing for each value, named `epsilon=<value>`."""
    stop_words: bool = False
    """Whether stop words may count as affective words."""
    tables: bool = False
    """Whether to write each variant's distributions beside their texts too, as `<variant>.csv` and `.parquet`."""

    @field_validator("enhancers", mode="before")
    @classmethod
    def _kind_from_name(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        named: dict[str, Any] = {name: {} if options is None else options for name, options in values.items()}
        return {name: {"kind": name, **item} if isinstance(item, dict) else item for name, item in named.items()}

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not self.variants:
            raise ValueError("list at least one of `enhancers`.")
        if self.lexicon is None and any(enhancer.uses_lexicon for enhancer in self.variants.values()):
            raise ValueError("lle and ewlle need a `lexicon`.")
        if self.tables and "targets" in self.enhancers:
            raise ValueError("with `tables`, no enhancer can be named targets, which is the stage's own file.")
        return self

    @property
    def variants(self) -> dict[str, Enhancer]:
        lambdas = {f"lambda={value:g}": Ewlle(weight=value) for value in self.lambda_sweep}
        epsilons = {f"epsilon={value:g}": Smoothing(epsilon=value) for value in self.epsilon_sweep}
        return {**self.enhancers, **lambdas, **epsilons}

    @property
    def ready_models(self) -> list[str]:
        """These are the ready models that its enhancers read."""
        return sorted({enhancer.model for enhancer in self.enhancers.values() if isinstance(enhancer, Ready)})
