"""Classic multi-label classifiers: BR, CC, LP, BP-MLL, DPCNN, HAN, SGM, DATN and SGM-IFC."""

READS = ("features",)
