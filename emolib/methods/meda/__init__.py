"""MEDA: one channel an emotion, a GRU over the context, and a GRU across emotions (Deng & Ren 2023)."""

READS = ("lexicon", "features")
