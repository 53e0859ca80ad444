"""What a variant comes to on a given corpus."""

from emolib.base.settings import Settings
from emolib.methods.multimodal.network import MultimodalNet
from emolib.methods.multimodal.params import Branches, Caption, Network
from emolib.pretrained.images import ImageEncoder


class Design(Settings):
    """All that decides a network."""

    branches: Branches
    caption: Caption
    network: Network
    encoder: ImageEncoder = ImageEncoder()
    image_width: int = 0

    @property
    def trains_resnet(self) -> bool:
        return self.branches.image and self.network.train_resnet

    def build(self, word_width: int, labels: int) -> MultimodalNet:
        resnet = self.encoder.network() if self.trains_resnet else None
        return MultimodalNet(self.branches, self.network, (word_width, self.image_width), labels, resnet)
