"""One folder a method. emolib.training.job says what each must hold."""

from emolib.base.plugins import Plugins

METHODS = Plugins("emolib.methods", "method")
