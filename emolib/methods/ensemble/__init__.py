"""A multi-task ensemble of a CNN, an LSTM, a GRU and hand-crafted features, for classes and scores together."""

READS = ("lexicon", "features")
