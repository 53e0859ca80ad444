"""What every entry under `experiments` in params.yaml has. Each method extends it."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from pydantic import Field, model_validator

from emolib.base.settings import Name, Settings, Slot

if TYPE_CHECKING:  # the stage `stamp` reads params, and need not wait for pandas
    from emolib.corpus import Kind


class Experiment(Settings):
    kinds: ClassVar[tuple["Kind", ...]] = ("single", "multi", "distribution", "regression")
    """The kinds of target that the method learns."""
    needs: ClassVar[tuple[str, ...]] = ()
    """The method cannot do without these of the slots `lexicon`, `features` and `targets`."""
    refits: ClassVar[bool] = False
    """All that the method chooses on validation rows passes through `job.tuned`, so a final fit may train on them."""

    method: Name
    corpus: Name
    lexicon: Slot
    features: Slot
    targets: Slot
    headline: str
    """The variant that is saved as the model, and on which verdicts rest."""
    metric: str | None = None
    """The headline metric, which validation also maximises. By default it follows the kind of target."""
    seeds: tuple[int, ...] = Field((0,), min_length=1)
    max_folds: int | None = Field(None, ge=1)
    """Run only the first folds."""
    learning_curve: tuple[Annotated[float, Field(gt=0, lt=1)], ...] = ()
    """Train on these shares of the rows too, to tell whether more labels would help."""

    @model_validator(mode="after")
    def _has_inputs(self) -> Self:
        for slot in self.needs:
            if getattr(self, slot) is None:
                raise ValueError(f"the method {self.method} needs `{slot}` to name an entry.")
        if len(set(self.seeds)) < len(self.seeds) or min(self.seeds) < 0:
            raise ValueError("`seeds` must be different numbers from 0 up.")
        return self

    @property
    def quick(self) -> bool:
        """The method fits in moments, so where a corpus is refitted it is given `nested` folds and spares no row."""
        return False

    def rival(self, variant: str) -> str | None:
        """Name the variant that this one is tested against, over folds and seeds."""
        return None

    def rivals(self, variant: str) -> tuple[str, ...]:
        """Name several, where a variant is tested against whichever of them is best on validation."""
        rival = self.rival(variant)
        return (rival,) if rival else ()

    def kept(self) -> tuple[str, ...]:
        """Name the variants that are saved even if they are not the headline one, in folders inside its folder."""
        return ()

    def device_for(self, language: str) -> str:
        """Name the device for a corpus in this language, where that decides which model is trained."""
        return self.device_name()

    @property
    def device(self) -> str:
        """The device that the experiment asks for."""
        return "auto"

    def device_name(self) -> str:
        """Name the device that training will use, for the run record. Folds run side by side only on "cpu"."""
        return "cpu"
