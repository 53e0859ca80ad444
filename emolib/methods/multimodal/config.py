"""What a variant comes to on a given corpus."""

from emolib.base.settings import Settings
from emolib.methods.multimodal.network import MultimodalNetwork
from emolib.methods.multimodal.params import Branches, Caption, MultimodalNetworkConfig
from emolib.pretrained.images import ImageEncoder


class MultimodalConfig(Settings):
    """It holds all that decides a network."""

    branches: Branches
    caption: Caption
    network: MultimodalNetworkConfig
    encoder: ImageEncoder = ImageEncoder()
    image_width: int = 0

    @property
    def trains_resnet(self) -> bool:
        return self.branches.image and self.network.train_resnet

    def build(self, word_width: int, labels: int) -> MultimodalNetwork:
        resnet = self.encoder.network() if self.trains_resnet else None
        return MultimodalNetwork(self.branches, self.network, word_width, self.image_width, labels, resnet)
